"""Listening, opening the browser, and stopping."""

import errno
import os
import socket
import threading
import webbrowser
from collections.abc import Callable, Sequence

import uvicorn

from warlab.errors import InputError
from warlab.web.guard import is_loopback
from warlab.web.routes import Lab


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
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. If the lab is running already, open "
                f"{_address(host, port)} Otherwise give another --port, or --port 0 for any."
            ) from None
        reason = os.strerror(number) if number and number > 0 else "There is no such address"
        raise InputError(
            f"Cannot listen on {host}, port {port}. {reason}. Give --host an address of this "
            "computer, and --port a number over 1023."
        ) from None


def _address(host: str, port: int) -> str:
    """Where a browser on this computer finds the lab."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


class _Server(uvicorn.Server):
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
        self._lab = lab

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for every response to end, and one may be waiting for a worker.
        await self._lab.close()
        await super().shutdown(sockets)
