"""Tricks, grids, partners and matches at a table."""

import re
from random import Random

import pytest

import cardkit
from cardkit import lab, lesson
from cardkit.authoring.register import MORE, kit_for
from cardkit.engine import card
from cardkit.play import Controls, Pick
from tests.playing import inside, play_on, position
from tests.ui.pressing import APP, hello, press, sent, text, tick_until_still, type_in


def cards_in(table, part):
    """By what each group is called, in the part of the felt with this class."""
    html = table._frame["html"].partition(f'class="{part}"')[2].partition("</div></div>")[0]
    groups = re.findall(r'aria-label="([^"]*)"[^>]*><span class="ck-card"[^>]*card="(\w+)"', html)
    return dict(groups)


@pytest.mark.parametrize("name", MORE)
def test_a_deal_is_played_by_pressing_what_is_lit(name):
    game, rng = kit_for(name).game(seed=2), Random(1)
    table = cardkit.Table(game, dict.fromkeys(range(1, len(game.names)), "basic"))
    tick_until_still(table)
    while game.turn is not None:
        html = table._frame["html"]
        moves = re.findall(r'data-do="(move)" data-arg="([^"]*)"', html)
        cards = re.findall(r'ck-card[^"]* ck-can"[^>]*data-do="(pick)" data-arg="([^"]*)"', html)
        press(table, *rng.choice(moves or cards))
        tick_until_still(table)
        assert not table._problem and "ck-refusal" not in sent(table)
    for drawer in "memory", "log", "scores":
        press(table, "drawer", drawer)
    assert f"Total {' '.join(map(str, game.scores[: 2 if name == 'sueca' else 4]))}" in text(table)


def test_a_full_trick_stays_and_can_be_seen_again():
    game = position("sueca", "3S 2D", "AS 3D", "2H 4D", "4S 5D", trumps={"card": "5H"})
    table = cardkit.Table(game, {1: "basic", 2: "basic", 3: "basic"})
    assert text(table).count("partner") == 2  # on that seat, and in what the game says of itself
    press(table, "move", "play 3S")
    waits = []
    for _ in range(4):
        waits.append(table._frame["tick"])
        if len(game.moves) == 4:
            whole = cards_in(table, "ck-trick ck-taken")
            assert "2 of hearts (trump)" in sent(table)
        table._receive(table, {"do": "tick", "frame": table._frame["number"]}, [])
    seats = "Player 2", "Player 3, who took the trick", "Player 4", "Player 1"
    assert whole == dict(zip(seats, ["AS", "2H", "4S", "3S"], strict=True))
    assert waits[-1] > 2 * waits[0]
    assert cards_in(table, "ck-trick ck-small") == whole
    assert cards_in(table, "ck-trick") == {"Player 3": "4D"}


def test_a_hand_keeps_its_suits_together_and_the_game_words_the_prompt():
    table = cardkit.Table(cardkit.Hearts(["Ana", "Ben", "Cy", "Di"], seed=1), open_hands=True)
    own = table._frame["html"].partition('class="ck-hand')[2]
    suits = "".join(re.findall(r'data-card="\w+([SHDC])"', own))
    assert re.fullmatch("C+D+S+H+", suits) and "Pass three cards to Ben." in text(table)


def test_a_peek_is_on_the_table_until_ones_next_move_and_then_in_the_memory_aid():
    game = cardkit.Golf(seed=1, secret_start=True)
    table, peeked = cardkit.Table(game, {1: "basic"}), f'"{inside(game).table.grid[0][4]}"'
    for do, arg in ("pick", "grid - 4 0"), ("pick", "grid - 0 0"), ("move", "see 0 4"):
        press(table, do, arg)
    tick_until_still(table)
    assert len(game.moves) == 2 and peeked in sent(table)
    press(table, "move", "draw")
    assert peeked not in sent(table)
    press(table, "drawer", "memory")
    assert peeked in sent(table)


def test_the_end_of_a_match_is_not_the_end_of_a_deal():
    table = cardkit.Table(play_on(cardkit.Scopa(seed=1)), {1: "basic"})
    assert "this deal." in text(table) and "Next deal" in text(table)
    while not table.game.match_winners:
        table.game = play_on(table.game.next_deal())
    press(table, "drawer", "scores")
    assert "the match!" in text(table) and "New match" in text(table)
    assert sent(table).count("<tr>") == 2 + table.game.view(0).deal_number


def test_without_aids_a_wrong_choice_of_several_cards_looks_right_and_is_refused_by_its_rule():
    game = inside(position("scopa", "7S 2C", "KD", row="2D 3S 4H"))
    controls, view = Controls.of(game.kit).in_a_lesson(aids=False), game.view(0)

    def offer(*cards):
        picked = ()
        for zone, each in zip(["row", "row", "hand"], cards, strict=True):
            picked = controls.tap(view, picked, Pick(zone, card(each)))
        (only,) = controls.offers(view, picked, game.readers[0])
        return only

    right, wrong = offer("3S", "4H", "7S"), offer("3S", "2D", "7S")
    assert (right.label, wrong.label) == ("Capture 3♠ 4♥ with 7♠", "Capture 3♠ 2♦ with 7♠")
    with pytest.raises(cardkit.IllegalMove) as refused:
        game.play(str(wrong.move))
    assert refused.value.rule == "C3" and game.play(str(right.move))


def test_the_editor_keeps_a_grids_cards_in_their_slots_and_can_make_a_position_last():
    game = play_on(cardkit.Golf(seed=1), until=lambda game: len(game.moves) == 8)
    bench = (editor := lab.Editor(game)).children[0]
    assert inside(editor.game).state.cards == inside(game).state.cards
    press(bench, "form")
    type_in(bench, {"form every deal": True})
    press(bench, "apply")
    assert play_on(editor.game).next_deal().view(0).grid == game.view(0).grid


def test_home_offers_them_below_the_courses():
    hello(home := lesson.home(), host=APP)
    assert text(home).index("Learn Kowah") < text(home).index("More games")
    assert all(f"play.ipynb?new={name}" in sent(home) for name in MORE)
