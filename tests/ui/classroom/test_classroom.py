"""The teacher's view, and what it makes pupils' pages do."""

import csv
import io
import re

import pytest

from cardkit import lesson, pages
from cardkit.classroom import classes, export, pupils, tournament, votes
from cardkit.teaching import course
from cardkit.ui.lesson.overview import Home
from tests.classroom.seating import arrive, good_move
from tests.playing import inside, position
from tests.ui.meeting import enter, look, on_offer, opened
from tests.ui.pressing import press, sent, text, tick_until_still, type_in

pytestmark = pytest.mark.usefixtures("clock")

TABS = ("Pupils", "Work", "Vote", "Tournament", "Results", "Classes")
NASTY = "=<img src=x id=y>"


def every_tab(teacher, pupil):
    shown = ""
    for do, arg in [*(("tab", tab) for tab in TABS), ("tab", "Pupils"), ("pupil", pupil)]:
        press(teacher, do, arg)
        assert "ck-alert" not in sent(teacher)
        shown += sent(teacher)
    return shown


def test_without_the_key_the_page_shows_nothing_and_obeys_nothing(db):
    (ana,) = arrive(db, "Zebedee")
    page, before = opened(pages.Classroom, "Ben"), list(db._connection.iterdump())
    presses = [name[3:] for part in page._parts for name in dir(part) if name.startswith("do_")]
    for do in ["pause", "hide", "tab", *presses]:
        for arg in ("1", ana, "play.ipynb", "play"):
            press(page, do, arg)
            assert "Zebedee" not in sent(page)
    assert {"remove", "export", "send", "begin"} <= set(presses)
    assert list(db._connection.iterdump()) == before
    assert "This page is for your teacher." in text(page)


def test_a_pupil_who_taps_an_illegal_card_is_seen_and_so_is_their_step(db, teacher):
    page, number = course.place_of("dwala/ten")
    (ana,) = arrive(db, "Ana", page=f"{page.page}#step-{number}")
    step = opened(lambda: lesson.step("dwala/ten"), "Ana", page.page)
    press(step, "guess", 1)
    look(teacher)
    assert "Nobody seems stuck" in text(teacher)
    for _ in range(3):
        press(step, "move", "play 4C")
    look(teacher)
    assert "Stuck? 1 Ana 3 refused moves" in text(teacher)
    press(teacher, "pupil", ana)
    assert step._frame["html"] in teacher._frame["html"]


def test_names_stay_text_in_every_tab_and_in_the_csv(db, teacher):
    (id,) = arrive(db, NASTY)
    classes.rename(db, classes.current(db).id, NASTY)
    press(teacher, "hide", 0)
    press(teacher, "hide", 0)
    press(teacher, "begin")
    assert NASTY not in every_tab(teacher, id) + sent(opened(Home, NASTY))
    assert NASTY in text(teacher)
    press(teacher, "csv")
    (row,) = csv.DictReader(
        io.StringIO(teacher._frame["once"]["download"]["text"].lstrip("\ufeff"))
    )
    assert row["name"] == f"'{NASTY}"


def test_hidden_names_are_in_no_tab_and_stay_hidden_in_a_new_one(db, teacher):
    id, _ = arrive(db, "Zebedee", "Ana")
    press(teacher, "begin")
    assert "Zebedee" in every_tab(teacher, id)
    press(teacher, "hide", 1)
    fresh = pages.Classroom()
    assert "Zebedee" not in sent(fresh)
    other_tab = opened(lambda: fresh, "teacher", stored=teacher._browser.page.stored)
    assert "Zebedee" not in every_tab(teacher, id) + every_tab(other_tab, id)
    assert "Pupil 1" in text(other_tab)


def test_the_work_is_on_a_pupils_home_page_in_order(db, teacher):
    for name in ("rules", "practice", "no-such-page", "rules"):
        press(teacher, "add", name)
    press(teacher, "earlier", "practice")
    assert "Your work Practice The rules" in text(opened(Home, "Ana"))


def test_the_class_is_sent_only_to_a_page_of_the_app(db, teacher):
    for target in ("rules.ipynb", "https://elsewhere.test/", "javascript:x()"):
        press(teacher, "send", target)
    assert classes.current(db).sent_to == "rules.ipynb"


def test_a_press_meant_for_one_class_never_reaches_the_next(db, teacher):
    message = {"do": "delete", "arg": str(classes.current(db).id), "stamp": teacher._frame["stamp"]}
    classes.call_in(db, classes.add(db, "7B"))
    for _ in range(2):
        teacher._receive(teacher, message, [])
    assert list(classes.names(db).values()) == ["7B"]


def test_a_vote_is_secret_until_it_is_revealed_beside_the_advice(db, teacher):
    game = position("dwala", "4H 5H 10S", "7C KD", pile="3C")
    press(teacher, "tab", "Vote")
    type_in(teacher, {"source": "pasted", "position": game.code(), "question": NASTY})
    press(teacher, "put_up")
    arrive(db, "Ana", "Ben")
    voters = ana, ben, nameless = [opened(pages.Vote, name) for name in ("Ana", "Ben", "Cy")]
    for voter, move in zip([ana, *voters], ["5H", "4H", "4H", "10S"], strict=True):
        press(voter, "move", f"play {move}")
    press(nameless, "move", "play 7C")
    look(teacher, ben)
    assert "3 of 3 have chosen" in text(teacher)
    assert not re.search(f"Advice|KD|ck1-|{NASTY}", sent(ben) + sent(teacher).replace("ck1-", ""))
    vote = votes.of_class(db, classes.current(db).id)
    press(teacher, "reveal", vote.id)
    tick_until_still(teacher)
    press(ana, "move", "play 10S")
    look(ana)
    assert re.search(r"Play 4♥\S* You 2 \d+", text(ana))
    assert re.search(r"Play 10♠\S* 1 \d+", text(teacher))


