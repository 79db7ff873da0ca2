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
from warlab.catalogue.resolve import Resolver
from warlab.errors import WarlabError
from warlab.limits import MAX_FILE_BYTES, MAX_SEATS
from warlab.render.prose.players import Players
from warlab.render.rules.listing import list_catalogue
from warlab.render.rules.wording import all_named
from warlab.web import pages
from warlab.web.edits import Editor
from warlab.web.form import Form
from warlab.web.guard import Guard
from warlab.web.question import LabQuestion
from warlab.web.workers.service import AnswerService

_VIEWS = {"/": "compare", "/find": "find", "/watch": "watch"}
_MOST_BUTTONS = 10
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
        self._listing = list_catalogue(Resolver(self.catalogue))
        self.answers = AnswerService(plugins)
        # Some Windows registries call a script plain text, and browsers then refuse to run it.
        for extension, media_type in _STATIC_TYPES.items():
            mimetypes.add_type(media_type, extension)
        routes = [
            *(Route(path, self._page, methods=["GET", "POST"]) for path in _VIEWS),
            Route("/ask/{task}", self._ask),
            Mount("/static", StaticFiles(packages=[("warlab.web", "static")])),
        ]
        # A browser that leaves in the middle of an upload is no fault of the lab's.
        handlers = {ClientDisconnect: lambda _request, _error: Response(status_code=400)}
        self.app = Guard(Starlette(routes=routes, exception_handlers=handlers), host)

    async def _page(self, request: Request) -> Response:
        """The page for the question that the address, and any button or file, lead to."""
        path, status, about_file = request.url.path, 200, []
        form = Form(LabQuestion.read(request.url.query), self.catalogue, _VIEWS[path])
        editor = Editor(form, self._listing)
        for button in request.query_params.getlist("do")[:_MOST_BUTTONS]:
            editor.press(button)
        if request.method == "POST":
            data = await _upload(request)
            try:
                about_file = editor.open(request.query_params.get("file", ""), data)
            except WarlabError as error:
                status, about_file = 413 if len(data) > MAX_FILE_BYTES else 400, [str(error)]
        form = editor.form
        text = pages.filled(
            "lab",
            form=form,
            question=form.question,
            players=all_named(Players(form.question.players), MAX_SEATS),
            listing=self._listing,
            path=path,
            focus=editor.focus,
            about_file=about_file,
        )
        return HTMLResponse(text, status)

    async def _ask(self, request: Request) -> Response:
        """Check a question's fields, and pass it to the workers."""
        task, query = request.path_params["task"], request.url.query
        if task not in _TASKS:
            raise HTTPException(404)
        if mistakes := Form(LabQuestion.read(query), self.catalogue, _TASKS[task]).mistakes:
            raise HTTPException(400, "\n".join(mistakes.values()))
        return self.answers.respond(task, _TASKS[task], query)


async def _upload(request: Request) -> bytes:
    """No more is read than it takes to know that the file is too large."""
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > MAX_FILE_BYTES:
            break
    return data
