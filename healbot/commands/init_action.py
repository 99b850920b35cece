"""Which repository a new workflow takes the Action from. The job lends it a token that can write, so it is no guess."""

import re
import subprocess
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import msgspec

from healbot.errors import HealbotError

_REPOSITORY = r"[A-Za-z0-9][\w-]*/[\w.-]+?"
_REF = r"\w[\w./+-]*"
_ON_GITHUB = rf"(?:[a-z+]+://)?(?:[^/@]+@)?(?:www\.)?github\.com(?::\d+)?[:/]({_REPOSITORY})(?:\.git)?"
_ARCHIVE = rf"{_ON_GITHUB}/archive/(?:refs/(?:tags|heads)/)?({_REF})\.(?:zip|tar\.gz)"
_SOURCE_ROOT = Path(__file__).parents[2]


class ActionRef(NamedTuple):
    repository: str
    ref: str

    def uses(self, on_host: bool = False) -> str:
        return f"{self.repository}{'/host' * on_host}@{self.ref}"

    @property
    def schemas(self) -> str:
        return f"https://raw.githubusercontent.com/{self.repository}/{self.ref}/schemas"


# No account can have this name: GitHub allows at most one underscore, and only for an enterprise's managed users.
PLACEHOLDER = ActionRef("PUT_OWNER_HERE/healbot", "v1")


class _Vcs(msgspec.Struct):
    commit_id: str
    requested_revision: str = ""


class _DirectUrl(msgspec.Struct):
    """What installers record about a package that did not come from an index (PEP 610)."""

    url: str
    vcs_info: _Vcs | None = None


def parse_action(text: str) -> ActionRef:
    if found := re.fullmatch(rf"({_REPOSITORY})(?:/host)?@({_REF})", text.strip(), re.ASCII):
        return ActionRef(*found.groups())
    raise HealbotError(f"--action takes OWNER/REPO@REF, the repository and tag of your copy of healbot, not {text!r}.")


def installed_from() -> ActionRef | None:
    """The repository on GitHub that this healbot came from, if it is known."""
    if (_SOURCE_ROOT / "action.yml").is_file():
        return of_clone(_SOURCE_ROOT)
    records = (each.read_text("direct_url.json") for each in metadata.distributions(name="healbot"))
    return of_install_record(record) if (record := next(records, None)) else None


def of_install_record(record: str) -> ActionRef | None:
    try:
        source = msgspec.json.decode(record, type=_DirectUrl)
    except msgspec.DecodeError:
        return None
    if source.url.startswith("file:") and source.vcs_info is None:
        return of_clone(Path(unquote(urlsplit(source.url).path)))
    if vcs := source.vcs_info:
        # `uses` takes a tag, a branch or a whole commit id, where pip also takes a short id or `refs/...`.
        named = re.fullmatch(rf"(?!refs/|HEAD$|[0-9a-f]{{4,}}$){_REF}", vcs.requested_revision, re.ASCII)
        return _on_github(source.url, vcs.requested_revision if named else vcs.commit_id)
    found = re.fullmatch(_ARCHIVE, source.url, re.ASCII)
    return ActionRef(*found.groups()) if found else None


def of_clone(folder: Path) -> ActionRef | None:
    """At the release that is checked out, or else at the newest commit that the clone shares with its origin."""

    def git(*arguments: str) -> str:
        command = ["git", f"--git-dir={folder / '.git'}", *arguments]
        return subprocess.run(command, capture_output=True, check=False).stdout.decode(errors="replace").strip()

    release = git("describe", "--tags", "--exact-match", "--match=v[0-9]*.[0-9]*")
    pushed = git("for-each-ref", "--format=%(objectname)", "refs/remotes/origin").split()
    return _on_github(git("remote", "get-url", "origin"), release or git("merge-base", "HEAD", *pushed))


def _on_github(url: str, ref: str) -> ActionRef | None:
    found = re.fullmatch(f"{_ON_GITHUB}/?", url, re.ASCII | re.IGNORECASE)
    return ActionRef(found[1], ref) if found and re.fullmatch(_REF, ref, re.ASCII) else None