def test_two_rounds_with_a_leaver_and_a_latecomer(db, teacher, clock):
    arrive(db, "Ana", "Ben")
    type_in(teacher, {"game": "kowah", "players": 2})
    press(teacher, "tab", "Tournament")
    press(teacher, "begin")
    ana, late = opened(pages.Tournament, "Ana"), opened(pages.Tournament, "Cy")
    arrive(db, "Cy")
    look(late)
    assert "you will have a seat in the next" in text(late)
    while tournament.unfinished(db, classes.current(db).id):  # Ben never comes to the table
        clock.now += 2
        look(ana)
        if ana._frame["tab"]:
            press(ana, "move", good_move(ana._match))
    arrive(db, "Ana", "Cy")
    look(teacher)
    assert "Every table has finished." in text(teacher)
    press(teacher, "next_round", 1)
    clock.now += 2
    look(ana, late)
    assert sorted(late._match.game.names) == sorted(ana._match.game.names) == ["Ana", "Cy"]
    assert not on_offer(ana) & {"ask", "free"}
    press(teacher, "end")
    look(late)
    assert re.search(r"The tournament is over You have \d points?: place \d of 3", text(late))
    assert len(pupils.of_class(db, classes.current(db).id)) == 3


def test_a_vote_stays_one_vote_when_its_device_gives_a_name(db):
    now, game = classes.current(db).id, position("dwala", "4H 10S", "7C")
    votes.put_up(db, now, inside(game), "Which?")
    press(page := opened(pages.Vote, "Ana"), "move", "play 4H")
    arrive(db, "Ana")
    press(page, "move", "play 10S")
    assert list(votes.ballots(db, votes.of_class(db, now)).values()) == ["play 10S"]
    votes.take_down(db, now)
    assert classes.current(db).sent_to == ""


def test_adding_a_class_leaves_this_one_in_the_room(db, teacher):
    enter(teacher, "new_class", "class new", "7B")
    assert (classes.current(db).name, len(classes.names(db))) == ("My class", 2)


def test_a_rename_reaches_the_round_and_a_merge_keeps_the_pupil_in_their_own_seat(db, teacher):
    twin, ana = arrive(db, "Rude", "Ana")
    type_in(teacher, {"players": 2})
    press(teacher, "begin")
    seat = (page := opened(pages.Tournament, "Ana"))._match.seat
    press(teacher, "pupil", twin)
    enter(teacher, "rename", "pupil name", "Annie")
    look(page)
    assert ("Rude" in sent(page), "Annie" in text(page)) == (False, True)
    press(teacher, "merge", f"{twin} {ana}")
    assert opened(pages.Tournament, "Rude")._match.seat == seat


def test_an_export_that_is_pasted_among_codes_is_sent_to_import(db, teacher):
    arrive(db, "Ana")
    exported = export.as_json(db, classes.current(db))
    classes.call_in(db, classes.add(db, "7B"))
    look(teacher)
    enter(teacher, "codes", "codes", f"Here it is: {exported}")
    assert "use Import" in text(teacher) and not pupils.of_class(db, classes.current(db).id)


def test_delete_offers_the_export_first(db, teacher):
    arrive(db, "Ana")
    for do, arg in [
        ("tab", "Classes"),
        ("doubt", f"delete {classes.current(db).id}"),
        ("export", ""),
    ]:
        press(teacher, do, arg)
    assert teacher._frame["once"]["download"]["name"] == "class-My-class.json"
    assert re.search("Export it first .* Yes, delete", text(teacher))


def test_a_reveal_outlasts_a_reload_and_a_closed_vote_leads_back(db, teacher):
    votes.put_up(db, now := classes.current(db).id, inside(position("dwala", "4H 10S", "7C")), "?")
    ana = opened(pages.Vote, "Ana", wayBack="dwala-1.ipynb#step-3")
    press(teacher, "reveal", (vote := votes.of_class(db, now)).id)
    tick_until_still(reloaded := opened(pages.Classroom, "teacher"))
    look(ana)
    assert "Advice" in text(ana) and "How the class voted" in text(opened(Home, "Ana"))
    press(reloaded, "take_down", vote.id)
    look(ana)
    assert 'href="dwala-1.ipynb#step-3">Back to what you were doing' in sent(ana)
    assert "Back to" not in text(opened(pages.Vote, "Ben", wayBack="//elsewhere.test/a.html"))


def test_the_teacher_is_shown_the_mistakes_in_her_own_folder(teacher, tmp_path, monkeypatch):
    (tmp_path / "typo.toml").write_text('task = "Win', "utf-8")
    monkeypatch.setenv("CARDKIT_FOLDER", str(tmp_path))
    assert re.search(r"has a mistake in it .*typo\.toml", text(opened(pages.Classroom, "teacher")))
