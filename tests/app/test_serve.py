"""`cardkit serve` on one computer."""

import json
import os
import re
import signal
import sys
from uuid import uuid4

import psutil
import pytest
import websocket

from tests.app.samples import press, presses, write_samples
from tests.app.servers import cardkit_serve, wait_for
from tests.app.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("serve")
    decoy = home / "data/kernels/python3/kernel.json"
    decoy.parent.mkdir(parents=True)
    decoy.write_text(
        json.dumps({"argv": ["false"], "display_name": "", "language": "python"}), "utf-8"
    )
    with cardkit_serve(home, notebooks=write_samples(home / "notebooks")) as server:
        yield server


@pytest.fixture
def visitor(server):
    return Visitor(server.url)


def test_the_root_leads_to_the_home_page_and_keeps_the_query(visitor):
    response = visitor.get("?step=2", allow_redirects=False)
    assert response.headers["Location"] == "/voila/render/index.ipynb?step=2"


def test_a_page_runs_on_this_python_and_its_kernel_ends_with_it(server, visitor):
    tab = visitor.open("index.ipynb").connect()
    assert f"{sys.executable} class: None" in tab.html
    assert "import ipywidgets" not in tab.html
    press(tab, "Count")
    assert presses(tab) == 1
    assert len(server.kernels()) == 1
    tab.leave()
    assert server.kernels() == []


def test_prose_comes_before_cells_finish_and_leaving_early_leaks_nothing(server, visitor):
    with visitor.get("voila/render/waiting.ipynb", stream=True) as response:
        assert any(b"Prose after a slow cell" in line for line in response.iter_lines(1))
    wait_for(server.kernels, "the kernel to start")
    visitor.get("check")  # by the time this is answered, the server has seen us leave
    (server.log.parent / "notebooks/go").touch()
    wait_for(lambda: not server.kernels(), "the kernel to end")


def test_a_failing_cell_is_explained_in_the_log_and_not_on_the_page(server, visitor):
    tab = visitor.open("broken.ipynb")
    tab.leave()
    assert "Something went wrong" in tab.html
    assert "secret_name" not in tab.html
    assert "ZeroDivisionError" in server.log.read_text("utf-8")


def test_scripts_are_compressed_and_cached(visitor):
    tab = visitor.open("index.ipynb")
    tab.leave()
    addresses = re.findall(r'(?:src=|href=|finish\()"/([^"]+)"', tab.html)
    assert len(addresses) >= 4
    for address in addresses:
        headers = visitor.get(address).headers
        assert (headers["Content-Encoding"], "immutable" in headers["Cache-Control"]) == (
            "gzip",
            True,
        )


def test_without_a_token_only_local_names_are_answered(visitor):
    assert visitor.get("", headers={"Host": "rebound.test"}).status_code == 403
    assert visitor.get("projector").status_code == 404


def test_a_page_left_open_across_a_restart_retries_without_a_word_in_the_terminal(server, visitor):
    before, gone = server.log.read_text("utf-8"), str(uuid4())
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        visitor.socket_to(gone)
    assert visitor.status_of(gone) == visitor.end(gone) == 404
    assert server.log.read_text("utf-8") == before


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups to signal")
@pytest.mark.parametrize("forking", [True, False])
def test_ctrl_c_ends_everything_quietly(forking, tmp_path):
    setup = f"from cardkit.app import kernels; kernels.CAN_FORK &= {forking}"
    with cardkit_serve(tmp_path, notebooks=write_samples(tmp_path), setup=setup) as server:
        tab = Visitor(server.url).open("index.ipynb").connect()
        press(tab, "Count")
        assert presses(tab) == 1
        family = server.descendants()
        os.killpg(server.process.pid, signal.SIGINT)  # as a terminal does
        assert server.process.wait(30) == 0
    wait_for(lambda: not any(map(is_alive, family)), "every process to end")
    assert server.log.read_text("utf-8").splitlines()[1:] == ["Press Ctrl-C to stop."]


@pytest.mark.slow
def test_kernels_do_not_outlive_a_server_that_is_killed(tmp_path):
    with cardkit_serve(tmp_path, notebooks=write_samples(tmp_path)) as server:
        Visitor(server.url).open("index.ipynb")
        assert server.kernels()
        family = server.descendants()
        server.process.kill()
    wait_for(lambda: not any(map(is_alive, family)), "every process to end")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
