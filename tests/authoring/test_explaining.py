"""`Game.at` and `explain`, on which the lessons' cells are built."""

import pytest

import cardkit
from cardkit import CardkitError, Dwala, Kowah

HANDS = {"Ana": "4C 7S", "Ben": "8C QS"}


def test_a_position_is_written_by_name_with_house_rules_among_its_keywords():
    game = Dwala.at(HANDS, up={"Ben": "KD"}, pile="7D", dealer="Ana", ten_on_anything=True)
    seats = [{"name": "Ana", "hand": "4C 7S"}, {"name": "Ben", "hand": "8C QS", "up": "KD"}]
    keys = {"seats": seats, "pile": "7D", "dealer": 0, "rules": {"ten_on_anything": True}}
    assert game.code() == cardkit.from_position({"game": "dwala", **keys}).code()
    assert (type(game), game.turn) == (Dwala, 1)


@pytest.mark.parametrize(
    ("hands", "keywords", "cause"),
    [
        (["4C", "8C"], {}, "Give hand for each player by name"),
        (HANDS, {"up": "KD"}, "Give up for each player by name"),
        (HANDS, {"up": {"Benn": "KD"}}, 'Did you mean "Ben"'),
        (HANDS, {"turn": "Cara"}, 'Unknown player "Cara"'),
        (HANDS, {"ten_on_any": True}, 'Did you mean "ten_on_anything"'),
        (HANDS, {"pile": "4C"}, "4♣"),
    ],
)
def test_a_slip_in_a_position_is_named(hands, keywords, cause):
    with pytest.raises(CardkitError, match=cause):
        Dwala.at(hands, **keywords)


def test_explain_goes_on_after_a_refusal_and_after_the_end(capsys):
    game = Dwala.at({"Ana": "7S", "Ben": "8C"}, pile="7D")
    game.explain("pickup", "play 7S", "play 8C")
    assert capsys.readouterr().out.splitlines() == [
        "Ana: pickup",
        "  Refused. You can play 7♠:",
        "  pick up the pile only when you cannot play. (D9)",
        "Ana: play 7S",
        "  Ana plays 7♠.",
        "  Ana has finished (D13).",
        "  Ben is the Dwala King (D1).",
        "play 8C",
        "  Refused. The game is over.",
    ]


def test_explain_tells_no_hidden_card(capsys):
    Kowah.at({"Ana": "? " * 8, "Ben": "? " * 8}, stock="9H").explain("draw")
    assert capsys.readouterr().out == "Ana: draw\n  Ana draws a card.\n"


def test_a_name_stays_text_in_a_picture():
    assert "<b>" not in Dwala(["<b>Ana</b>", "Ben"])._repr_html_()
