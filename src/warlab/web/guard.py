"""Keeping other sites out: a page elsewhere can make a browser call this computer."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warlab.web.limits import MAX_ADDRESS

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
    """Refuses a request that is not the lab's own. `host` is the name given to --host."""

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
        if _is_from_elsewhere(headers, host):
            return PlainTextResponse("The lab answers only its own page.", 403)
        if len(scope["query_string"]) > MAX_ADDRESS:
            return PlainTextResponse(f"An address has at most {MAX_ADDRESS:,} characters.", 414)
        return None

    def _is_ours(self, host: str) -> bool:
        """Any other name could be one that a stranger has pointed at this computer."""
        found = _HOST.fullmatch(host)
        name = (found["v6"] or found["name"]) if found else ""
        return name in self._names or _ip_address(name) is not None


def _is_from_elsewhere(headers: Headers, host: str) -> bool:
    """A person may follow a link to the lab. An image or a frame sends no Origin, and may not."""
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return True
    own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return not own and headers.get("sec-fetch-dest") != "document"
