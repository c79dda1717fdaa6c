"""A deal is seen and remembered like any other movement of cards, whenever it is made."""

from random import Random

import pytest

import cardkit
from cardkit.formats.scenario import to_toml
from cardkit.play.knowledge import Knowledge
from tests.playing import inside


class Rounds(cardkit.Game):
    players, ranks, places = 2, "9 10 J Q K", {"pile": "top"}

    def deal(self, table):
        table.deal(2)

    def allowed(self, table):
        return [("play", card) for card in table.hand[table.turn]]

    def do_play(self, table, card):
        table.move(card, table.hand[table.turn], table.pile)
        if table.stock and not any(table.hand):
            table.deal(2)
        table.next_turn()

    def ending(self, table):
        if not table.hand[table.turn]:
            table.end()


class OneShown(Rounds):
    def deal(self, table):
        table.draw(table.hand[1], shown=True)
        table.draw(table.hand[1])
        table.draw(table.hand[0], 2)


def test_cards_dealt_in_the_middle_of_a_game_are_in_its_history(registered):
    game = cardkit.register(Rounds)(seed=1)
    for _ in range(4):
        before, told = game.position(), game.play(game.legal_moves()[0])
    after, hand = game.position(), game.view(1).hand
    assert len(hand) == 2 and game.view(0).seats[1].known == ()
    assert str(told[1]) == "Player 1 draws 2 cards." and sorted(told[2].cards) == list(hand)
    assert inside(game).state == inside(game).table.frozen()
    assert cardkit.loads(game.code()).position() == after
    game.play(game.legal_moves()[0])
    for position in after, before:
        game.undo()
        assert game.position() == position
    assert "passed" in cardkit.check(Rounds, games=3)


def test_history_keeps_even_what_no_event_tells_of():
    class Turning(Rounds):
        def do_play(self, table, card):
            table.stock.lay_out(table.stock[::-1])
            super().do_play(table, card)

    game = inside(Turning(seed=1))
    game.play(game.legal[0])
    assert game.state == game.table.frozen()


@pytest.mark.parametrize("seed", range(3))
def test_a_card_shown_in_the_deal_is_remembered_by_all(registered, seed):
    game = cardkit.register(OneShown)(seed=seed)
    (shown,) = game.view(0).seats[1].known
    assert shown in game.view(1).hand and game.view(1).seats[0].known == ()
    game.play(game.legal_moves()[0])
    game.view(0)
    game.undo()
    file = to_toml(inside(game).scenario())
    for again in game, cardkit.loads(game.code()), cardkit.loads(file):
        history = inside(again)
        assert history.view(0).knows("hand", 1) == history.view(None).knows("hand", 1) == (shown,)
        assert all(
            shown in Knowledge.of(history.kit).redeal(history.view(0), Random(n)).hand[1]
            for n in range(9)
        )


def test_a_simulated_bot_remembers_the_deal_too():
    known = []

    def bot(view, rng):
        known.append(view.seats[1].known)
        return view.legal_moves[0]

    cardkit.simulate(OneShown, [bot, "random"], games=1)
    assert len(known[0]) == 1
