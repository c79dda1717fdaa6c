"""A class in which everybody has a language of their own, and the teacher's tools."""

import json
import pickle
import re
from urllib.parse import unquote

import pytest

import cardkit
from cardkit import CardkitError, pages
from cardkit.analysis.leagues.schedule import Fixture, schedule
from cardkit.analysis.leagues.umpire import Umpire
from cardkit.authoring.register import kit_for
from cardkit.classroom import classes, database, export, pupils, tally, tournament, votes
from cardkit.classroom.names import tidy_name
from cardkit.languages.choosing import available, names
from cardkit.teaching.progress import Record
from cardkit.teaching.results import Count, Result
from cardkit.teaching.worksheets import worksheet
from cardkit.text.language import ENGLISH, speaking
from cardkit.text.wording import BOT_NAMES
from cardkit.ui.classroom import asking, voting
from tests import pseudo as made_up
from tests.classroom.seating import arrive, good_move, table_of
from tests.playing import position
from tests.ui.meeting import enter, look, opened
from tests.ui.pressing import press, text, tick_until_still, type_in

pytestmark = pytest.mark.usefixtures("clock")

WORK = {
    "dwala/ten": Record(True, 1, 2),
    "dwala/check": Record(True, 0, 1),
    "kowah/check": Record(False, 0, 1),
}
CODES = [
    Result("Ana", 1, WORK, {"dwala": Count(2000, 1200)}).code(),
    Result("Citra", 1, WORK, {"dwala": Count(2000, 1200)}).code(),
    Result("Ben", 1, {}, {}).code(),
]
_NAMES = "|".join([*BOT_NAMES[1:], *names().values(), "Dwala", "Kowah", "[DK][0-9]+"])


def no_english(*panels):
    for panel in panels:
        html = panel._frame["html"] + panel._frame["once"].get("say", "")
        html = re.sub(rf"\b({_NAMES}|[B-Z]{{4}})\b", "", html)  # the last is a table's code
        assert made_up.english_in_html(html) == []
        assert "ck-alert" not in html  # a mishap would have no English either


def in_indonesian():
    return speaking(available()["id"])


def at(code, name):
    return opened(pages.Friends, name, f"friends.ipynb?table={code}")


@pytest.fixture
def open_teacher(db, monkeypatch):
    monkeypatch.setattr("cardkit.ui.classroom.page.is_the_teachers", lambda: True)
    return lambda: opened(pages.Classroom, "teacher")


def holds_only_english(db):
    """JSON has the made-up language's letters as escapes."""
    return not re.search(r"[א-ת\u2068]|\\u05|\\u2068", "\n".join(db._connection.iterdump()))


def test_two_people_at_one_table_read_the_same_move_each_in_their_own_language(db):
    code = table_of(db, position("dwala", "4H 10S 6H", "7C 8C 9C", pile="3C"), "Ana", "Ben")
    ben = at(code, "Ben")
    with in_indonesian():
        press(ana := at(code, "Ana"), "move", "play 4H")
    look(ben)
    assert "Kamu memainkan 4♥" in text(ana)
    assert "Ana plays 4♥" in text(ben)
    press(ben, "move", "play 7C")
    with in_indonesian():
        look(ana)
    assert "Ben memainkan 7♣" in text(ana)
    assert "You play 7♣" in text(ben)


def test_the_way_to_a_table_has_no_english(db, pseudo):
    no_english(host := opened(pages.Friends, "Ana"))
    enter(host, "open", "name", "Ana")
    no_english(host, friend := at(host._match.code, "Ben"))
    enter(friend, "sit", "name", "Ben")
    no_english(friend, opened(pages.Friends, "Ben"))
    press(host, "free", "1 Ben")
    look(friend)
    no_english(friend)
    press(host, "begin")
    press(host, "drawer", "players")
    look(friend)
    no_english(host, friend)
    assert holds_only_english(db)


