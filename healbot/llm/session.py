"""One run's dealings with a model: what it remembers, what it may spend, and when it gives up."""

import time
from collections.abc import Callable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Any

from healbot.errors import HealbotError
from healbot.llm.answer import Answer, read_answer
from healbot.llm.memory import Memory
from healbot.llm.prompt import Prompt
from healbot.model import ModelUsage
from healbot.patterns.identity import digest
from healbot.settings import Settings

if TYPE_CHECKING:
    from healbot.llm.endpoint import Completion, Endpoint

_RETRIES = 2
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 60
# After this many prompts in a row met an outage or a timeout, the run asks no more.
_MOST_OUTAGES = 3
# A reasoning model counts its thoughts as a part of its reply.
_REPLY_TOKENS = 4096
_SHORTEST_REPLY = 32
# Code takes three to four characters for a token. The low figure keeps the budget a ceiling.
_BYTES_PER_TOKEN = 3


class NoAnswerError(Exception):
    """The model was not asked, or not reached. Unlike an answer, this is not remembered."""

    def __init__(self, message: str, is_timeout: bool = False) -> None:
        super().__init__(message)
        self.is_timeout = is_timeout


class Session:
    """It outlives one heal, since a run that has to start over keeps its budget."""

    def __init__(
        self, settings: Settings, key: str, memory: Memory, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        if not (key.isascii() and key.isprintable()):
            raise HealbotError("The model's key has a line break or a character outside ASCII. Set it again.")
        self.name, self.memory = settings.model, memory
        self.warnings: list[str] = []
        self._settings, self._key, self._sleep = settings, key, sleep
        self._endpoint: Endpoint | None = None
        self._calls = self._tokens = self._outages = 0
        self._answers: dict[str, Answer] = {}
        self._recalled: set[str] = set()
        self._unsent: dict[str, None] = {}
        self._stopped: NoAnswerError | None = None

    def usage(self, template_sites: int) -> ModelUsage:
        return ModelUsage(self.name, self._calls, self._tokens, len(self._recalled), template_sites, (*self._unsent,))

    def ask(self, prompt: Prompt) -> Answer:
        """Raises NoAnswerError."""
        question = digest([self.name, prompt.subject])
        if question in self._answers:
            return self._answers[question]
        if answer := self.memory.answer(question):
            self._recalled.add(question)
            return answer
        if self._settings.dry_run:
            self._unsent[prompt.text] = None
            raise NoAnswerError("a dry run sends nothing to the model")
        try:
            completion, limit = self._complete(prompt.text)
        except NoAnswerError as error:
            self.warnings.append(f"Some violations got no answer from {self.name}: {error}.")
            raise
        answer = self._answers[question] = read_answer(completion.text, completion.is_cut_off)
        if not (completion.is_cut_off and limit < _REPLY_TOKENS):  # cut off by this run's budget
            self.memory.keep_answer(question, self.name, answer)
        return answer

    def _complete(self, prompt: str) -> tuple["Completion", int]:
        """Also gives the limit that the reply had."""
        from healbot.llm.endpoint import Endpoint, EndpointError  # requests is slow to import

        settings, retries = self._settings, 0
        self._endpoint = self._endpoint or Endpoint(settings.model_url, self.name, self._key, settings.propose_timeout)
        while True:
            limit = self._allowance(prompt)
            self._calls += 1
            try:
                completion = self._endpoint.complete(prompt, limit)
            except EndpointError as error:
                pause = _FIRST_PAUSE * 2**retries if error.retry_after is None else error.retry_after
                may_pass = error.fault == "limit-name" or (error.fault == "passing" and retries < _RETRIES)
                if may_pass and pause <= _LONGEST_PAUSE and self._calls < settings.model_max_calls:
                    retries += error.fault == "passing"
                    self._sleep(pause)
                    continue
                failure = NoAnswerError(str(error), error.fault == "timeout")
                self._outages = 0 if error.fault == "prompt" else self._outages + 1
                if error.fault == "setup" or pause > _LONGEST_PAUSE or self._outages >= _MOST_OUTAGES:
                    self._stopped = failure
                raise failure from None
            self._outages = 0
            self._tokens += completion.tokens or _estimate(prompt + completion.text)
            return completion, limit

    def _allowance(self, prompt: str) -> int:
        """How many tokens the reply may take. Raises NoAnswerError if no call may be made."""
        calls, tokens = self._settings.model_max_calls, self._settings.model_max_tokens
        if self._stopped:
            raise self._stopped
        if self._calls >= calls:
            raise NoAnswerError(f"the run's budget is spent (model-max-calls is {calls})")
        if (left := tokens - self._tokens - _estimate(prompt)) < _SHORTEST_REPLY:
            raise NoAnswerError(f"the run's budget is spent (model-max-tokens is {tokens})")
        return min(left, _REPLY_TOKENS)


def open_session(settings: Settings, key: str, memos: Mapping[str, Any], today: date) -> Session | None:
    """None unless both the model and its address are given."""
    return Session(settings, key, Memory(memos, today)) if settings.model and settings.model_url else None


def missing_setting(settings: Settings) -> str | None:
    """What to say if only a half of the model's settings is there."""
    if bool(settings.model) == bool(settings.model_url):
        return None
    if settings.model:
        return "model is set and model-url is not, so no model is asked. Give model-url, or HEALBOT_MODEL_URL."
    return "model-url is set and model is not, so no model is asked. Give the model's name as model."


def _estimate(text: str) -> int:
    return len(text.encode(errors="replace")) // _BYTES_PER_TOKEN + 1
