import pytest
from starlette.testclient import TestClient

from support.lab import Page, address, plugin_folder, served
from warlab.web.routes import Lab


@pytest.fixture(scope="session")
def plugins(tmp_path_factory):
    return plugin_folder(tmp_path_factory.mktemp("plugins"))


@pytest.fixture(scope="session")
def lab(plugins):
    return Lab("127.0.0.1", [plugins])


@pytest.fixture
def client(lab):
    """It calls the lab in this process, through no socket."""
    return TestClient(lab.app, base_url="http://localhost:8052")


@pytest.fixture
def visit(client):
    return lambda path="/", **fields: Page(client, client.get(address(path, **fields)))


@pytest.fixture(scope="module")
def server(plugins):
    with served(plugins) as server:
        yield server
