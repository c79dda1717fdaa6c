"""What each seat is told, and what it remembers."""

import pytest

import cardkit
from cardkit.engine.cards import cards, write
from tests.playing import drawn, inside, position

CALLER = {"hand": "3H 3H 3S 5H 5D 5S", "checki": "QC QC"}
PLAIN = "AH 2H 4D 4H 6S 6H 7H 8H"


def told(game, seat):
    return [str(event) for event in inside(game).events(len(game.moves) - 1, seat)]


def known(game, viewer):
    return [write(seat.known) for seat in game.view(viewer).seats]


def test_events_are_worded_for_their_reader():
    ana = {"name": "Ana", "hand": "10H 3H 4H"}
    game = position("dwala", ana, "3C", pile="4S 5S 6S 7S 8S 9S", stock="KD")
    mine = ["You play 10♥.", "Your 10 burns 7 cards (D15).", "You draw K♦ (D8)."]
    assert list(map(str, game.play("play 10H"))) == mine
    assert told(game, 1) == [
        "Ana plays 10♥.",
        "Ana’s 10 burns 7 cards (D15).",
        "Ana draws 1 card (D8).",
    ]
    assert inside(game).events(0, 1)[-1].cards == ()


def test_a_refusal_names_the_cards_and_the_rule():
    with pytest.raises(cardkit.IllegalMove) as refusal:
        position("dwala", "5H AS", "3C", pile="9S").play("play 5H")
    assert str(refusal.value) == "A 5 cannot go on a 9: equal or beat the top card."


@pytest.mark.parametrize(
    "move", ["", "dance", "play", "play 1X", "draw", "flip x", None, 7, "play KD"]
)
def test_nonsense_cites_no_rule(move):
    with pytest.raises(cardkit.IllegalMove) as refusal:
        position("dwala", "5H AS", "3C").play(move)
    assert refusal.value.rule is None


def test_a_finished_game_takes_no_move():
    with pytest.raises(cardkit.IllegalMove, match="over"):
        position("dwala", "5H", "3C", moves=["play 5H"]).play("play 3C")


def test_a_pick_up_is_remembered_until_those_cards_are_played():
    game = position("dwala", "3H 4H", "5C 6C 7C", pile="9S KS", moves=["pickup"])
    assert known(game, 1)[0] == "9S KS"
    assert game.view(1).unseen == cards("3H 4H")
    game.play("play 5C")
    game.play("play 9S")
    assert known(game, 1)[0] == "KS"


def test_a_swap_shows_the_card_that_was_taken():
    game = position(
        "dwala", {"hand": "AS 4H", "up": "3C"}, "5C", phase="swap", moves=["swap AS 3C"]
    )
    assert known(game, 1)[0] == "3C"


def test_a_passed_hand_is_known_only_to_those_who_held_it():
    game = position("dwala", "JH 3H 4H", "5C 6C", "7D 8D", moves=["play JH"])
    assert known(game, 0) == ["5C 6C", "", "3H 4H"]
    assert known(game, 1) == ["5C 6C", "7D 8D", ""]
    assert "Player 1 passes 2 cards to Player 3." in told(game, 1)


def test_kowah_draws_are_secret_until_somebody_calls():
    game = position("kowah", "3H 3H 3S 5H 5D 5S QC QC", PLAIN, stock="9S 9D 9H", moves=["draw"])
    assert told(game, 1) == ["Player 1 draws a card."]
    game.play("discard 9S checki QC QC")
    assert told(game, 1)[1] == "Player 1 calls checki, laying 2 cards face down (K7)."
    game.play("draw")
    assert known(game, 0)[1] == "9D"
    assert game.view(1).seats[0].passed == set(cards("9D"))


def test_a_card_taken_from_the_pile_is_remembered():
    game = position("kowah", PLAIN, CALLER, stock="9S", pile="9D", moves=["take", "discard AH"])
    assert known(game, 1)[0] == "9D"


def test_printing_shows_what_the_seat_to_act_sees():
    game = position("dwala", "5H", {"hand": "KD", "up": "4C", "down": "AS"}, stock="QS", pile="3S")
    assert str(game).splitlines() == [
        "Dwala",
        "  stock: 1 card   pile: 3S",
        "> Player 1   hand: 5H",
        "  Player 2   hand: ?   up: 4C   down: ?   dealer",
    ]
    picture = game._repr_html_()
    assert "Hand: 5♥" in picture and sorted(filter(str.isalnum, drawn(picture)[0])) == [
        *("3", "4", "5", "Hand", "Hand")
    ]


def test_a_refusal_quotes_the_rule_as_the_house_rules_reword_it():
    nine = "3H 3H 3S 5H 5D 5S QC 8D 7D"
    game = position("kowah", nine, PLAIN, stock="9S", rules={"exact_pair": False})
    with pytest.raises(cardkit.IllegalMove, match=r"and a pair is two\.$"):
        game.play("discard 7D checki QC 8D")


def test_a_number_that_equals_a_card_never_gets_onto_the_table():
    game = cardkit.Dwala.at({"Ana": "3S 4S", "Ben": "5S"})
    game.play(game.legal_moves()[0]._replace(cards=(1,)))
    assert repr(game.view(1).pile) == "(3S,)"
