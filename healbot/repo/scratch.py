"""A scratch repository joined to the server: shallow fetches, and pushes that say what became of them."""

import base64
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from healbot.errors import HealbotError
from healbot.repo.objects import Objects, Ran
from healbot.repo.push_errors import is_worth_pushing_again, may_pass, reason, refusal

_PAUSES = (0.5, 1, 2)


class Push(NamedTuple):
    outcome: Literal["pushed", "moved", "refused", "blocked"]
    detail: str = ""  # the cause and the remedy, when refused or blocked
    commit: str | None = None  # as the server has it, which for a signed commit is not the local one


class Signer(Protocol):
    """Makes commits and moves branches through the API, so that the server signs them."""

    def copy(self, objects: Objects, commit: str, onto: str | None) -> str: ...

    def move(self, branch: str, commit: str, create: bool, force: bool) -> None: ...


class RefusedError(HealbotError):
    """The server understood the request and will not do it. The message names what would allow it."""


class UnreachableError(HealbotError):
    """git got no usable answer from the server."""


class Scratch(Objects):
    def __init__(self, folder: Path, url: str, token: str, signer: Signer | None, signoff: bool) -> None:
        super().__init__(folder, signoff)
        self._url = url
        self._token = token
        self.signer = signer
        self._branches: dict[str, str] | None = None

    def borrow(self, git_dir: Path, head: str) -> None:
        """Use a checkout's objects, so that fetches bring only what it lacks."""
        (self.git_dir / "objects/info/alternates").write_text(f"{git_dir / 'objects'}\n")
        if (git_dir / "shallow").is_file():
            shutil.copyfile(git_dir / "shallow", self.git_dir / "shallow")
        self.git("update-ref", "refs/checkout", head)

    def branches(self, again: bool = False) -> Mapping[str, str]:
        """The server's branches, as last seen."""
        if again or self._branches is None:
            rows = (row.partition("\trefs/heads/") for row in self._list("--heads", self._url).splitlines())
            self._branches = {name: sha for sha, _, name in rows}
        return self._branches

    def default_branch(self) -> str:
        found = re.search(r"^ref: refs/heads/(.+)\tHEAD$", self._list("--symref", self._url, "HEAD"), re.MULTILINE)
        return found[1] if found else "main"

    def tip(self, branch: str) -> str | None:
        sha = self.branches().get(branch)
        if sha and not self.obtain(sha, f"refs/heads/{branch}"):
            # The branch moved since it was listed, and this server gives commits only by name.
            if sha == self.branches(again=True).get(branch):
                raise HealbotError(f"git cannot fetch the branch {branch} from {self._url}. Run the job again.")
            return self.tip(branch)
        return sha

    def obtain(self, commit: str, ref: str | None = None, depth: int = 1) -> bool:
        """Fetch a commit unless it is here already. False if it cannot be had."""
        return self.has(commit) or self.fetch({commit: ref}, depth)

    def fetch(self, commits: Mapping[str, str | None], depth: int = 1) -> bool:
        """Fetch commits by id or, from a server that will not, by the refs given with them. True if all came."""
        command = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", f"--depth={depth}", self._url)
        if not self._ask(*command, *(f"+{sha}:refs/fetched/{sha}" for sha in commits)).status:
            return True
        for sha, ref in commits.items():
            if ref:
                self._ask(*command, f"+{ref}:refs/named/{sha}")
        return all(map(self.has, commits))

    def push(self, branch: str, commit: str | None, expected: str | None, onto: str | None = None) -> Push:
        """Move a branch from `expected` to `commit`, or delete it.

        The push is unforced, unless `onto` names another commit that the new ones were built on.
        """
        ref = f"refs/heads/{branch}"
        if blocker := next((name for name in self.branches() if _collide(name, branch)), None):
            return Push("blocked", f"The branch `{blocker}` keeps git from creating `{branch}`. Rename that branch.")
        if commit and self.signer:
            return self._push_signed(self.signer, branch, commit, expected, onto)
        lease = [f"--force-with-lease={ref}:{expected or ''}"] if onto or not commit else []
        for pause in (*_PAUSES, None):
            ran = self._talk("push", "--porcelain", "--no-signed", *lease, self._url, f"{commit or ''}:{ref}")
            if not ran.status:
                return self._pushed(branch, commit)
            if settled := self._settled(branch, commit, expected):
                return settled
            said = f"{ran.error}\n{ran.output.decode(errors='replace')}"
            if not is_worth_pushing_again(said):
                return Push("refused", refusal(branch, said))
            if pause:
                time.sleep(pause)
        raise UnreachableError(f"The push to `{branch}` kept failing: “{reason(said)}”. Run the job again.")

    def _push_signed(self, signer: Signer, branch: str, commit: str, expected: str | None, onto: str | None) -> Push:
        try:
            commit = signer.copy(self, commit, onto or expected)
            # The API has no lease, so look as late as possible.
            if onto and (settled := self._settled(branch, commit, expected)):
                return settled
            signer.move(branch, commit, create=expected is None, force=onto is not None)
        except RefusedError as error:
            return self._settled(branch, commit, expected) or Push("refused", refusal(branch, str(error)))
        return self._pushed(branch, commit)

    def _settled(self, branch: str, commit: str | None, expected: str | None) -> Push | None:
        """What the server's own branches say of a push that seemed to fail."""
        now = self.branches(again=True).get(branch)
        if now == commit:
            return Push("pushed", commit=commit)
        return Push("moved") if now != expected else None

    def _pushed(self, branch: str, commit: str | None) -> Push:
        self._branches = {name: sha for name, sha in {**self.branches(), branch: commit}.items() if sha}
        return Push("pushed", commit=commit)

    def _list(self, *args: str) -> str:
        ran = self._ask("ls-remote", *args)
        if ran.status:
            raise self._failure(ran)
        return ran.output.decode(errors="replace")

    def _ask(self, *args: str) -> Ran:
        """Read from the server, through passing faults."""
        for pause in (*_PAUSES, None):
            ran = self._talk(*args)
            if not ran.status or not may_pass(ran.error):
                return ran
            if pause:
                time.sleep(pause)
        raise self._failure(ran)

    def _talk(self, *args: str) -> Ran:
        """Run a command that reaches the server. Only these get the token, and only by their environment."""
        settings = ["credential.helper=", "http.followRedirects=false", "http.lowSpeedLimit=1", "http.lowSpeedTime=120"]
        options = [part for setting in settings for part in ("-c", setting)]
        env = {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": ""}
        if self._token and self._url.startswith(("http://", "https://")):
            # The empty value drops every header that the machine's configuration would add.
            header = f"http.{self._url}.extraheader"
            options += ["-c", f"{header}=", f"--config-env={header}=HEALBOT_GIT_HEADER"]
            env["HEALBOT_GIT_HEADER"] = f"Authorization: basic {basic_credential(self._token)}"
        return self.run(*options, *args, env=env)

    def _failure(self, ran: Ran) -> UnreachableError:
        return UnreachableError(
            f"git cannot reach {self._url} ({' '.join(ran.error.split())}). "
            "Check that the server is up and that github-token is valid and has `contents: read`, then run again."
        )


@contextmanager
def open_scratch(
    folder: Path, url: str, token: str = "", *, signer: Signer | None = None, signoff: bool = False
) -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory(prefix="healbot-", dir=folder, ignore_cleanup_errors=True) as private:
        yield Scratch(Path(private).resolve(), url, token, signer, signoff)


def basic_credential(token: str) -> str:
    return base64.b64encode(f"x-access-token:{token}".encode()).decode()


def _collide(one: str, other: str) -> bool:
    return one.startswith(f"{other}/") or other.startswith(f"{one}/")