def test_a_shared_table_has_no_english(db, clock, pseudo):
    code = table_of(db, position("dwala", "4H 5H", "7C 8C 9C"), "Ana", "Ben", hints=True)
    everyone = ana, ben, _ = [at(code, name) for name in ("Ana", "Ben", "Citra")]

    def then(panel, do, arg=""):
        press(panel, do, arg)
        look(*everyone)
        no_english(*everyone)

    then(ana, "more")
    then(ana, "move", "play 4H")
    for answer in ("no", "yes"):
        then(ana, "ask", "undo")
        then(ben, "answer", f"{answer} {ben._match.position} 0")
    clock.now += 100
    then(ben, "more")
    then(ben, "stand_in", 0)
    then(ana, "back")
    while (seat := ana._match.to_act) is not None:
        then(everyone[seat], "move", good_move(everyone[seat]._match))
    then(ana, "ask", "rematch")
    assert holds_only_english(db)


def test_every_tab_of_the_teachers_view_has_no_english(db, open_teacher, clock, pseudo):
    no_english(teacher := open_teacher())
    enter(teacher, "codes", "codes", " ".join([*CODES, "ckr1-a-00000000"]))
    enter(teacher, "new_class", "class new", "7")
    enter(teacher, "name_class", "class name", classes.current(db).name)
    (ana,) = arrive(db, "Ana", page="vote.ipynb")
    arrive(db, "Ben", page="dwala-1.ipynb#step-1")
    db.run("UPDATE devices SET touched = touched - 200")
    presses = [("add", "dwala-1"), ("add", "play"), ("send", "dwala-1.ipynb#step-2")]
    presses += [("tab", tab) for tab in teacher._tabs] + [("doubt", "delete 1")]
    presses += [("tab", "Pupils"), ("pupil", ana), ("doubt", f"remove {ana}")]
    for do, arg in [*presses, ("hide", 1), ("pause", 1)]:
        press(teacher, do, arg)
        no_english(teacher)
    assert holds_only_english(db)


def test_a_vote_put_up_in_one_language_is_read_in_each(db, open_teacher, monkeypatch):
    monkeypatch.setattr(asking, "_REDEALS", 10)
    with speaking(made_up.language()):
        no_english(ana := opened(pages.Vote, "Ana"))
        press(teacher := open_teacher(), "tab", "Vote")
        usual = re.search('name="question" value="(.*?)"', teacher._frame["html"])[1]
        step, (_, game) = next(iter(asking._from_lessons().items()))
        positions = [each.code() for _, each in asking._from_lessons().values()]
        type_in(teacher, {"source": step, "question": usual})
        press(teacher, "put_up")
        look(ana)
        press(ana, "move", game.legal[0])
        no_english(teacher, ana)
        press(teacher, "reveal", 1)
        tick_until_still(teacher)
        look(ana)
        no_english(teacher, ana)
    vote, ben = votes.of_class(db, 1), opened(pages.Vote, "Ben")
    assert holds_only_english(db)
    assert positions == [each.code() for _, each in asking._from_lessons().values()]
    assert text(ben).startswith("What would you do here? Move Votes Advice")
    game = voting.position(vote.position)
    assert voting._verdict(tally.tallies(db, vote, game), game)[:12] in text(ben)


def test_a_tournament_begun_in_one_language_is_played_in_each(db, open_teacher):
    arrive(db, "Ana", "Ben")
    with speaking(made_up.language()):
        no_english(late := opened(pages.Tournament, "Citra"))
        press(teacher := open_teacher(), "tab", "Tournament")
        press(teacher, "begin")
        look(late)
        no_english(teacher, late, ana := opened(pages.Tournament, "Ana"))
        arrive(db, "Citra")
        look(late)
        press(teacher, "doubt", "end ")
        no_english(teacher, late)
    assert "Round 1" in text(opened(pages.Tournament, "Ben"))
    with speaking(made_up.language()):
        press(teacher, "end")
        look(ana, late)
        no_english(teacher, ana, late)
    assert tournament.of_class(db, 1).is_over
    assert holds_only_english(db)


