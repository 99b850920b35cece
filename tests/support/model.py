"""A scripted model on loopback."""

import contextlib

from benchmarks.model.loopback import Response, completion, fenced, serving

USAGE = {"prompt_tokens": 300, "completion_tokens": 20, "total_tokens": 320}


class ScriptedModel:
    """Each step of the script is a Response, a reply's text, or a function from the request to either."""

    def __init__(self):
        self.requests, self.script, self.url = [], [], ""

    def replies(self, *script):
        """The last step answers every further request too."""
        self.script = list(script)
        return self

    @property
    def settings(self):
        return {"model": "tiny-1", "model_url": self.url}

    @property
    def codes(self):
        return [request.code for request in self.requests]

    def respond(self, request):
        self.requests.append(request)
        step = self.script.pop(0) if self.script[1:] else self.script[0]
        step = step(request) if callable(step) else step
        return step if isinstance(step, Response) else completion(step, usage=USAGE)


def swapping(old, new, after=""):
    return lambda request: f"Here is PROSE.\n\n{fenced(request.code.replace(old, new))}\n{after}"


@contextlib.contextmanager
def scripted_model():
    model = ScriptedModel()
    with serving(model.respond) as model.url:
        yield model
