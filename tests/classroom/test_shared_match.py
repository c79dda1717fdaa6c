"""One record, and a copy of it for each visitor."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from cardkit import CardkitError, IllegalMove
from cardkit.classroom import tables
from cardkit.classroom.database import Database, Unavailable
from cardkit.classroom.shared_match import AWAY_SECONDS, IDLE_SECONDS, SharedMatch
from tests.classroom.seating import device, like, table_of, visit
from tests.playing import position

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def code(db):
    return table_of(db, position("dwala", "4H 5H 6H", "7C 8C 9C", "QS KS AS"), "Ana", "Ben", "")


def moves(db, code):
    return tables.load(db, code)[1].moves


def test_nobody_moves_for_another(db, code):
    for match in visit(db, code, "Ben", "Onlooker"):
        with pytest.raises(IllegalMove, match="not your turn"):
            match.play("play 4H")
    assert moves(db, code) == []


def test_a_move_for_an_earlier_position_does_nothing_even_when_it_is_legal_again(db, code):
    ana, ben, second_tab = visit(db, code, "Ana", "Ben", "Ana")
    ana.play("play 4H")
    ana.ask("undo")
    ben.ask("undo")
    ben.catch_up()
    ben.answer(ben.record.request.mark, agrees=True)
    with pytest.raises(IllegalMove, match="moved on"):
        second_tab.play("play 4H")
    assert moves(db, code) == []


def test_moves_at_the_same_moment_give_one_history(db, code, tmp_path):
    together = Barrier(3)

    def attempt(move):
        match = SharedMatch(Database(tmp_path / "class.sqlite"), code, device("Ana"))
        together.wait()
        try:
            match.play(move)
        except IllegalMove:
            return None, match
        return move, match

    with ThreadPoolExecutor(3) as pool:
        played, copies = zip(*pool.map(attempt, ["play 4H", "play 5H", "play 6H"]), strict=True)
    (won,) = filter(None, played)
    assert moves(db, code) == [won]
    assert [list(map(str, each.game.moves)) for each in copies] == [[won]] * 3


def test_a_move_that_cannot_be_stored_is_seen_by_nobody(db, code):
    (ana,) = visit(db, code, "Ana")
    db.run("CREATE TEMP TRIGGER t BEFORE UPDATE ON tables BEGIN SELECT RAISE(ABORT, 'full'); END")
    with pytest.raises(Unavailable, match="full") as refusal:
        ana.play("play 4H")
    assert isinstance(refusal.value.__cause__, sqlite3.Error)
    assert list(ana.game.moves) == moves(db, code) == []


def test_an_onlooker_alone_keeps_the_bots_moving_and_two_pages_move_them_once(db, code, clock):
    ana, ben, one, other = visit(db, code, "Ana", "Ben", "Onlooker", "Another")
    ana.play("play 4H")
    ben.catch_up()
    ben.play("play 7C")
    one.catch_up(), other.catch_up()
    assert not one.bot_is_due
    clock.now += 2
    assert one.bot_is_due
    one.play_bot(), other.play_bot()
    assert moves(db, code) == ["play 4H", "play 7C", "play QS"]


@pytest.mark.parametrize(("agrees", "left"), [(True, []), (False, ["play 4H", "play 7C"])])
def test_undo_needs_every_person(db, code, agrees, left):
    ana, ben, onlooker = visit(db, code, "Ana", "Ben", "Onlooker")
    ana.play("play 4H")
    ben.catch_up()
    ben.play("play 7C")
    ana.ask("undo")
    for match in (ana, onlooker):
        match.answer(ana.record.request.mark, agrees=True)
    assert len(moves(db, code)) == 2
    ben.answer(ana.record.request.mark, agrees)
    assert moves(db, code) == left
    assert ben.record.request is None


def test_a_yes_to_one_request_is_no_yes_to_a_later_one(db, code):
    ana, ben = visit(db, code, "Ana", "Ben")
    ana.play("play 4H")
    ana.ask("undo")
    first = ana.record.request.mark
    ben.catch_up()
    ben.play("play 7C")
    ana.ask("undo")
    ben.answer(first, agrees=True)
    assert len(moves(db, code)) == 2


def test_a_bot_stands_in_only_for_somebody_who_is_away_and_gives_way_when_they_return(
    db, code, clock
):
    ana, ben, onlooker = visit(db, code, "Ana", "Ben", "Onlooker")
    ben.stand_in(0)
    assert 0 not in ben.bots
    clock.now += AWAY_SECONDS + 1
    onlooker.stand_in(0)
    assert 0 not in onlooker.bots
    ben.stand_in(0)
    assert (ben.away(), ben.bot_to_act) == ({0}, True)
    (ana,) = visit(db, code, "Ana")
    assert (ana.seat, ana.bot_to_act) == (0, False)


def test_somebody_who_only_sits_there_must_say_that_they_are_back(db, code, clock):
    clock.now += IDLE_SECONDS + 1
    _, ben = visit(db, code, "Ana", "Ben")
    ben.stand_in(0)
    (ana,) = visit(db, code, "Ana")
    assert ana.bot_to_act
    ana.come_back()
    assert not ana.bot_to_act


def test_seats_are_taken_by_name_until_the_deal_and_bots_fill_the_rest(db):
    code = table_of(db, like(players=3), "Tiger", "", "", deal=0)
    host, ben, late = visit(db, code, "Tiger", "Ben", "Late")
    with pytest.raises(CardkitError, match="Somebody here is called tiger"):
        ben.sit(" tiger ")
    ben.sit("Heron")
    ben.sit("Twice")
    ben.begin()
    assert ben.to_act is None, "that is for the host"
    host.begin()
    assert (host.game.names, host.bots) == (["Tiger", "Heron", "Heron 2"], {2: "basic"})
    with pytest.raises(CardkitError, match="no free seat"):
        late.sit("Late")


def test_each_deal_has_a_new_secret_and_scores_run_on_until_a_rematch(db):
    ana, ben = visit(db, table_of(db, like("kowah"), "Ana", "Ben", deal=0), "Ana", "Ben")
    ana.begin()
    seeds = [ana.game.setting.seed]
    for kind in ("next", "rematch"):
        ana.play_out()
        scores = ana.game.scores
        assert not ana.may_ask("undo"), "the deal's secret is out"
        ana.ask(kind)
        assert ana.game.outcome, "Ben may be reviewing it"
        ben.ask(kind)
        ana.catch_up()
        assert ana.game.scores == (scores if kind == "next" else [0, 0])
        assert ana.record.deal == (2 if kind == "next" else 1)
        seeds.append(ana.game.setting.seed)
    assert len(set(seeds)) == 3
    assert max(seeds) > 2**48


def test_the_last_to_leave_closes_the_table(db, code):
    ana, ben = visit(db, code, "Ana", "Ben")
    ana.free(1)
    assert ana.record.people == [0, 1], "once play has begun, nobody is thrown out"
    ana.free(0)
    ben.free(1)
    with pytest.raises(tables.NoSuchTable, match="may have closed"):
        ana.catch_up()


@pytest.mark.parametrize(
    "typed", ["KRTB", " krtb.\n", "k r-t b", "“Krtb”", "ＫＲＴＢ", "http://x/?table=KRTB&token=a"]
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert tables.read_code(typed) == "KRTB"


@pytest.mark.parametrize("typed", ["", "KRT", "KRTBB", "K" * 10**6], ids=len)
def test_what_is_no_code_is_refused(typed):
    with pytest.raises(CardkitError, match="is 4 letters"):
        tables.read_code(typed)


def test_tables_have_limits_and_old_ones_make_room(db, clock, monkeypatch):
    monkeypatch.setattr(tables, "MOST_TABLES", tables.MOST_TABLES_EACH + 1)
    for _ in range(tables.MOST_TABLES_EACH):
        visit(db, table_of(db, like(), "Ana", ""), "Ana")
    with pytest.raises(CardkitError, match="sitting at 5 tables"):
        table_of(db, like(), "Ana", "")
    table_of(db, like(), "Ben", "")
    with pytest.raises(CardkitError, match="All 6 tables are in use"):
        table_of(db, like(), "Cy", "")
    clock.now += 3601
    assert tables.revision(db, table_of(db, like(), "Cy", ""))
