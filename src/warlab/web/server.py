"""`warlab serve`: it opens the lab's port and a browser, and runs the lab until it is stopped."""

import asyncio
import errno
import logging
import socket
import threading
import webbrowser
from collections.abc import Callable, Sequence
from typing import Any

import uvicorn

from warlab.errors import InputError
from warlab.web.guard import is_loopback
from warlab.web.routes import Lab

# Why a port cannot be opened. Windows has numbers of its own, and `os.strerror` knows none of them.
_IN_USE = (errno.EADDRINUSE, 10048)
_FORBIDDEN = (errno.EACCES, 10013)
_NOT_OURS = (errno.EADDRNOTAVAIL, 10049, 11001)


def serve(
    host: str,
    port: int,
    plugins: Sequence[str],
    *,
    browser: bool,
    say: Callable[[str], None],
    warn: Callable[[str], None],
) -> None:
    """Run the lab until Ctrl-C."""
    if not (host := host.strip().strip("[]")):
        raise InputError("--host needs an address. For this computer alone, leave it out.")
    lab = Lab(host, plugins)
    for problem in lab.catalogue.problems:
        warn(problem)
    if not is_loopback(host):
        warn(
            f"With --host {host}, anyone who can reach this computer can use the lab and keep its "
            "processors busy. There is no password, and nothing is encrypted."
        )
    with listen(host, port) as listener:
        address = _address(host, listener.getsockname()[1])
        say(f"The lab is at {address}\nCtrl-C stops it.")
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        _Server(lab).run([listener])


def listen(host: str, port: int) -> socket.socket:
    """Open the port, or say why it cannot be opened and what to try."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number in _IN_USE:
            raise InputError(
                f"Port {port} is in use. If the lab is running already, open "
                f"{_address(host, port)} Otherwise give another --port, or --port 0 for any."
            ) from None
        if number in _FORBIDDEN:
            reason = "The system reserves that port. Give another --port, or --port 0 for any."
        elif number in _NOT_OURS or number is None or number < 0:
            reason = "This computer has no such address. Give another --host, or leave it out."
        else:
            reason = f"{error}. Try another --host or --port."
        raise InputError(f"Cannot listen on {host}, port {port}. {reason}") from None


def _address(host: str, port: int) -> str:
    """Where a browser on this computer finds the lab."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


class _Server(uvicorn.Server):
    """Uvicorn's server, which also starts and stops the lab's workers."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(
            uvicorn.Config(
                lab.app,
                loop="asyncio",
                ws="none",
                lifespan="off",
                log_level="warning",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
        )
        logging.getLogger("uvicorn.error").addFilter(_is_not_a_cancellation)
        self._lab = lab

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        asyncio.get_running_loop().set_exception_handler(_report_unless_disconnection)
        self._lab.answers.start_precompiling()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every response to end, and one may be waiting for a worker.
        await self._lab.answers.close()
        await super().shutdown(sockets)


def _is_not_a_cancellation(record: logging.LogRecord) -> bool:
    """Uvicorn cancels a stalled upload as it stops, and would then log that with a traceback."""
    return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)


def _report_unless_disconnection(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio prints a traceback when it closes a socket that the browser has reset."""
    if not isinstance(context.get("exception"), ConnectionError):
        loop.default_exception_handler(context)
