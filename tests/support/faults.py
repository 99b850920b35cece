"""Ways for the double to fail one request. Each gets the request and the function that would answer it."""

import threading
import time

from healbot.demo.double.web import ApiError


def server_error(request, respond):
    return ApiError(500, "Server Error").response


def error_after_effect(request, respond):
    respond(request)
    return ApiError(502, "Bad Gateway").response


def rate_limit(request, respond):
    status = 403 if request.kind == "api" else 429
    response = ApiError(status, "You have exceeded a secondary rate limit. Please wait before you try again.").response
    response.headers["Retry-After"] = "1"
    return response


def spent_quota(request, respond):
    response = ApiError(403, "API rate limit exceeded for installation.").response
    response.headers |= {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3000)}
    return response


def dropped(request, respond):
    return None


def dropped_after_effect(request, respond):
    respond(request)


def once(fault, when, skip=0):
    """An intercept that fails one request for which `when` holds, after letting `skip` of them through."""
    lock = threading.Lock()

    def intercept(request, respond):
        with lock:
            due = when(request) and intercept.seen == skip
            intercept.seen += bool(when(request))
            intercept.fired |= bool(due)
        return fault(request, respond) if due else respond(request)

    intercept.seen, intercept.fired = 0, False
    return intercept
