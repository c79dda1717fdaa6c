"""A shared table, page by page."""

import json
import re
from random import Random

import pytest

import cardkit
from cardkit import pages
from cardkit.authoring.register import MORE, kit_for
from cardkit.classroom import database, tables
from cardkit.classroom.shared_match import AWAY_SECONDS
from cardkit.formats.scenario import write_scenario
from cardkit.play.knowledge import Knowledge
from cardkit.ui.lesson.overview import Home
from tests.classroom.seating import device, good_move, table_of
from tests.own_games.go_fish import GoFish
from tests.playing import CLASSES, inside, play_on, position
from tests.ui.meeting import enter, look, on_offer, opened
from tests.ui.pressing import press, sent, text, tick_until_still, type_in

pytestmark = pytest.mark.usefixtures("clock")

DRAWERS = ("hint", "rules", "players", "log", "memory", "odds", "share", "timeline", "new")
NASTY = "<img src=x onload=y>"


def at(code, *names):
    return [opened(pages.Friends, name, f"friends.ipynb?table={code}") for name in names]


def host_a_table(fields=(), name="Ana"):
    type_in(host := opened(pages.Friends, "Ana"), dict(fields))
    enter(host, "open", "name", name)
    return host, host._match.code


@pytest.fixture
def code(db):
    return table_of(db, position("dwala", "4H 5H 6H", "7C 8C 9C"), "Ana", "Ben")


@pytest.mark.parametrize("game", ["dwala", "kowah", "go-fish", "goofspiel"])
def test_any_registered_game_is_played_to_its_end_and_dealt_again(db, clock, registered, game):
    registered(GoFish)
    host, code = host_a_table({"game": game, "players": 3})
    friend, onlooker = at(code, "Ben", "Cy")
    enter(friend, "sit", "name", "Ben")
    press(host, "begin")
    everyone = host, friend, onlooker
    while look(*everyone) or host._match.to_act is not None:
        if host._match.bot_to_act:
            clock.now += 2
        elif host._match.position == friend._match.position:
            movers = [everyone[seat] for seat in host._match.awaited if seat < 2]
            assert [each for each in everyone if each._frame["tab"]] == movers
            press(mover := movers[-1], "move", good_move(mover._match))
    press(friend, "review", 1)
    assert "<h2>Review</h2>" in sent(friend)
    press(host, "ask", "next")
    look(friend)
    assert "Waiting for Ben." in text(friend)
    press(friend, "ask", "next")
    look(onlooker)
    assert "deal 2" in text(onlooker)


def all_that_is_sent(panel):
    frames = []
    panel.observe(lambda change: frames.append(change.new | {"panel": ""}), "_frame")
    for drawer in DRAWERS:
        press(panel, "drawer", drawer)
        tick_until_still(panel)
    for do in ("more", "download", "review", "numbers"):
        press(panel, do, 0)
    return json.dumps([frames, repr(panel)]).replace(panel._match.code, "")


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize(("viewer", "seat"), [("Ana", 0), ("Ben", 1), ("Onlooker", None)])
def test_a_browser_gets_the_same_when_only_hidden_cards_and_the_secret_differ(
    db, monkeypatch, name, viewer, seat
):
    monkeypatch.setattr("cardkit.ui.friends.seats.qr_code", str)  # which spells the table's code
    monkeypatch.setattr("cardkit.analysis.job.perf_counter", lambda: 0)  # or slices would differ
    game = CLASSES[name](3, seed=4)
    game = inside(play_on(game, until=lambda game: len(game.moves) > 9 and game.turn == 0))
    received, starts = set(), set()
    for seed in (1, 2):
        state = Knowledge.of(game.kit).redeal(game.view(seat or 0), Random(seed))
        if seat is None:  # so that even the first seat's hand differs
            state = Knowledge.of(game.kit).redeal(game.view(seed), Random(seed))
        setting = game.setting._replace(dealt=False, seed=seed)
        world = cardkit.from_position(write_scenario(game.kit, setting, state))
        code = table_of(db, world, "Ana", "Ben", "", hints=True)
        panel, _, _ = at(code, viewer, "Ana", "Ben")
        look(panel)
        received.add(all_that_is_sent(panel))
        starts.add(str(tables.load(db, code)[1].start["seats"]))
    assert (len(starts), len(received)) == (2, 1)


