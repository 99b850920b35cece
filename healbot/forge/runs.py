"""A workflow run's artifacts and job logs, downloaded to files."""

from pathlib import Path

import requests
from msgspec import Struct

from healbot.errors import HealbotError
from healbot.forge.api import TIMEOUT, Api, Need, PassingError
from healbot.repo.scratch import RefusedError

_NEED = Need("read the run's artifacts and logs", "actions: read")


class Artifact(Struct, frozen=True):
    id: int
    name: str = ""
    size_in_bytes: int = 0
    expired: bool = False

    @property
    def path(self) -> str:
        return f"actions/artifacts/{self.id}/zip"


class Job(Struct, frozen=True):
    id: int
    name: str = ""
    conclusion: str | None = None

    @property
    def path(self) -> str:
        return f"actions/jobs/{self.id}/logs"


def artifacts(api: Api, run: int) -> list[Artifact]:
    """The newest artifact of each name, since earlier attempts of the run may be listed too."""
    listed = sorted(api.pages(f"actions/runs/{run}/artifacts", Artifact, _NEED, "artifacts"), key=lambda a: a.id)
    return list({artifact.name: artifact for artifact in listed}.values())


def failed_jobs(api: Api, run: int) -> list[Job]:
    listed = api.pages(f"actions/runs/{run}/jobs", Job, _NEED, "jobs")
    return [job for job in listed if job.conclusion in ("failure", "timed_out")]


def download(api: Api, source: Artifact | Job, target: Path, limit: int) -> None:
    """Follow GitHub's signed link. It gets no token, and is itself a secret that no message may quote."""

    too_large = RefusedError(f"{source.name} is larger than the limit of {limit // 2**20} MB for a report.")
    if isinstance(source, Artifact) and source.size_in_bytes > limit:
        raise too_large

    def attempt() -> None:
        if not (link := api.reply("GET", source.path, _NEED).headers.get("location")):
            raise HealbotError(f"GitHub gave no link to {source.name}. Check GITHUB_API_URL.")
        try:
            # An `auth` that changes nothing keeps requests from reading ~/.netrc.
            with requests.get(link, stream=True, timeout=TIMEOUT, auth=lambda request: request) as response:
                response.raise_for_status()
                if not _save(response, target, limit):
                    raise too_large
        except requests.RequestException as error:
            cause = type(error).__name__
            raise PassingError(f"The download of {source.name} failed ({cause}). Run the job again.") from None

    api.persist(attempt)


def _save(response: requests.Response, target: Path, limit: int) -> bool:
    """False once it passes the limit."""
    with target.open("wb") as file:
        return all(file.tell() + file.write(chunk) <= limit for chunk in response.iter_content(2**20))
