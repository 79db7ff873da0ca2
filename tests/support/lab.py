"""A lab that is really served, on a free port of this computer, and reading its pages."""

import asyncio
import contextlib
import json
import re
from urllib.parse import parse_qs, urlencode, urlsplit

import attrs
import bs4
import httpx
import psutil

from support.running import running

OWN_PAGE = {"X-Warlab": "1"}
"""The header with which the lab's own script asks for work."""

PLUGINS = {
    "lucky.py": '''
from typing import Literal
from warlab import *

@rule(
    topic="of our <own>",
    words=["fortune", "birthday"],
    examples={"A nine is <i>charmed</i>": {"rank": 9, "mood": "wild"}},
)
class Lucky:
    """This rank <b>beats</b> all others."""
    rank: Rank = option(default=7, main=True, help="the lucky rank")
    mood: Literal["calm", "wild"] = option(default="calm", labels={"wild": "as wild as can be"})
    motto: str = option(default="go")

    @hookimpl
    def warlab_value(self, card):
        return 20 if card.rank == self.rank else None
''',
    "faulty.py": '''
import os
from typing import Literal
from warlab import *

@rule(try_for="nobody")
class Faulty:
    """It goes wrong in the third round."""
    by: Literal["raising", "looping", "dying"] = option()

    @hookimpl
    def warlab_after_round(self, game):
        print("A rule may print.", flush=True)
        if game.rounds == 3:
            while self.by == "looping":
                pass
            if self.by == "dying":
                os._exit(3)
            raise KeyError("no such card")
''',
}


def plugin_folder(folder):
    for name, text in PLUGINS.items():
        (folder / name).write_text(text, "utf-8")
    return str(folder)


def _named(fields):
    """`__` stands for a dot, and `_` for a hyphen."""
    return {name.replace("__", ".").replace("_", "-"): text for name, text in fields.items()}


def address(path, **fields):
    return f"{path}?{urlencode(_named(fields), doseq=True)}"


@attrs.frozen
class Client:
    """It calls a lab in this process, through no socket."""

    lab: object
    headers: dict = OWN_PAGE

    def get(self, path, method="GET", **options):
        async def call():
            transport = httpx.ASGITransport(self.lab.app)
            async with httpx.AsyncClient(transport=transport, headers=self.headers) as client:
                return await client.request(method, f"http://localhost:8052{path}", **options)

        return asyncio.run(call())

    def post(self, path, content):
        return self.get(path, "POST", content=content)


class Page:
    def __init__(self, client, response):
        self._client, self.status = client, response.status_code
        self.soup = bs4.BeautifulSoup(response.text, "html.parser")
        self.address = self.soup.form["data-address"]
        self.asks = self.soup.find(id="answer")["data-ask"]
        marks = self.soup.select(".mistake[id]")
        self.mistakes = {m["id"].removeprefix("mistake-"): m.text for m in marks if m.text}

    @property
    def fields(self):
        """What a browser would send."""
        sent = {}
        for field in self.soup.select("input[name], select[name]"):
            chosen = field.select_one("[selected]") or field.option or field
            sent.setdefault(field["name"], []).append(chosen["value"])
        return sent

    def submit(self, button=None, **changes):
        assert button is None or self.soup.find("button", value=button), button
        sent = self.fields | _named(changes) | {"do": button or ""}
        query = urlencode(sent, doseq=True)
        return Page(self._client, self._client.get(f"{self.soup.form['action']}?{query}"))


def asked(page):
    """The fields of a page's address."""
    return parse_qs(urlsplit(page.address).query)


@attrs.frozen
class Served:
    process: object
    url: str

    def stream(self, path):
        return httpx.stream("GET", self.url + path, headers=OWN_PAGE, timeout=280, trust_env=False)

    def get(self, path):
        return httpx.get(self.url + path, headers=OWN_PAGE, timeout=280, trust_env=False)

    def answer(self, path):
        return json.loads(self.get(path).text.splitlines()[-1])

    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextlib.contextmanager
def served(plugins):
    with running(f"serve --no-browser --port 0 --plugin {plugins}", stderr=None) as process:
        yield Served(process, process.stdout.readline().split()[-1].rstrip("/"))


def jargon_in(text):
    """The flags, terms and engine words that a parent should never meet, in context."""
    syntax = r"--[a-z]+|\w=\w|\b(?:if|unless)-\w+|@\d|\w/[a-z]+|`.*?`"
    words = r"\b(?:engines?|kernels?|hooks?|compil\w+|cutoffs?|variants?|seats?|warlab_\w+)\b"
    found = re.finditer(f"{syntax}|{words}", text, re.IGNORECASE)
    return [text[max(0, each.start() - 40) : each.end() + 20] for each in found]