def test_what_holds_the_whole_deal_waits_until_it_is_over(db):
    host, _ = host_a_table()
    press(host, "begin")
    seed = str(host._match.game.setting.seed)
    assert not re.search(f"ck\\d-|download|what-if|{seed}", all_that_is_sent(host))
    host._match.play_out()
    look(host)
    assert re.search(r"ck\d-", all_that_is_sent(host))


@pytest.mark.parametrize("hints", [True, False])
def test_hints_are_the_hosts_choice(db, hints):
    (ana,) = at(table_of(db, position("dwala", "4H 5H", "7C"), "Ana", "", hints=hints), "Ana")
    for drawer in ("odds", "hint"):
        press(ana, "drawer", drawer)
        assert ("ck-drawer" in sent(ana)) == hints


def test_a_message_sent_directly_moves_for_nobody_else(db, code):
    _, ben, onlooker = at(code, "Ana", "Ben", "Cy")
    before = tables.load(db, code)
    for panel in (ben, onlooker):
        for do, arg in [("move", "play 4H"), ("run", ""), ("stand_in", 0), ("free", "0 Ana")]:
            press(panel, do, arg)
        for do in ("undo", "skip", "seek", "redeal", "next_deal", "begin", "ask"):
            press(panel, do, "rematch")
    assert tables.load(db, code) == before
    assert device("Ana") not in sent(ben)


def test_a_double_tap_and_a_second_tab_make_one_move(db):
    code = table_of(db, position("dwala", "10H 10S 5H", "7C 8C"), "Ana", "Ben")
    for tab in at(code, "Ana", "Ana"):
        message = {"do": "move", "stamp": tab._frame["stamp"]}
        for arg in ("play 10H", "play 10S"):
            tab._receive(tab, message | {"arg": arg}, [])
    assert tables.load(db, code)[1].moves == ["play 10H"]


def test_the_table_shows_who_is_away_and_offers_a_bot(db, code, clock):
    _, ben = at(code, "Ana", "Ben")
    assert "stand_in" not in on_offer(ben)
    clock.now += AWAY_SECONDS + 1
    look(ben)
    assert "Let a bot play for Ana" in text(ben)
    press(ben, "stand_in", 0)
    look(ben)
    (ana,) = at(code, "Ana")
    assert (len(ana._match.game.steps), ana._match.bots) == (1, {})


def test_names_stay_text(db):
    host, code = host_a_table(name=NASTY)
    (friend,) = at(code, "Ben")
    shown = sent(friend) + sent(opened(pages.Friends, "Ana"))
    press(host, "begin")
    for drawer in ("log", "players"):
        press(friend, "drawer", drawer)
        shown += friend._frame["html"]
    assert NASTY not in shown
    assert NASTY in text(friend)


def test_a_wrong_code_says_so_and_a_closed_table_leads_back_to_the_door(db, code):
    assert "No table has the code" in text(at("BBBB", "Ana")[0])
    (ana,) = at(code, "Ana")
    tables.close(db, code)
    look(ana)
    assert "That table has closed." in text(ana)
    assert "open" in on_offer(ana)


def test_where_pages_cannot_meet_one_device_is_offered():
    assert "Play on one device" in text(opened(pages.Friends, "Ana"))


def test_with_a_damaged_class_file_solo_play_and_lessons_go_on(monkeypatch):
    monkeypatch.setenv(database.PROBLEM, "It is damaged.")
    monkeypatch.setenv("CARDKIT_CLASS", "1")
    assert "It is damaged." in text(opened(pages.Friends, "Ana"))
    home = opened(Home, "Ana")
    assert "It is damaged." in text(home)
    assert "Learn Dwala" in text(home)
    step = opened(lambda: cardkit.lesson.step("dwala/last-card"), "Ana")
    press(step, "move", step._exercise.solution[0])
    assert "ck-alert" not in sent(step)
    assert '"done": true' in sent(step).replace("\\", "")


