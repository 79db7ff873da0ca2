"""`warlab serve`: checks that the web extra is installed, and starts the lab."""

import click

from warlab.cli import shared
from warlab.errors import InputError

_EXTRA = ("jinja2", "matplotlib", "starlette", "uvicorn")


@click.command("serve", short_help="Open the whole lab in a browser.")
@click.option("--port", metavar="N", default="8052", help="0 picks a free one.  [default: 8052]")
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    help="Listen here, so that other computers can connect.  [default: this computer alone]",
)
@shared.plugin_option
def command(port: str, no_browser: bool, host: str, plugins: tuple[str, ...]) -> None:
    """Set up a game, see how it goes, find rules and watch a game, in a page on this computer.

    It runs until Ctrl-C.
    """
    from importlib.util import find_spec

    from warlab.runs.settings import checked

    if not all(map(find_spec, _EXTRA)):
        raise InputError(
            'serve needs the web extra. In warlab\'s folder, run: pip install ".[web]"'
        )
    from warlab.web.server import serve

    number = checked("--port", port, 0, 65535)
    serve(host, number, plugins, browser=not no_browser, say=_say_now, warn=shared.warn)


def _say_now(text: str) -> None:
    shared.say(text)
    shared.real_stdout().flush()
