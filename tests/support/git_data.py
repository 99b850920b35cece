"""The double's routes for making commits through the API, which only `sign-commits` uses."""

import base64
import subprocess

from healbot.demo.double import shapes
from healbot.demo.double.bare import HEADS, identity
from healbot.demo.double.commits import commits
from healbot.demo.double.web import ApiError, Response, Routes, answer

routes = Routes()


def write(hub, *arguments, **options):
    try:
        return hub.bare.git(*arguments, **options)
    except subprocess.CalledProcessError as error:
        raise ApiError(422, error.stderr.decode().strip()) from None


def store_blob(hub, content):
    return write(hub, "hash-object", "-w", "--stdin", stdin=content)


@routes.add("POST", "/git/blobs", "contents")
def create_blob(hub, request):
    content = request.json["content"]
    sha = store_blob(hub, base64.b64decode(content) if request.json.get("encoding") == "base64" else content.encode())
    return answer({"sha": sha, "url": shapes.api(hub, f"/git/blobs/{sha}")}, 201)


@routes.add("POST", "/git/trees", "contents")
def create_tree(hub, request):
    env = {"GIT_INDEX_FILE": str(hub.folder / "index")}
    write(hub, "read-tree", request.json.get("base_tree", "--empty"), env=env)
    lines = []
    for entry in request.json["tree"]:
        sha = store_blob(hub, entry["content"].encode()) if "content" in entry else entry["sha"]
        lines.append(f"{entry['mode'] if sha else 0} {sha or '0' * 40}\t{entry['path']}\0")
    write(hub, "update-index", "-z", "--index-info", stdin="".join(lines).encode(), env=env)
    sha = write(hub, "write-tree", env=env)
    listing = [line.replace("\t", " ", 1).split(" ", 3) for line in hub.bare.git("ls-tree", "-z", sha).split("\0")[:-1]]
    tree = [dict(zip(("mode", "type", "sha", "path"), fields, strict=True)) for fields in listing]
    return answer({"sha": sha, "url": shapes.api(hub, f"/git/trees/{sha}"), "tree": tree, "truncated": False}, 201)


def git_commit(hub, sha):
    [listed] = commits(hub, "-1", sha)
    signed = sha in hub.signed
    verification = dict.fromkeys(("signature", "payload", "verified_at"))
    verification |= {"verified": signed, "reason": "valid" if signed else "unsigned"}
    return listed | listed["commit"] | {"verification": verification}


@routes.add("POST", "/git/commits", "contents")
def create_commit(hub, request):
    given = request.json
    env = identity(hub.bot)
    for role in {"author", "committer"} & given.keys():
        env |= {f"GIT_{role}_{key}".upper(): value for key, value in given[role].items()}
    try:
        sha = hub.bare.commit_tree(given["tree"], given.get("parents", []), given["message"], env)
    except subprocess.CalledProcessError:
        raise ApiError(422, "Tree or parent SHA does not exist") from None
    if hub.bot.endswith("[bot]") and not given.keys() & {"author", "committer", "signature"}:
        hub.signed.add(sha)
    return answer(git_commit(hub, sha), 201)


@routes.add("GET", "/git/commits/([0-9a-f]{40})", "contents")
def get_commit(hub, request, sha):
    if not hub.bare.resolve(sha):
        raise ApiError
    return answer(git_commit(hub, sha))


def git_ref(hub, ref, sha):
    target = {"type": "commit", "sha": sha, "url": shapes.api(hub, f"/git/commits/{sha}")}
    return {"ref": ref, "node_id": f"R_{sha}", "url": shapes.api(hub, f"/git/{ref}"), "object": target}


def move(hub, ref, new, old):
    if ref.removeprefix(HEADS) in hub.protected:
        raise ApiError(422, f"Protected branch update failed for {ref}.")
    write(hub, "update-ref", ref, new, old)
    hub.follow_branches()


def tip(hub, ref):
    if ref not in (refs := hub.bare.refs()):
        raise ApiError(422, "Reference does not exist")
    return refs[ref]


@routes.add("GET", "/git/ref/(.+)", "contents")
def get_ref(hub, request, name):
    if not (sha := hub.bare.refs().get(f"refs/{name}")):
        raise ApiError
    return answer(git_ref(hub, f"refs/{name}", sha))


@routes.add("POST", "/git/refs", "contents")
def create_ref(hub, request):
    ref, sha = request.json["ref"], request.json["sha"]
    if ref in hub.bare.refs():
        raise ApiError(422, "Reference already exists")
    move(hub, ref, sha, "0" * 40)
    return answer(git_ref(hub, ref, sha), 201)


@routes.add("PATCH", "/git/(refs/.+)", "contents")
def update_ref(hub, request, ref):
    old, new = tip(hub, ref), request.json["sha"]
    if not request.json.get("force") and not hub.bare.contains(new, old):
        raise ApiError(422, "Update is not a fast forward")
    move(hub, ref, new, old)
    return answer(git_ref(hub, ref, new))


@routes.add("DELETE", "/git/(refs/.+)", "contents")
def delete_ref(hub, request, ref):
    move(hub, ref, "0" * 40, tip(hub, ref))
    return Response(204)
