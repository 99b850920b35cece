"""Commits made through the API. GitHub signs those that name no author, committer or signature."""

import base64
import contextlib
from urllib.parse import quote

from msgspec import Struct

from healbot.forge.api import Api, Need
from healbot.forge.shapes import Sha
from healbot.repo.objects import Objects

_NEED = Need("commit through the API", "contents: write")
# GitHub allows 80 creations a minute, so past this many files their text travels inside the tree.
_MOST_BLOBS = 8


class _Made(Struct):
    sha: Sha


class ApiSigner:
    """Repeating any of these requests leaves at most an object that nothing refers to."""

    def __init__(self, api: Api) -> None:
        self._api = api

    def copy(self, objects: Objects, commit: str, onto: str | None) -> str:
        """Make again each local commit between `onto` and `commit`, and give the last one's new id."""
        local = []
        sha: str | None = commit
        while sha and sha != onto:
            local.append(objects.describe(sha))
            sha = next(iter(local[-1].parents), None)
        parents = [onto] if onto else []
        for each in reversed(local):
            tree = self._tree(objects, each.sha, next(iter(each.parents), None))
            parents = [self._make("commits", {"message": each.message, "tree": tree, "parents": parents})]
        return parents[0]

    def move(self, branch: str, commit: str, create: bool, force: bool) -> None:
        if create:
            self._api.reply("POST", "git/refs", _NEED, {"ref": f"refs/heads/{branch}", "sha": commit})
        else:
            self._api.reply("PATCH", f"git/refs/heads/{quote(branch)}", _NEED, {"sha": commit, "force": force})

    def _tree(self, objects: Objects, commit: str, parent: str | None) -> str:
        entries = objects.entries(commit)
        paths = objects.changed(parent, commit) if parent else list(entries)
        inline = len(paths) > _MOST_BLOBS
        items = [
            {"path": path, "mode": entries[path].mode, "type": "blob"}
            | self._content(objects.blob(entries[path].sha), inline)
            for path in paths
        ]
        return self._make("trees", {"tree": items, **({"base_tree": objects.describe(parent).tree} if parent else {})})

    def _content(self, content: bytes, inline: bool) -> dict[str, str]:
        if inline:
            with contextlib.suppress(UnicodeDecodeError):
                return {"content": content.decode()}
        return {"sha": self._make("blobs", {"content": base64.b64encode(content).decode(), "encoding": "base64"})}

    def _make(self, kind: str, body: object) -> str:
        return self._api.send("POST", f"git/{kind}", body, _Made, _NEED).sha
