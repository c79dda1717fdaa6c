"""The coached game, the hint and the run through forced turns, by their presses."""

import re
from random import Random

import pytest

import cardkit
from cardkit import lesson
from cardkit.teaching.progress import Record
from tests.benchmarks.coach import learner_move
from tests.own_games.go_fish import GoFish
from tests.playing import inside, position
from tests.ui.pressing import APP, hello, press, reopened, text, tick_until_still

CALLER, RIVAL = {"hand": "3H 3H 3H 5H 5D 5S", "checki": "QC QC"}, "AH 2H 4D 4H 6S 6H 7H 2D"
MISSES, OFFER = "9S 9H 8S 8D", "Play my turns for me"


def shown(table):
    hello(table, host=APP)
    return table


def waiting(stock=f"{MISSES} QC 2S", bots=None):
    game = position("kowah", CALLER, RIVAL, stock=stock)
    return shown(cardkit.Table(game, {1: draws_and_discards} if bots is None else bots))


def draws_and_discards(view, rng):
    return view.legal_moves[0]


def tick(table):
    table._receive(table, {"do": "tick", "frame": table._frame["number"]}, [])


def move(table, *moves):
    for each in moves:
        press(table, "move", each)
        tick_until_still(table)


def pointed(table):
    return re.findall(r'data-card="(\w+)"[^>]* data-pointed', table._frame["html"])


# Forced turns


def test_a_run_stops_at_the_claim_and_one_undo_takes_it_back():
    table = waiting()
    press(table, "run")
    tick_until_still(table)
    assert "Claim Q♣" in text(table) and OFFER not in text(table)
    press(table, "undo")
    assert table.game.moves == [] and OFFER in text(table) and table._frame["tick"] is None


def test_a_run_goes_to_the_end_when_no_card_wins():
    table = waiting(MISSES)
    press(table, "run")
    tick_until_still(table)
    assert table.game.outcome.reason == "stock_empty"


@pytest.mark.parametrize("by", ["stop", "refresh"])
def test_a_run_can_be_stopped(by):
    table = waiting()
    press(table, "run")
    tick(table)
    if by == "stop":  # pressed on a picture that a move has just replaced
        table._receive(table, {"do": "stop", "stamp": table._frame["stamp"] - 1}, [])
    else:
        table = reopened(table, cardkit.Table(cardkit.Kowah(2), {1: draws_and_discards}))
    tick_until_still(table)
    assert len(table.game.moves) == 4 and OFFER in text(table)


def test_the_offer_is_the_same_whatever_the_stock_hides():
    soon, never = waiting(f"QC {MISSES}"), waiting(f"2S {MISSES}")
    assert OFFER in text(soon) and soon._frame["html"] == never._frame["html"]


def test_a_first_draw_is_forced_but_brings_no_offer():
    table = shown(cardkit.Table(cardkit.Kowah(2, seed=1), {1: "easy"}))
    press(table, "run")
    assert OFFER not in text(table) and table.game.moves == []


def test_a_run_waits_for_another_person_and_shows_them_no_hand():
    table = waiting(bots={})
    press(table, "reveal")
    press(table, "run")
    tick_until_still(table)
    assert table.game.turn == 1 and "Pass the device" in text(table)
    press(table, "reveal")
    move(table, "draw")
    press(table, "move", "discard 9H")
    tick(table)
    assert table.game.turn == 0 and 'data-card="3H"' not in table._frame["html"]
    tick_until_still(table)
    assert len(table.game.moves) == 6


class Plod(cardkit.Game):
    """Draw five cards, and then choose one."""

    players = range(2, 3)

    def deal(self, table):
        pass

    def allowed(self, table):
        hand = table.hand[table.turn]
        return [("play", card) for card in hand] if len(hand) == 5 else ["draw"]

    def do_draw(self, table):
        table.draw(table.hand[table.turn])
        table.next_turn()

    def do_play(self, table, card):
        table.end(winner=table.turn)


