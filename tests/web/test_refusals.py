"""What the lab refuses, before any worker is started."""

import errno
import importlib.util
import mimetypes
import queue
import socket
from pathlib import Path

import pytest

from support.lab import Client, Page, address
from support.manual import page as manual_page
from support.running import write
from warlab.errors import InputError
from warlab.limits import MAX_FILE_BYTES
from warlab.web import limits, server
from warlab.web.routes import Lab


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost", 200),
        ("LOCALHOST:9", 200),
        ("127.0.0.1:8052", 200),
        ("[::1]:8052", 200),
        ("192.0.2.7:8052", 200),
        ("lab.example", 403),
        ("localhost.example:8052", 403),
        ("127.0.0.1.example", 403),
        ("localhost:8052@lab.example", 403),
        ("", 403),
    ],
)
def test_the_host_is_localhost_or_an_ip_address(client, host, status):
    assert client.get("/static/lab.css", headers={"Host": host}).status_code == status


def test_or_the_name_that_was_given():
    client = Client(Lab("Lab.example", []))
    for host, status in [("lab.example:8052", 200), ("other.example", 403)]:
        assert client.get("/static/lab.css", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost:8052"}, 200),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}, 403),
    ],
)
def test_another_site_may_link_to_the_lab_and_no_more(client, headers, status):
    response = client.get("/", headers=headers)
    assert response.status_code == status
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize("task", ["compare", "find", "sheet", "watch", "war.csv"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "192.0.2.7:8052"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
    ids=["an image, on a classroom's address", "a link"],
)
def test_only_the_labs_own_script_starts_work(lab, task, headers):
    stranger = Client(lab, headers={})
    assert stranger.get(f"/ask/{task}", headers=headers).status_code == 403
    assert stranger.get("/", headers=headers).status_code == 200


def test_another_site_is_not_given_leave_to_set_the_scripts_header(lab):
    asking = {"Origin": "http://other.example", "Access-Control-Request-Headers": "x-warlab"}
    response = Client(lab, headers={}).get("/ask/compare", "OPTIONS", headers=asking)
    assert response.status_code == 403
    assert not any(name.startswith("access-control") for name in response.headers)


@pytest.mark.parametrize("name", ["mine.py", "mine.yaml", "jokers+./mine.py@1"])
def test_a_request_names_no_file(client, visit, name):
    write("mine.py", "open('loaded', 'w').close()")
    write("mine.yaml", "rules: [jokers]")
    assert list(visit(game=name).mistakes) == ["game"]
    assert list(visit(kept=name).mistakes) == ["kept.0"]
    assert list(visit(rule__0=name).mistakes) == ["rule.0"]
    for path in ("/ask/compare", "/ask/sheet", "/ask/find", "/ask/game.yaml"):
        assert client.get(address(path, game=name)).status_code == 400
    for text in (f"extends: {name}", f"rules: [{name}]", f"variants: [{name}]"):
        assert Page(client, client.post("/?file=x.yaml", content=text)).status == 400
    client.post("/?file=x.yaml", content=f"plugins: [{name}]\nvariants: [classic]")
    assert not Path("loaded").exists()


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"games": "2M"}, 400, "1,000,000"),
        ({"kept": [f"face-down={cards}" for cards in range(6)]}, 400, "at most 6 games"),
        ({"game": "face-down=0..6"}, 400, "stands for 7 variants"),
        ({"game": "+".join(f"take:if-streak={n + 1}" for n in range(41))}, 400, "at most 40"),
        ({"name": "x" * 16_000}, 414, "16,000"),
    ],
    ids=["games", "kept", "sweep", "rules", "address"],
)
def test_a_limit_is_a_quick_refusal(client, fields, status, words):
    for path in ("/ask/compare", "/ask/war.csv"):
        response = client.get(address(path, **fields))
        assert response.status_code == status
        assert words in response.text


def test_so_is_one_answer_too_many(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_AT_ONCE", 0)
    monkeypatch.setattr(limits, "MAX_WAITING", 0)
    response = client.get("/ask/compare")
    assert (response.status_code, "busy" in response.text) == (503, True)


@pytest.mark.parametrize("path", ["/ask/routes.py", "/download/find", "/static/%2e%2e/routes.py"])
def test_there_is_nothing_else(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(("name", "kind"), [("lab.js", "text/javascript"), ("lab.css", "text/css")])
def test_a_files_type_does_not_come_from_the_windows_registry(name, kind):
    mimetypes.add_type("text/plain", Path(name).suffix)
    response = Client(Lab("127.0.0.1", [])).get(f"/static/{name}")
    assert response.headers["Content-Type"].startswith(kind)


def test_the_manual_has_every_limit():
    numbers = [number for name, number in vars(limits).items() if name.startswith("MAX")]
    for number in [*numbers, MAX_FILE_BYTES // 1024]:
        assert f"| {number:,} " in manual_page("lab")


class TestStarting:
    @pytest.mark.parametrize(
        ("flag", "host", "warned"),
        [
            ("", "127.0.0.1", False),
            ("--host localhost", "localhost", False),
            ("--host [::1]", "::1", False),
            ("--host 0.0.0.0", "0.0.0.0", True),
            ("--host lab.example", "lab.example", True),
        ],
    )
    def test_any_host_but_the_loopback_gets_a_warning(self, cli, monkeypatch, flag, host, warned):
        def listen(host, port):
            raise InputError(f"It would listen on {host}, port {port}.")

        monkeypatch.setattr(server, "listen", listen)
        ran = cli(f"serve {flag}")
        ran.refused(f"It would listen on {host}, port 8052.")
        assert ("anyone who can reach" in ran.err) == warned

    def test_the_browser_is_opened_at_the_address_that_is_printed(self, cli, monkeypatch):
        opened = queue.Queue()
        monkeypatch.setattr(server.webbrowser, "open", opened.put)
        monkeypatch.setattr(server.uvicorn.Server, "run", lambda _server, _sockets: None)
        ran = cli("serve --port 0")
        assert f"The lab is at {opened.get(timeout=60)}\n" in ran.out

    def test_a_port_in_use(self, cli):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            cli(f"serve --no-browser --port {port}").refused(f"Port {port} is in use", "--port 0")

    @pytest.mark.parametrize(
        ("number", "words"),
        [
            (10048, "Port 8052 is in use"),
            (10013, "The system reserves that port"),
            (10049, "This computer has no such address"),
            (11001, "This computer has no such address"),
            (10050, "As Windows words it"),
            (errno.EACCES, "The system reserves that port"),
            (errno.EADDRNOTAVAIL, "This computer has no such address"),
            (socket.EAI_NONAME, "This computer has no such address"),
        ],
    )
    def test_a_failure_to_listen_is_explained_on_windows_too(self, cli, monkeypatch, number, words):
        def create_server(_address, family):
            raise OSError(number, "As Windows words it")

        monkeypatch.setattr(server.socket, "create_server", create_server)
        cli("serve --no-browser").refused(words, "--")

    def test_a_port_that_is_none(self, cli):
        cli("serve --port 70000").refused("--port must be from 0 to 65,535")

    def test_a_plugin_that_is_missing(self, cli):
        cli("serve --no-browser --port 0 --plugin none.py").refused("none.py")

    def test_without_the_extra(self, cli, monkeypatch):
        monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != "uvicorn")
        cli("serve").refused('pip install ".[web]"')
