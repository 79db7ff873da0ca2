"""Middleware that keeps other sites out, since any page can make a browser call this computer.

Every request passes three checks before the lab sees it:

- Its `Host` is one that nobody else controls. Otherwise a site could point its own name at this
  computer, and then read the lab's pages as if they were its own (DNS rebinding).
- Its `Origin` and `Sec-Fetch-*` headers, if it has any, do not say that another site sent it.
- If it starts work, it has a header that only the lab's own script sets. The check above is not
  enough for that: an image has no `Origin`, and browsers send `Sec-Fetch-*` only to localhost and
  HTTPS. Another site may set a header only with leave from the server (CORS), which is never given.
"""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warlab.web.limits import MAX_ADDRESS

_SCRIPT_HEADER = "x-warlab"
_STARTS_WORK = "/ask/"
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[^\s:\[\]]+))(?::\d{1,5})?")
_HEADERS = {
    # Matplotlib's pictures carry their own styles.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def _ip_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = _ip_address(host)
    return address.is_loopback if address else host.lower() == "localhost"


class Guard:
    """Refuses other sites' requests, and adds security headers. `host` is as given to --host."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._names = app, {"localhost", host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return PlainTextResponse(
                "The lab answers only to localhost, an IP address, or the name given to --host.",
                403,
            )
        lacks_header = scope["path"].startswith(_STARTS_WORK) and _SCRIPT_HEADER not in headers
        if lacks_header or _is_from_elsewhere(headers, host):
            return PlainTextResponse("The lab answers only its own page.", 403)
        if len(scope["query_string"]) > MAX_ADDRESS:
            return PlainTextResponse(f"An address has at most {MAX_ADDRESS:,} characters.", 414)
        return None

    def _is_ours(self, host: str) -> bool:
        """Whether a `Host` header is localhost, the name given to --host, or an IP address."""
        found = _HOST.fullmatch(host)
        name = (found["v6"] or found["name"]) if found else ""
        return name in self._names or _ip_address(name) is not None


def _is_from_elsewhere(headers: Headers, host: str) -> bool:
    """Whether the browser says that another site sent this. Following a link does not count."""
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return True
    own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return not own and headers.get("sec-fetch-dest") != "document"