def test_a_typed_code_of_no_table_is_answered(db):
    enter(door := opened(pages.Friends, "Ana"), "find", "code", "zzzz")
    assert 'No table has the code "ZZZZ"' in text(door)


def test_one_whom_the_host_removes_is_told(db):
    host, code = host_a_table()
    (friend,) = at(code, "Ben")
    enter(friend, "sit", "name", "Ben")
    look(host)
    press(host, "free", "1 Ben")
    look(friend)
    assert "The host has freed your seat." in text(friend)


def test_the_asker_hears_how_an_undo_fared(code):
    ana, ben = at(code, "Ana", "Ben")
    press(ana, "move", "play 4H")
    press(ana, "ask", "undo")
    assert "You asked to undo. Waiting for Ben." in text(ana)
    look(ben)
    press(ben, "move", "play 7C")
    look(ana)
    assert "Ben said no to Undo." in text(ana)
    press(ben, "ask", "undo")
    look(ana)
    press(ana, "answer", f"yes {ana._match.position} 1")
    assert "Ben’s last move was taken back." in text(ana)


def test_a_newcomer_does_not_inherit_a_result_and_a_rematch_costs_nobody_their_vote(db):
    code = table_of(db, position("dwala", "4H", "7C 8C"), "Ana", "")
    ana, cy = at(code, "Ana", "Cy")
    press(ana, "move", "play 4H")
    look(cy)
    enter(cy, "sit", "name", "Cy")
    assert "Tiger is the Dwala King" in text(cy)
    assert "You play from the next deal." in text(cy)
    assert "review" not in on_offer(cy)
    press(ana, "ask", "next")
    press(cy, "ask", "rematch")
    assert (cy._match.record.deal, cy._board.side.viewer) == (2, 1)


def test_all_choose_at_once_in_any_order_and_nobody_is_disturbed(db, clock):
    code = table_of(db, cardkit.Hearts(seed=1), "Ana", "", "Ben", "Cy")
    ana, ben, cy = everyone = at(code, "Ana", "Ben", "Cy")
    passes = {each: each._match.on_table.legal[0] for each in everyone}
    press(ana, "pick", f"hand {passes[ana].cards[0]} 0")
    stamp = ana._frame["stamp"]
    press(cy, "move", cy._match.on_table.legal[1])
    press(cy, "choose_again")
    press(cy, "move", passes[cy])
    clock.now += 2
    look(cy, ana, ben)
    assert "Waiting for Ana, Ben." in text(cy)
    assert (ana._frame["stamp"], len(ana._board.side.picked)) == (stamp, 1)
    assert sent(ana).count("has chosen") == 2
    press(ben, "move", passes[ben])
    press(ana, "move", passes[ana])
    look(*everyone)
    moves = cy._match.game.moves
    assert [moves[0], *moves[2:4]] == list(passes.values())


@pytest.mark.parametrize("name", MORE)
def test_no_byte_tells_of_a_hidden_card_or_a_sealed_choice_in_the_five_games(db, monkeypatch, name):
    monkeypatch.setattr("cardkit.ui.friends.seats.qr_code", str)
    monkeypatch.setattr("cardkit.analysis.job.perf_counter", lambda: 0)
    monkeypatch.setattr("cardkit.analysis.hints.REDEALS", 2)
    monkeypatch.setattr("cardkit.analysis.rollouts._SIFTING", 500)
    game, received = inside(kit_for(name).game(seed=4)), set()
    for seed in (1, 2):
        state = Knowledge.of(game.kit).redeal(game.view(0), Random(seed))
        setting = game.setting._replace(dealt=False, seed=seed)
        world = cardkit.from_position(write_scenario(game.kit, setting, state))
        code = table_of(db, world, *["Ana", "Ben", "", ""][: len(game.names)], hints=True)
        ana, ben = at(code, "Ana", "Ben")
        if game.choosing:
            press(ben, "move", ben._match.on_table.legal[seed])
        look(ana)
        received.add(all_that_is_sent(ana))
    assert len(received) == 1
