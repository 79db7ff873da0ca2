import os
import shutil

import bs4
import pytest
from playwright.sync_api import expect, sync_playwright

from support.lab import Client, Page, address, plugin_folder, served
from warlab.web.form import Form
from warlab.web.question import LabQuestion
from warlab.web.routes import Lab
from warlab.web.worker import PageCaller

FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


@pytest.fixture(scope="session")
def plugins(tmp_path_factory):
    return plugin_folder(tmp_path_factory.mktemp("plugins"))


@pytest.fixture(scope="session")
def lab(plugins):
    return Lab("127.0.0.1", [plugins])


@pytest.fixture
def client(lab):
    return Client(lab)


@pytest.fixture
def visit(client):
    return lambda path="/", **fields: Page(client, client.get(address(path, **fields)))


@pytest.fixture
def run(lab):
    """Do a worker's task in this process."""

    def run(task, view, **fields):
        question = LabQuestion.read(address("", **fields).removeprefix("?"))
        payload = task(Form(question, lab.catalogue, view), PageCaller(lambda _payload: None))
        return payload | {"soup": bs4.BeautifulSoup(payload.get("html", ""), "html.parser")}

    return run


@pytest.fixture(scope="module")
def server(plugins):
    with served(plugins) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    programs = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    if (program := next(filter(None, programs), None)) is None:
        assert not os.environ.get("WARLAB_NEEDS_BROWSER")
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS.split())


@pytest.fixture
def page(browser, server):
    page, faults, fetched = browser.new_page(base_url=server.url), [], []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: fetched.append(request.url))
    yield page
    page.close()
    assert faults == []
    assert all(url.startswith(server.url) for url in fetched)
