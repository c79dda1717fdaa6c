"""Grids, peeks, notes, choices made at once, and series."""

import pickle
from pathlib import Path
from random import Random

import pytest

import cardkit
from cardkit.engine import card
from cardkit.play import Knowledge
from tests.playing import inside, play_on, position


class Pairs(cardkit.Game):
    players, ranks = 2, "2 3"
    places = {"stock": "nobody", "grid": "nobody"}
    grids = {"grid": (2, 3)}
    notes = {"tried": []}
    seat_notes = {"got": []}

    def deal(self, table):
        table.draw(table.grid, 6)

    def allowed(self, table):
        slots = table.grid.slots
        return [(kind, slot) for kind in ("look", "grab") for slot in slots] + ["spy", "draw"]

    def do_look(self, table, slot):
        table.peek(table.grid, slot)
        table.tried.append(int(slot))

    def do_grab(self, table, slot):
        table.got[table.turn].append(table.seats[table.turn])
        table.move(slot, table.grid, table.hand[table.turn])
        table.next_turn()

    def do_spy(self, table):
        table.peek(table.stock, 0)
        table.next_turn()

    def do_draw(self, table):
        table.draw(table.hand[table.turn])
        table.next_turn()


@pytest.fixture
def pairs():
    return Pairs.at({"Ana": "", "Ben": ""}, grid="2S 2H 2D 2C 3S 3H", stock="3D 3C")


def test_a_peek_is_one_seats_and_stays_with_its_slot_as_others_go(pairs):
    assert list(map(str, pairs.play("look 4"))) == ["You look at 3♠."]
    assert list(map(str, inside(pairs).events(0, 1))) == ["Ana looks at 1 card."]
    pairs.play("grab 1")
    assert "grid: ? - ? / ? ? ?" in repr(pairs)
    assert pairs.view(0).by_slot("grid") == (None, None, None, None, card("3S"), None)
    assert not any(pairs.view(1).by_slot("grid")) and b"3S" not in pickle.dumps(
        pairs.view(1)._memory
    )
    for seed in range(5):
        guess = Knowledge.of(inside(pairs).kit).redeal(pairs.view(0), Random(seed))
        assert (guess.grid[1], guess.grid[4]) == (None, card("3S"))
    pairs.play("grab 4")
    assert pairs.view(0).knows("hand", 1) == (card("3S"),)


def test_a_card_peeked_at_in_the_stock_is_followed_into_a_hand(pairs):
    pairs.play("spy")
    assert pairs.view(0).in_order("stock") == (card("3D"), None)
    pairs.play("draw")
    assert pairs.view(0).knows("hand", 1) == (card("3D"),) and not pairs.view(0).knows("stock")


