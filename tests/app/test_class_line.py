"""The teacher's key, and the line from a pupil's page, on a real class server."""

import json

import pytest
import websocket

from cardkit.app import class_line, door
from cardkit.classroom import classes, pupils, watching
from cardkit.classroom.database import Database
from cardkit.teaching.progress import Record
from tests.app.servers import cardkit_serve, wait_for
from tests.app.visitor import Visitor
from tests.classroom.seating import arrive, device, secret


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with cardkit_serve(tmp_path_factory.mktemp("class"), "--lan") as server:
        yield server


@pytest.fixture
def kept(server):
    yield (db := Database(server.class_file))
    db.close()


def class_page(visitor, query="", **options):
    page = visitor.get(f"voila/render/class.ipynb{query}", **options).text
    return "the notice" if "This page is for your teacher" in page else "the class"


def test_the_key_opens_the_class_and_the_token_does_not(server):
    visitor = Visitor(server.url, server.token)
    assert "not the teacher" in visitor.teach(server.token).text
    visitor.http.cookies[door.TEACHERS_COOKIE] = server.token
    claims = {"headers": {"CARDKIT_TEACHER": "1", "Cardkit-Teacher": "1"}}
    assert class_page(visitor, f"?CARDKIT_TEACHER=1&key={server.key}", **claims) == "the notice"
    teacher = Visitor(server.url)
    teacher.teach(f" {door.in_groups(server.key).upper()}\n")
    assert class_page(teacher) == "the class"


def test_neither_the_terminal_nor_the_projector_shows_the_key(server):
    (teacher := Visitor(server.url)).teach(server.key)
    for path in ("projector", "teach", "voila/render/class.ipynb"):
        response = teacher.get(path)
        assert response.ok
        assert server.key not in response.text + response.url + server.log.read_text("utf-8")


def test_a_line_brings_progress_in_and_takes_orders_out_but_gives_none(server, kept):
    (ana,), now = arrive(kept, "Ana"), classes.current(kept).id
    line = Visitor(server.url, server.token).line()
    entry = json.dumps({"version": 1, "done": True, "hints": 1, "fails": 0})
    report = {"device": secret("Ana"), "page": "dwala-3.ipynb#step-2", "idle": 0}
    orders = {"paused": True, "sentTo": "play.ipynb", "do": "pause"}
    line.send(json.dumps(report | orders | {"number": 7, "entries": {"progress:dwala/ten": entry}}))
    told = json.loads(line.recv())
    assert told.items() >= {"paused": False, "sentTo": "", "answers": 7}.items()
    assert told["changes"]["person"] == "Ana"
    wait_for(lambda: pupils.of_class(kept, now)[ana].result.progress, "their progress")
    assert pupils.of_class(kept, now)[ana].result.progress == {"dwala/ten": Record(True, 1)}
    assert watching.whereabouts(kept, now)[ana][:3] == ("dwala-3", "#step-2", True)
    classes.pause(kept, now, True)
    wait_for(lambda: json.loads(line.recv())["paused"], "the pause")
    classes.pause(kept, now, False)
    line.close()


@pytest.mark.parametrize(
    "message", ["[]", "{", "[" * 9999, " " * class_line.LONGEST_REPORT + "{}"], ids=len
)
def test_nonsense_closes_the_line(server, message):
    line = Visitor(server.url, server.token).line()
    line.send(message)
    assert line.recv() == ""


def test_a_line_needs_the_token_and_one_visitor_gets_only_so_many(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Visitor(server.url).line()
    visitor = Visitor(server.url, server.token)
    lines = [visitor.line() for _ in range(class_line.MOST_LINES_EACH)]
    with pytest.raises(websocket.WebSocketBadStatusException, match="503"):
        visitor.line()
    for line in lines:
        line.close()


def test_a_phone_that_changes_hands_is_counted_once(server, kept):
    visitor, now = Visitor(server.url, server.token), classes.current(kept).id
    for name in ("First", "Second"):
        (line := visitor.line()).send(json.dumps({"device": secret(name), "page": "", "idle": 0}))
        wait_for(lambda name=name: device(name) in watching.devices_here(kept, now), "its report")
        line.close()
    assert device("First") not in watching.devices_here(kept, now)


def test_a_latecomer_is_sent_after_the_others_only_once_they_have_a_name(server, kept):
    classes.send(kept, now := classes.current(kept).id, "play.ipynb")
    line = Visitor(server.url, server.token).line()
    line.send(json.dumps({"device": secret("Late")}))
    assert json.loads(line.recv())["sentTo"] == ""
    arrive(kept, "Late")
    assert json.loads(line.recv())["sentTo"] == "play.ipynb"
    classes.stop_sending(kept, now, "play.ipynb")
    line.close()
