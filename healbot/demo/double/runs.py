"""Routes for the artifacts and jobs of workflow runs, and the second origin that holds their content."""

import hashlib

from healbot.demo.double import shapes
from healbot.demo.double.hub import Hub
from healbot.demo.double.records import Artifact, Job, WorkflowRun
from healbot.demo.double.web import ApiError, Json, Request, Response, Routes, page

routes = Routes()


def _run(hub: Hub, run_id: str) -> WorkflowRun:
    if int(run_id) not in hub.runs:
        raise ApiError
    return hub.runs[int(run_id)]


def _stored(hub: Hub, item_id: str) -> Artifact | Job:
    for run in hub.runs.values():
        items: list[Artifact | Job] = [*run.artifacts, *run.jobs]
        for item in items:
            if str(item.id) == item_id:
                return item
    raise ApiError


def signature(hub: Hub, item_id: str) -> str:
    return hashlib.sha256(f"{hub.token} {item_id}".encode()).hexdigest()


@routes.add("GET", r"/actions/runs/(\d+)/artifacts", "actions")
def list_artifacts(hub: Hub, request: Request, run_id: str) -> Response:
    run = _run(hub, run_id)

    def shape(artifact: Artifact) -> Json:
        url = shapes.api(hub, f"/actions/artifacts/{artifact.id}")
        return {
            **shapes.node(artifact.id),
            **dict.fromkeys(("created_at", "updated_at", "expires_at"), run.created_at),
            "name": artifact.name,
            "size_in_bytes": len(artifact.content),
            "digest": f"sha256:{hashlib.sha256(artifact.content).hexdigest()}",
            "expired": artifact.expired,
            "url": url,
            "archive_download_url": f"{url}/zip",
        }

    found = [artifact for artifact in run.artifacts if request.query.get("name", artifact.name) == artifact.name]
    return page(hub, request, found, shape, "artifacts")


@routes.add("GET", r"/actions/runs/(\d+)/jobs", "actions")
def list_jobs(hub: Hub, request: Request, run_id: str) -> Response:
    run = _run(hub, run_id)

    def shape(job: Job) -> Json:
        return {
            **shapes.node(job.id),
            **dict.fromkeys(("runner_id", "runner_name", "runner_group_id", "runner_group_name", "workflow_name")),
            **dict.fromkeys(("url", "html_url", "check_run_url"), shapes.api(hub, f"/actions/jobs/{job.id}")),
            **dict.fromkeys(("created_at", "started_at"), run.created_at),
            "name": job.name,
            "status": "completed" if job.conclusion else "in_progress",
            "conclusion": job.conclusion,
            "completed_at": run.created_at if job.conclusion else None,
            "run_id": run.id,
            "run_url": shapes.api(hub, f"/actions/runs/{run.id}"),
            "head_sha": run.head_sha,
            "head_branch": run.head_branch,
            "labels": [],
        }

    return page(hub, request, run.jobs, shape, "jobs")


@routes.add("GET", r"/actions/artifacts/(\d+)/zip", "actions")
@routes.add("GET", r"/actions/jobs/(\d+)/logs", "actions")
def redirect(hub: Hub, request: Request, item_id: str) -> Response:
    item = _stored(hub, item_id)
    if isinstance(item, Artifact) and item.expired:
        raise ApiError(410, "Artifact has expired")
    if isinstance(item, Job) and item.conclusion is None:
        raise ApiError
    return Response(302, headers={"Location": f"{hub.storage_url}/{item_id}?sig={signature(hub, item_id)}"})


def download(hub: Hub, request: Request) -> Response:
    item_id = request.path.removeprefix("/")
    if "Authorization" in request.headers or request.query.get("sig") != signature(hub, item_id):
        return Response(403, b"Server failed to authenticate the request.")
    item = _stored(hub, item_id)
    if isinstance(item, Job):
        return Response(200, item.log.encode(), {"Content-Type": "text/plain"})
    kind, name = ("application/zip", f"{item.name}.zip") if item.zipped else ("text/plain", item.name)
    return Response(200, item.content, {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'})
