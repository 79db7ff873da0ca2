import pytest

from support.lab import Client, Page, address, plugin_folder, served
from warlab.web.routes import Lab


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


@pytest.fixture(scope="module")
def server(plugins):
    with served(plugins) as server:
        yield server
