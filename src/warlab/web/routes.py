"""The lab's addresses. A page is made at once, and its script then asks workers for the answers."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from warlab.catalogue.names import Catalogue
from warlab.catalogue.resolve import Resolver
from warlab.errors import WarlabError
from warlab.limits import MAX_FILE_BYTES, MAX_SEATS
from warlab.render.prose.players import Players
from warlab.render.rules.listing import list_catalogue
from warlab.render.rules.wording import all_named
from warlab.web import pages
from warlab.web.workers.pool import BusyError, WorkerPool, Task
from warlab.web.edits import Editor
from warlab.web.form import Form
from warlab.web.guard import Guard
from warlab.web.question import LabQuestion

_VIEWS = {"/": "compare", "/find": "find", "/watch": "watch"}
_MOST_BUTTONS = 10
_DOWNLOADS = {
    "war.html": "compare",
    "war.csv": "compare",
    "rules.html": "sheet",
    "game.yaml": "sheet",
}
"""The view that each belongs to."""


class Lab:
    def __init__(self, host: str, plugins: Sequence[str]) -> None:
        self.catalogue = Catalogue(plugins)
        self._listing = list_catalogue(Resolver(self.catalogue))
        # With workers of its own, the rule sheet never waits for the compiler or a search.
        self._game_crew = WorkerPool("warlab.web.game_answers", plugins)
        self._run_crew = WorkerPool("warlab.web.run_answers", plugins)
        routes = [
            *(Route(path, self._page, methods=["GET", "POST"]) for path in _VIEWS),
            Route("/ask/{errand}", self._ask),
            Route("/download/{errand}", self._download),
            Mount("/static", StaticFiles(packages=[("warlab.web", "static")])),
        ]
        self.app = Guard(Starlette(routes=routes), host)

    async def close(self) -> None:
        await asyncio.gather(self._game_crew.close(), self._run_crew.close())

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
        return _Pieces(self._start(request, ["sheet", *_VIEWS.values()]))

    async def _download(self, request: Request) -> Response:
        errand, name = self._start(request, list(_DOWNLOADS)), request.path_params["errand"]
        leaving = asyncio.create_task(_end_when_left(errand, request.receive))
        try:
            async for piece in errand.pieces():
                if "file" in piece:
                    saved = {"Content-Disposition": f'attachment; filename="{name}"'}
                    return Response(
                        piece["file"], headers=saved, media_type="application/octet-stream"
                    )
                if "error" in piece:
                    raise HTTPException(400, piece["error"])
        finally:
            leaving.cancel()
        raise HTTPException(503, "Stopped.")

    def _start(self, request: Request, offered: Sequence[str]) -> Task:
        if (name := request.path_params["errand"]) not in offered:
            raise HTTPException(404)
        view = _DOWNLOADS.get(name, name)
        if mistakes := Form(LabQuestion.read(request.url.query), self.catalogue, view).mistakes:
            raise HTTPException(400, "\n".join(mistakes.values()))
        crew = self._game_crew if view in ("sheet", "watch") else self._run_crew
        try:
            return crew.start({"errand": name, "view": view, "query": request.url.query})
        except BusyError as error:
            raise HTTPException(503, str(error)) from None


class _Pieces(StreamingResponse):
    """A line of JSON for each piece. A browser that leaves stops the errand."""

    def __init__(self, errand: Task) -> None:
        super().__init__(self._lines(errand), media_type="application/x-ndjson")
        self._errand = errand

    @staticmethod
    async def _lines(errand: Task) -> AsyncIterator[str]:
        async for piece in errand.pieces():
            yield f"{json.dumps(piece)}\n"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        leaving = asyncio.create_task(_end_when_left(self._errand, receive))
        try:
            await self.stream_response(send)
        finally:
            leaving.cancel()
            self._errand.end()


async def _end_when_left(errand: Task, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    errand.end()


async def _upload(request: Request) -> bytes:
    """No more is read than it takes to know that the file is too large."""
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > MAX_FILE_BYTES:
            break
    return data
