"""More sockets than Windows' select() takes, and more than anybody needs."""

import http.client
import selectors
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psutil
import pytest

from cardkit.app import connections, ports
from tests.app.samples import press, presses, write_samples
from tests.app.servers import AS_ON_WINDOWS, cardkit_serve
from tests.app.visitor import Visitor

CLASS = 40


@pytest.fixture
def asked(monkeypatch):
    """Each call of select(), which finds sockets 7 and 1100 ready."""
    calls = []

    def select(_, readers, writers, __, timeout):
        calls.append((len(readers), len(writers), timeout))
        return [n for n in readers if n == 7], [n for n in writers if n == 1100], []

    monkeypatch.setattr(selectors.SelectSelector, "_select", select)
    return calls


def test_an_idle_windows_server_keeps_waking_so_that_it_hears_ctrl_c(asked):
    selector = connections.WindowsSelector()
    selector.register(3, selectors.EVENT_READ)
    assert selector.select(None) == selector.select(10) == []
    assert [timeout for *_, timeout in asked] == [0.25, 0.25]


def test_every_socket_is_asked_about_and_none_that_is_ready_waits(asked):
    selector = connections.WindowsSelector()
    for number in range(1200):
        selector.register(number, selectors.EVENT_READ | selectors.EVENT_WRITE)
    found = {(key.fd, event) for key, event in selector.select(10)}
    assert found == {(7, selectors.EVENT_READ), (1100, selectors.EVENT_WRITE)}
    assert sorted(asked) == [(176, 176, 0), (512, 512, 0), (512, 512, 0)]


def test_kernels_get_ports_in_turn_but_none_that_is_taken(monkeypatch):
    first = ports.for_a_kernel()
    monkeypatch.setattr(ports, "PORTS", [first, *(ports.for_a_kernel() for _ in range(2))])
    with socket.create_server(("127.0.0.1", first)):
        assert {ports.for_a_kernel(), ports.for_a_kernel()} == set(ports.PORTS[1:])
        monkeypatch.setattr(ports, "PORTS", [first])
        with pytest.raises(OSError, match="No port"):
            ports.for_a_kernel()


@pytest.mark.slow
def test_on_windows_a_kernel_listens_where_the_system_sends_no_other(tmp_path):
    with cardkit_serve(tmp_path, notebooks=write_samples(tmp_path), setup=AS_ON_WINDOWS) as server:
        Visitor(server.url).open("index.ipynb").connect()
        (kernel,) = server.kernels()
        listening = [each for each in kernel.net_connections() if each.status == "LISTEN"]
    assert sum(each.laddr.port in ports.PORTS for each in listening) == 5


def kept_alive(server):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    connection.request("GET", "/voila/templates/cardkit/static/icon.svg")
    assert connection.getresponse().read()
    return closing(connection)


@pytest.mark.slow
@pytest.mark.parametrize(("forking", "pupils"), [(True, CLASS), (False, 2)])
def test_on_windows_a_class_fits_with_two_pages_each_and_then_the_room_is_full(
    forking, pupils, tmp_path
):
    connections.allow_files_for(CLASS)
    setup = AS_ON_WINDOWS + f"kernels.CAN_FORK &= {forking}"
    flags = ["--lan"] if pupils == CLASS else ["--lan", "--max-kernels", 2 * pupils]
    with (
        cardkit_serve(tmp_path, *flags, notebooks=write_samples(tmp_path), setup=setup) as server,
        ExitStack() as held,
        ThreadPoolExecutor(8) as pool,
    ):
        visitors = [Visitor(server.url, server.token) for _ in range(pupils)]
        tabs = list(pool.map(lambda each: each.open("index.ipynb").connect(), 2 * visitors))
        for _ in range(6 * pupils):
            held.enter_context(kept_alive(server))
        assert "The room is full" in Visitor(server.url, server.token).get("").text
        for tab in tabs:
            press(tab, "Count")
            assert presses(tab) == 1
        assert "Traceback" not in server.log.read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("setup", ["", AS_ON_WINDOWS], ids=["here", "windows"])
def test_idle_connections_give_way_to_pupils_and_never_pile_up(setup, tmp_path):
    connections.allow_files_for(CLASS)
    with (
        cardkit_serve(tmp_path, notebooks=write_samples(tmp_path), setup=setup) as server,
        ExitStack() as held,
    ):
        playing = Visitor(server.url).open("index.ipynb").connect()
        address = urlsplit(server.url)
        for _ in range(2000):
            held.enter_context(socket.create_connection((address.hostname, address.port)))
        for tab in [playing, Visitor(server.url).open("index.ipynb").connect()]:
            press(tab, "Count")
            assert presses(tab) == 1
        assert psutil.Process(server.process.pid).num_fds() < connections.MAX_CONNECTIONS + 200
        assert server.log.read_text("utf-8").splitlines()[2:] == []
