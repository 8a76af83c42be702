"""Serves the page and its actions on the loopback address."""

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
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from puzzlelang import workers
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.studio import actions
from puzzlelang.studio.calls import Call, Limits
from puzzlelang.studio.documents import Json, Malformed, error_json, typed
from puzzlelang.studio.guard import Guard
from puzzlelang.studio.opening import Opening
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


def serve(listener: socket.socket, opening: Opening, limits: Limits, announce: Callable[[str], None]) -> None:
    """Tells `announce` the page's address, and runs until the process is interrupted."""
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    for media_type, ending in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, ending)  # Windows' registry may say otherwise
    desk = _Desk(opening, limits)
    routes = [
        Route("/api/{action}", desk.answer, methods=["POST"]),
        Route("/palette.css", lambda request: Response(palette_css(), media_type="text/css")),
        Mount("/board", StaticFiles(directory=resources.WEB / "board")),
        Mount("/", StaticFiles(directory=resources.WEB / "studio", html=True)),
    ]
    app = Guard(Starlette(routes=routes), port, token)
    config = uvicorn.Config(
        app, ws="none", lifespan="off", log_level="error", proxy_headers=False, timeout_graceful_shutdown=3
    )
    announce(f"http://{_HOST}:{port}/#{token}")
    _Server(config, desk).run([listener])


class _Desk:
    """Does each action in a thread of its own, and cancels it when its page hangs up."""

    def __init__(self, opening: Opening, limits: Limits) -> None:
        self.opening, self.limits = opening, limits
        stop_warming = Event()
        self.running = {stop_warming}
        self.warming = Thread(target=actions.warm_up, args=(Call({}, opening, Limits(), stop_warming),), daemon=True)
        self.warming.start()

    async def answer(self, request: Request) -> Response:
        action = actions.ACTIONS.get(request.path_params["action"])
        if action is None:
            return JSONResponse({"error": {"message": "there is no such action"}}, 404)
        try:
            call = Call(typed(json.loads(await request.body()), dict), self.opening, self.limits, Event())
        except (Malformed, ValueError, RecursionError, ClientDisconnect):
            return JSONResponse({"error": {"message": "the request is not a JSON object"}}, 400)
        try:
            return JSONResponse(await self._perform(action, call, request))
        except Malformed as error:
            return JSONResponse({"error": {"message": f"the request is malformed: {error}"}}, 400)
        except PuzzlelangError as error:
            return JSONResponse({"error": error_json(error)})

    async def _perform(self, action: Callable[[Call], Json], call: Call, request: Request) -> Json:
        async def watch() -> None:
            with suppress(TimeoutError):
                await asyncio.wait_for(request.receive(), _SLOW_SECONDS)
                call.cancel.set()
            if action in actions.SEARCHES:
                await run_in_threadpool(workers.warm_up)  # the next search need not wait if this one is killed
            await request.receive()
            call.cancel.set()

        if self.warming.is_alive():  # any request now would start a second cold worker
            await run_in_threadpool(self.warming.join)
        self.running.add(call.cancel)
        watcher = asyncio.create_task(watch())
        try:
            return await run_in_threadpool(action, call)
        finally:
            watcher.cancel()
            call.cancel.set()
            self.running.discard(call.cancel)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, desk: _Desk) -> None:
        super().__init__(config)
        self.desk = desk

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for cancel in self.desk.running:
            cancel.set()
        await super().shutdown(sockets)
