"""Serves the page and its requests on the loopback address."""

from __future__ import annotations

import asyncio
import json
import mimetypes
import secrets
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from puzzlelang import workers
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.studio.fields import Json, Malformed, error_json, typed
from puzzlelang.studio.guard import Guard
from puzzlelang.studio.request import Request, SearchLimits
from puzzlelang.studio.routes import ROUTES, SEARCHES, Handler, warm_up
from puzzlelang.studio.shelf.startup import Startup
from puzzlelang.support import resources
from puzzlelang.web.theme import palette_css

USUAL_PORT = 7439
"""An open tab finds the studio again only on the same port, so it comes back to that one where it can."""

_HOST = "127.0.0.1"
_SPARE_PORTS = 20
_SLOW_SECONDS = 0.2


def listen(port: int | None) -> socket.socket:
    """A socket on that port; on any free one for 0; by default on the first free one from the usual one up."""
    for each in range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]:
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)  # so asyncio sets NODELAY
        try:
            if sys.platform == "win32":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            else:
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((_HOST, each))
            listener.listen()
        except OSError as error:
            listener.close()
            reason = (error.strerror or str(error)).lower()
        else:
            return listener
    raise PuzzlelangError(f"the studio cannot listen on port {each}: {reason}", hint="choose another with `--port`")


def serve(listener: socket.socket, startup: Startup, limits: SearchLimits, announce: Callable[[str], None]) -> None:
    """Tells `announce` the page's address, and runs until the process is interrupted."""
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    for media_type, ending in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, ending)  # Windows' registry may say otherwise
    dispatcher = _Dispatcher(startup, limits)
    routes = [
        Route("/api/{action}", dispatcher.answer, methods=["POST"]),
        Route("/palette.css", lambda _: Response(palette_css(), media_type="text/css")),
        Mount("/board", StaticFiles(directory=resources.WEB / "board")),
        Mount("/", StaticFiles(directory=resources.WEB / "studio", html=True)),
    ]
    app = Guard(Starlette(routes=routes), port, token)
    config = uvicorn.Config(
        app, ws="none", lifespan="off", log_level="error", proxy_headers=False, timeout_graceful_shutdown=3
    )
    announce(f"http://{_HOST}:{port}/#{token}")
    _Server(config, dispatcher).run([listener])


class _Dispatcher:
    """Answers each request in a thread of its own, and cancels it when its page hangs up."""

    def __init__(self, startup: Startup, limits: SearchLimits) -> None:
        self.startup, self.limits = startup, limits
        stop_warming = Event()
        self.running = {stop_warming}
        self.warming = Thread(target=warm_up, args=(Request({}, startup, SearchLimits(), stop_warming),), daemon=True)
        self.warming.start()

    async def answer(self, http: HttpRequest) -> Response:
        handler = ROUTES.get(http.path_params["action"])
        if handler is None:
            return JSONResponse({"error": {"message": "there is no such action"}}, 404)
        try:
            request = Request(typed(json.loads(await http.body()), dict), self.startup, self.limits, Event())
        except (Malformed, ValueError, RecursionError, ClientDisconnect):
            return JSONResponse({"error": {"message": "the request is not a JSON object"}}, 400)
        try:
            return JSONResponse(await self._perform(handler, request, http))
        except Malformed as error:
            return JSONResponse({"error": {"message": f"the request is malformed: {error}"}}, 400)
        except PuzzlelangError as error:
            return JSONResponse({"error": error_json(error)})

    async def _perform(self, handler: Handler, request: Request, http: HttpRequest) -> Json:
        async def watch() -> None:
            """Once the body has been read, `receive` returns only when the page hangs up."""
            with suppress(TimeoutError):
                await asyncio.wait_for(http.receive(), _SLOW_SECONDS)
                request.cancel.set()
            if handler in SEARCHES.values():
                await run_in_threadpool(workers.warm_up)  # the next search need not wait if this one is killed
            await http.receive()
            request.cancel.set()

        if self.warming.is_alive():  # any request now would start a second cold worker
            await run_in_threadpool(self.warming.join)
        self.running.add(request.cancel)
        watcher = asyncio.create_task(watch())
        try:
            return await run_in_threadpool(handler, request)
        finally:
            watcher.cancel()
            request.cancel.set()
            self.running.discard(request.cancel)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, dispatcher: _Dispatcher) -> None:
        super().__init__(config)
        self.dispatcher = dispatcher

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for cancel in self.dispatcher.running:
            cancel.set()
        await super().shutdown(sockets)
