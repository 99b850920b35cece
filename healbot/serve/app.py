"""The read-only routes. Each request reads the newest state."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse

from healbot import __version__
from healbot.commands.monitor import checkout_overview, checkout_repository, effectiveness_answer, issues_answer
from healbot.monitor.documents import Document, dump_document
from healbot.render.dashboard.page import dashboard_html
from healbot.serve.models import Effectiveness, MonitorIssues
from healbot.settings import Settings
from healbot.state.local import load_state

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def create_app(root: Path, settings: Settings, clock: Callable[[], datetime]) -> FastAPI:
    # FastAPI's documentation pages load their scripts from the network.
    app = FastAPI(title="healbot monitor", version=__version__, docs_url=None, redoc_url=None)

    @app.get("/api/agent/monitor-issues", response_model=MonitorIssues, operation_id="monitor_issues")
    def monitor_issues() -> Response:
        """`monitor_issues.json` as it is. When it is missing or invalid, there are no issues and no last check."""
        return _json(issues_answer(load_state(root, settings, clock())))

    @app.get("/api/agent/effectiveness", response_model=Effectiveness, operation_id="effectiveness")
    def effectiveness() -> Response:
        """Whether healing helps. `heal_resolved_count` covers 7 days, and `healed_share` 30."""
        now = clock()
        return _json(effectiveness_answer(load_state(root, settings, now), now))

    @app.get("/", response_class=HTMLResponse, operation_id="dashboard")
    def dashboard() -> Response:
        """The dashboard, as one self-contained page."""
        now = clock()
        state = load_state(root, settings, now)
        overview, warnings = checkout_overview(root, settings, state, now)
        page = dashboard_html(overview, warnings, checkout_repository(root, state), api="")
        return HTMLResponse(page, headers=_HEADERS)

    return app


def _json(document: Document) -> Response:
    """Not passed through the response model, which would turn a record that someone edited into an error."""
    return Response(dump_document(document, indent=None), media_type="application/json", headers=_HEADERS)
