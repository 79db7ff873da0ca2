"""The lab's addresses. A page is made at once, and its script then asks workers for the answers."""

import mimetypes
from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from warlab.catalogue.names import Catalogue
from warlab.limits import MAX_FILE_BYTES
from warlab.web.editing.page import VIEWS, LabPage
from warlab.web.form import Form
from warlab.web.guard import Guard
from warlab.web.question import LabQuestion
from warlab.web.workers.service import AnswerService

_TASKS = {
    "compare": "compare",
    "war.html": "compare",
    "war.csv": "compare",
    "find": "find",
    "watch": "watch",
    "sheet": "sheet",
    "rules.html": "sheet",
    "game.yaml": "sheet",
}
"""What /ask/ can be asked for, each with the view whose fields it needs."""
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Lab:
    """The web application, `app`, and the workers behind it."""

    def __init__(self, host: str, plugins: Sequence[str]) -> None:
        self.catalogue = Catalogue(plugins)
        self._lab_page = LabPage(self.catalogue)
        self.answers = AnswerService(plugins)
        # Some Windows registries call a script plain text, and browsers then refuse to run it.
        for extension, media_type in _STATIC_TYPES.items():
            mimetypes.add_type(media_type, extension)
        routes = [
            *(Route(path, self._page, methods=["GET", "POST"]) for path in VIEWS),
            Route("/rules", self._rules),
            Route("/ask/{task}", self._ask),
            Mount("/static", StaticFiles(packages=[("warlab.web", "static")])),
        ]
        # A browser that leaves in the middle of an upload is no fault of the lab's.
        handlers = {ClientDisconnect: lambda _request, _error: Response(status_code=400)}
        self.app = Guard(Starlette(routes=routes, exception_handlers=handlers), host)

    async def _page(self, request: Request) -> Response:
        """Return the page for the question that the address, and any button or file, lead to."""
        upload = await _upload(request) if request.method == "POST" else None
        return HTMLResponse(*self._lab_page.render(request.url.path, request.url.query, upload))

    async def _rules(self, request: Request) -> Response:
        """Search the rules for the picker."""
        return HTMLResponse(self._lab_page.render_search(request.url.query))

    async def _ask(self, request: Request) -> Response:
        """Check a question's fields, and pass it to the workers."""
        task, query = request.path_params["task"], request.url.query
        if task not in _TASKS:
            raise HTTPException(404)
        if mistakes := Form(LabQuestion.read(query), self.catalogue, _TASKS[task]).mistakes:
            raise HTTPException(400, "\n".join(mistakes.values()))
        return self.answers.respond(task, _TASKS[task], query)


async def _upload(request: Request) -> bytes:
    """Read an uploaded file, but no more of it than shows that it is too large."""
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > MAX_FILE_BYTES:
            break
    return data
