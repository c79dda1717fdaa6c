"""On a class server a visitor can play, and do nothing else."""

import json
import sys

import pytest
import websocket

from cardkit.app import door, kernel_api
from tests.app.samples import press, presses, write_samples
from tests.app.servers import cardkit_serve
from tests.app.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    write_samples(home)  # one folder above what is served
    with cardkit_serve(home, "--lan", notebooks=write_samples(home / "notebooks")) as server:
        yield server


@pytest.fixture
def pupil(server):
    return Visitor(server.url, server.token)


@pytest.fixture
def tab(pupil):
    tab = pupil.open("index.ipynb").connect()
    yield tab
    tab.leave()


def test_the_terminal_shows_the_join_link_and_a_qr_code(server):
    printed = server.log.read_text("utf-8")
    assert f"Pupils join at     {server.url}?token={server.token}" in printed
    assert printed.count("█") > 100


@pytest.mark.parametrize("path", ["", "voila/render/index.ipynb", "projector", "nowhere"])
@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=é"])
def test_a_stranger_is_asked_for_the_token_and_gets_no_kernel(server, path, query):
    response = Visitor(server.url).get(path + query)
    assert response.status_code == 403
    assert "Join the class" in response.text
    assert server.token not in response.text
    assert server.kernels() == []


def test_a_made_up_cookie_is_no_pass_and_the_open_page_keeps_the_token(server):
    stranger = Visitor(server.url)
    stranger.http.cookies[door.COOKIE] = "guess.name"
    assert stranger.get("").status_code == 403
    assert server.token not in stranger.get("check").text


def test_the_token_may_be_typed_as_shown_and_reaches_neither_page_nor_kernel(server):
    typed = door.in_groups(server.token).upper()
    tab = Visitor(server.url).open(f"index.ipynb?step=2&token={typed}")
    tab.leave()
    assert "class: 1 query: step=2\n" in tab.html
    assert server.token not in tab.html


def test_dropping_the_token_never_redirects_to_another_host(server, pupil):
    response = pupil.get(f"/other.test/?token={server.token}", allow_redirects=False)
    assert response.headers["Location"] == "/other.test/"


@pytest.mark.parametrize(
    "path",
    [
        "voila/tree",
        "voila/api/contents",
        "voila/files/private.png",
        "voila/files/index.ipynb",
        "voila/render/private.png",
        "voila/render/..%2Findex.ipynb",
        "voila/render/missing.ipynb",
        "voila/templates/cardkit/static/..%2Fconf.json",
        "voila/templates/cardkit/static/%2E%2E/conf.json",
        "voila/labextensions/{log}",
        "api/contents",
        "api/kernels",
        "api/kernelspecs",
        "api/terminals",
        "lab",
    ],
)
def test_no_files_and_no_lists(server, pupil, path):
    assert pupil.get(path.format(log=server.log)).status_code == 404


def test_a_pupil_cannot_reach_another_kernel_even_knowing_its_id(server, tab):
    for other, refusal in [(Visitor(server.url, server.token), 404), (Visitor(server.url), 403)]:
        assert other.status_of(tab.kernel_id) == refusal
        assert other.end(tab.kernel_id) == refusal
        with pytest.raises(websocket.WebSocketBadStatusException, match=str(refusal)):
            other.socket_to(tab.kernel_id)
    assert tab.visitor.status_of(tab.kernel_id) == 200


def test_another_site_cannot_use_a_pupils_cookie(tab):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        tab.visitor.socket_to(tab.kernel_id, origin="http://other.test")
    del tab.visitor.http.headers["X-XSRFToken"]
    assert tab.visitor.end(tab.kernel_id) == 403
    tab.visitor.http.headers["X-XSRFToken"] = tab.visitor.http.cookies["_xsrf"]


def test_only_widget_messages_reach_the_kernel(tab, tmp_path):
    proof = tmp_path / "code-ran"
    code = {"code": f"open({str(proof)!r}, 'w')", "silent": False}
    for channel in ("shell", "control"):
        tab.send("execute_request", code, channel)
        tab.send("inspect_request", {"code": "os", "cursor_pos": 2}, channel)
        tab.send("shutdown_request", {"restart": False}, channel)
    state = tab.widgets[tab.find("description", "Count")]
    new_widget = {"comm_id": "new", "target_name": "jupyter.widget", "data": {"state": state}}
    tab.send("comm_open", new_widget, metadata={"version": "2.1.0"})
    for nonsense in (b"", b"\xff" * 64, b"\x02" + bytes(40)):
        tab.socket.send_binary(nonsense)

    assert [kind for kind, _ in press(tab, "Count")] == ["comm_msg"]
    assert "No such comm" in str(tab.tell("new", {}))
    assert not proof.exists()


def test_the_older_text_protocol_is_guarded_too(tab):
    socket = tab.visitor.socket_to(tab.kernel_id, protocols=None)
    for kind in ("execute_request", "comm_info_request"):
        header = {"msg_id": kind, "msg_type": kind, "session": "", "version": "5.3"}
        content = {"code": "1", "silent": False}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        socket.send(json.dumps(message | {"channel": "shell"}))
    while (reply := json.loads(socket.recv()))["channel"] != "shell":
        pass
    assert reply["msg_type"] == "comm_info_reply"
    socket.close()


@pytest.mark.parametrize("message", ["", "[]", "null", '{"channel": 1}', "[" * 9999, b"\x01"])
def test_nonsense_is_not_allowed(message):
    assert not kernel_api.is_allowed(message)


def test_a_flood_closes_the_socket(tab):
    with pytest.raises((ConnectionError, websocket.WebSocketException)):
        for _ in range(kernel_api.BURST_MESSAGES + 1):
            tab.socket.send_binary(b"")
        while True:
            tab.socket.recv()


@pytest.mark.slow
def test_a_teachers_own_plot_is_shown(pupil):
    tab = pupil.open("plot.ipynb")
    tab.leave()
    assert tab.html.count("data:image/png") == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_a_greedy_kernel_is_bounded_and_the_others_still_answer(server, tab):
    greedy = Visitor(server.url, server.token).open("index.ipynb").connect()
    (error,) = [body for kind, body in press(greedy, "Hoard") if kind == "error"]
    assert "File" not in str(error)
    click = {"method": "custom", "content": {"event": "click"}}
    greedy.send("comm_msg", {"comm_id": greedy.find("description", "Spin"), "data": click})
    for _ in range(20):
        press(tab, "Count")
    assert presses(tab) == 20
    greedy.leave()
    assert len(server.kernels()) == 1