def test_exports_are_the_same_in_every_language(db, open_teacher):
    def downloads():
        teacher, results = open_teacher(), opened(pages.ClassResults, "teacher")
        enter(results, "read", "codes", " ".join(CODES))
        for panel, do in [(teacher, "csv"), (teacher, "export"), (results, "download")]:
            press(panel, do)
            yield panel._frame["once"]["download"]

    with speaking(made_up.language()):
        pupils.take_codes(db, classes.current(db).id, [Result("Ana", 1, WORK, {})])
        translated = list(downloads())
    assert translated == list(downloads())
    assert json.loads(export.as_json(db, classes.current(db)))["class"] == "My class"


def test_the_teachers_other_pages_have_no_english(pseudo):
    enter(results := opened(pages.ClassResults, "Ana"), "read", "codes", " ".join(CODES))
    press(hand_in := opened(pages.HandIn, "Ana"), "deal", "dwala 10")
    enter(hand_in, "name", "name", "Ana")
    no_english(results, hand_in, links := opened(pages.LinkMaker, "Ana"))
    for number in ("1", "", "?"):
        type_in(links, {"target": "deal", "number": number})
        no_english(links)


@pytest.mark.parametrize("target", ["step", "deal"])
def test_a_link_names_a_language_only_when_the_teacher_chooses_one(target):
    def link(**fields):
        type_in(maker := opened(pages.LinkMaker, "Ana"), {"target": target, **fields})
        return re.search('value="(http.*?)"', maker._frame["html"])[1].replace("&amp;", "&")

    usual = link()
    assert "lang=" not in usual + link(language="xx")
    assert re.subn("[?&]lang=id(?=#step-1$|$)", "", link(language="id")) == (usual, 1)
    assert "lang=id" in unquote(link(language="id", repository="owner/name"))
    with in_indonesian():
        assert link() == usual


@pytest.mark.parametrize("game", ["dwala", "kowah"])
def test_printouts_are_translated_and_a_number_gives_the_same_sheet(game):
    def sheet():
        questions = worksheet(kit := kit_for(game), kit.house_rules, 3)
        return [(each.game.code(), each.move, each.allowed, each.rule) for each in questions]

    with speaking(made_up.language()):
        translated, printouts = sheet(), opened(pages.Printouts, "Ana")
        for kind in ("rules", "worksheet"):
            type_in(printouts, {"game": game, "kind": kind, "number": 3})
            no_english(printouts)
        press(printouts, "download")
    assert f'lang="{made_up.CODE}" dir="rtl">' in printouts._frame["once"]["download"]["text"]
    assert translated == sheet()
    type_in(printouts, {})
    assert "worksheet 3: answers" in text(printouts)


def cheat(view, rng):
    return "play AS AS AS AS AS"


def test_a_league_is_shown_in_the_language_and_its_data_is_not():
    bots = {"Ana": "basic", "Ben": "random", "Citra": cheat}
    english = cardkit.league("dwala", bots, games=2)
    with speaking(made_up.language()):
        league = cardkit.league("dwala", bots, games=2)
        data = league.rows(), league.csv(), league.games()
        played = Umpire(schedule("dwala", bots, 2, 1, None, 1)).play(Fixture(0, 2, 0))
        sent = str(pickle.loads(pickle.dumps(played)).faults[0].text)
        left = set(made_up.english_in(f"{league} {english} {sent}"))
    assert data == (english.rows(), english.csv(), english.games())
    assert left - {"Dwala"} == {"cheat", "return", "play", "test", "classroom", "py"}


def test_the_servers_trouble_with_the_class_file_is_worded_for_each_viewer(monkeypatch, pseudo):
    with speaking(ENGLISH):
        monkeypatch.setenv(database.PROBLEM, str(database.Unavailable("it is damaged")))
    no_english(page := opened(pages.Friends, "Ana"))
    assert "ck-refusal" in page._frame["html"]


@pytest.mark.parametrize("name", ["you", "kamu"])
def test_nobody_may_be_called_you(indonesian, name):
    with pytest.raises(CardkitError, match=f"“{name.title()}”"):
        tidy_name(name)