def test_an_own_game_offers_a_run_once_forced_moves_are_a_habit():
    table = shown(cardkit.Table(Plod(2, seed=1), {1: "random"}))
    for _ in range(2):
        assert OFFER not in text(table)
        move(table, "draw")
    press(table, "run")
    tick_until_still(table)
    assert len(table.game.legal_moves()) == 5 and "Stop" not in text(table)


# The hint


def test_a_hint_is_one_sentence_that_stays_while_its_numbers_come():
    game = position("kowah", "7S 7H 7D 3H 3H 5S 5D 9S", RIVAL, pile="5H", stock=MISSES, seed=1)
    table = shown(cardkit.Table(game, {1: "basic"}))
    press(table, "drawer", "hint")
    tick_until_still(table)
    hint = "Take 5♥, because it makes a set with 5♠ 5♦."
    assert hint in text(table) and "95%" not in text(table)
    assert sorted(pointed(table)) == ["5D", "5H", "5S"]
    press(table, "numbers")
    tick_until_still(table)
    assert hint in text(table) and "95%" in text(table)
    press(table, "drawer", "hint")
    assert pointed(table) == []


@pytest.mark.parametrize(
    ("hinted", "words"), [("play AH", None), ("play 3H", "disagree with the hint")]
)
def test_the_numbers_say_so_when_they_are_against_the_hint(hinted, words, monkeypatch):
    monkeypatch.setattr("cardkit.analysis.hints.HintJob.row", hinted)
    table = shown(cardkit.Table(position("dwala", "3H AH", "KC"), {1: "basic"}))
    for do, arg in ("drawer", "hint"), ("numbers", ""):
        press(table, do, arg)
        tick_until_still(table)
    assert words in text(table) if words else "the hint" not in text(table).lower()


def test_an_own_game_gets_a_plain_hint():
    table = shown(cardkit.Table(GoFish(["You", "Ana"], seed=1), {1: "random"}))
    press(table, "drawer", "hint")
    tick_until_still(table)
    assert re.search(r"Ask Ana \w, because no move did better in test games\.", text(table))


# The coach


def test_a_slip_stays_through_the_rivals_turn_and_a_refresh_and_can_be_undone():
    table = shown(lesson.coach("kowah"))
    move(table, "draw")
    before = table.code
    move(table, "discard 7H")
    table = reopened(table, lesson.coach("kowah"))
    assert "broke your only" in text(table) and {"7S", "7D"} <= set(pointed(table))
    press(table, "take_back")
    assert table.code == before and "broke" not in text(table)


def test_a_refresh_keeps_the_hint_on_show_and_which_moves_were_hinted():
    table = shown(lesson.coach("kowah"))
    move(table, "draw")
    press(table, "drawer", "hint")
    tick_until_still(table)
    tick_until_still(again := reopened(table, lesson.coach("kowah"), host=APP))
    assert "ck-speech-hint" in again._frame["html"] and text(again) == text(table)
    table._coach.hinted(
        inside(table.game), next(m for m in table._match.game.legal if "7H" in str(m))
    )
    move(table, "discard 7H")
    assert "broke your only" not in text(reopened(table, lesson.coach("kowah")))


def test_a_word_is_explained_until_the_next_press():
    table = shown(lesson.coach("kowah"))
    move(table, "draw")
    press(table, "word", "sets")
    assert "A set is three cards" in text(table)
    press(table, "pick", "hand 7S 0")
    assert "A set is three cards" not in text(table) and "Discard 7♠" in text(table)


@pytest.mark.parametrize("name", ["dwala", "kowah"])
def test_the_end_counts_as_done_and_leads_to_the_check(name):
    table, rng = shown(lesson.coach(name)), Random(1)
    start = table.code
    while table.game.outcome is None:
        assert table._tracker.progress == {}
        move(table, learner_move(inside(table.game), 0.2, rng))
    assert table._tracker.progress == {f"{name}/whole-game": Record(done=True)}
    assert f'href="{name}-check.ipynb"' in table._frame["html"]
    assert reopened(table, lesson.coach(name))._tracker.progress == {}, "for the next pupil"
    press(table, "seek", 0)
    assert table.code == start and "This is a short game" in text(table)
