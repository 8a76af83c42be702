"""Keeps other websites, and other users of this computer, out of the studio."""

from __future__ import annotations

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 4_000_000
TOKEN_HEADER = "x-studio-token"

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"
_HEADERS = {
    "content-security-policy": _POLICY,
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    """Refuses a request before any of its body is read. Only the page's own files need no token."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self.token = app, token.encode()
        suffixes = [f":{port}", ""] if port == 80 else [f":{port}"]
        self.hosts = {name + suffix for name in ("127.0.0.1", "localhost") for suffix in suffixes}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if refusal := self._refusal(scope):
            status, message = refusal
            app = JSONResponse({"error": {"message": message}}, status)
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self.hosts:
            return 403, "the studio answers only to its own address"
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "the studio answers only to its own page"
        if scope["method"] in ("GET", "HEAD"):
            return None
        if not compare_digest(headers.get(TOKEN_HEADER, "").encode("latin-1"), self.token):
            return 401, "the token is missing or wrong; open the address that the studio printed"
        length = headers.get("content-length", "")
        if "transfer-encoding" in headers or not length.isdecimal():
            return 411, "a request must state its length"
        if len(length) > 20 or int(length) > MAX_REQUEST_BYTES:
            return 413, f"the request is larger than {MAX_REQUEST_BYTES // 10**6} MB"
        return None
