"""Takes the tags and notes that a browser still holds when it leaves Errors, where no component can send them."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dtk_core.base.errors import DtkError
from dtk_core.store.notes import apply_change
from dtk_core.store.workspace import Workspace
from pages.shell.browser_key import COOKIE, store_for, valid_key

_MOST_BYTES = 2**20


async def _take_notes(request: Request) -> Response:
    """The browser keeps them unless the answer is 204."""
    key = valid_key(request.cookies.get(COOKIE))
    # Another site's page cannot send this type without a permission that is never given.
    if key is None or request.headers.get("content-type") != "application/json":
        return Response(status_code=403)
    if int(request.headers.get("content-length", _MOST_BYTES)) >= _MOST_BYTES:
        return Response(status_code=413)
    own = Workspace.of_key(store_for(request.headers), key)
    try:
        for change in await request.json():
            await run_in_threadpool(apply_change, own, change)
    except (ValueError, TypeError, DtkError):
        return Response(status_code=422)
    return Response(status_code=507 if own.store.why_in_memory else 204)


NOTE_ROUTE = Route("/dtk-notes", _take_notes, methods=["POST"])