def test_a_list_is_changed_in_place_but_not_in_the_past(pairs, registered):
    registered(Pairs)
    before = pairs.view(0)
    for move in "look 4", "look 2", "grab 0":
        pairs.play(move)
    assert (before.tried, pairs.view(1).tried, pairs.view(1).got) == ((), (4, 2), ((0,), ()))
    assert "Tried: 4, 2" in repr(pairs) and "Got: Ana" in repr(pairs)
    assert inside(cardkit.from_position(pairs.position())).state == inside(pairs).state
    pairs.undo()
    assert pairs.view(0).got == ((), ()) and Pairs.notes == {"tried": []}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"got": [[]]}, "an entry for each seat"),
        ({"grid_slots": ["up"]}, "for each slot"),
        ({"grid": "? ? ? ? ? ? ?"}, "only 6 slots"),
        ({"sealed": ["", "spy"]}, "cannot have chosen"),
        ({"score_sheet": [[1]]}, "one for each seat"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(keys, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        Pairs.at({"Ana": "", "Ben": ""}, **keys)


def test_a_sealed_choice_shows_in_no_view_and_no_event():
    seen = set()
    for bid in "2S", "KS":
        game = cardkit.Goofspiel(3, seed=1)
        game.play(f"bid {bid}")
        events = str(inside(game).events(0, 1))
        seen.add((pickle.dumps(game.view(1)._memory), game.view(1), events, inside(game).text(1)))
    assert len(seen) == 1 and events == "[Player 1 has chosen.]"


def test_all_but_the_king_have_won_at_dwala():
    game = play_on(cardkit.Dwala(3, seed=1))
    assert {*game.outcome.winners, game.outcome.loser} == {0, 1, 2} and game.outcome.winner is None


def test_a_handicap_lasts_only_if_it_is_asked_to():
    seats = {"hand": "JH ? ? ? ?", "down": "?"}, {"hand": "? ? ?", "down": "?"}
    once, lasting = (position("dwala", *seats, stock="*", every_deal=on) for on in (False, True))
    assert len(play_on(once).next_deal().view(0).hand) == 3
    hands = set()
    for _ in range(3):
        lasting = cardkit.loads(play_on(lasting).code()).next_deal()
        hands.add(hand := lasting.view(0).hand)
        assert len(hand) == 5 and card("JH") in hand and lasting.turn != lasting.dealer
    assert len(hands) == len(inside(lasting).sheet) == 3


def test_scenario_file_version_3():
    game = cardkit.load(Path(__file__).parents[1] / "samples/scenario-3.toml")
    assert (game.scores, game.view(1).deal_number, game.turn) == ([12, 7], 3, 1)
    game.play("see 4 5")
    assert "grid: AS 2S ? / ? ? ?" in repr(game)
    assert "grid: ? ? ? / ? ? ?" in repr(play_on(game).next_deal())


def test_a_card_turned_down_stays_in_sight_for_one_move():
    class Glimpse(Pairs):
        def do_look(self, table, slot):
            table.turn_up(table.grid, slot)
            table.turn_down(table.grid)

    game = Glimpse.at({"Ana": "", "Ben": ""}, grid="2S 2H 2D", stock="3D")
    game.play("look 1")
    assert "grid: ? 2H ?" in repr(game)
    game.play("draw")
    assert "grid: ? ? ?" in repr(game) and game.view(1).by_slot("grid")[1] == card("2H")


def test_a_known_card_that_may_have_been_put_away_is_in_one_place_or_the_other():
    class Burying(Pairs):
        seat_places, players = {"hand": "owner", "buried": "owner"}, 3

        def do_draw(self, table):
            table.draw(hand := table.hand[table.turn], shown=True)
            table.move(hand[0], hand, table.buried[table.turn])

    game = Burying.at({"Ana": "2S 2H", "Ben": "2D 2C", "Cy": ""}, stock="3D 3C 3S")
    game.play("draw")
    knowledge = Knowledge.of(inside(game).kit)
    guesses = (knowledge.redeal(game.view(2), Random(seed)) for seed in range(30))
    places = {(p.zone.name, p.zone.seat) for t in guesses for p in t.every_place if card("3D") in p}
    assert places == {("hand", 0), ("buried", 0)}


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"at_once": ["drow"]}, 'Did you mean "draw"'),
        ({"grids": {"gird": (2, 3)}}, 'Did you mean "grid"'),
        ({"grids": {"grid": 6}}, "Write grids like"),
        ({"teams": [[0, 2], [1, 3]]}, "Write teams like 2"),
        ({"at_once": ["spy"]}, "not in at_once"),
        ({"prompt": lambda self, view: "After {tryed}"}, 'Did you mean "tried"'),
        ({"do_spy": lambda self, table: table.got.append(1)}, "goes by seat"),
        ({"do_spy": lambda self, table: table.take_trick(0)}, "take_trick needs"),
    ],
)
def test_a_slip_is_named(slip, words):
    with pytest.raises(cardkit.CardkitError, match=words):
        game = type("Slip", (Pairs,), slip)()
        game.play("spy")
        cardkit.check(type(game), games=1)
