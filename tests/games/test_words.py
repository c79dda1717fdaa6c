"""Refusals and prompts are true of the table, under every house rule."""

import re
from random import Random

import pytest

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import cards
from cardkit.engine.moves import Move
from cardkit.play.bots import Bots
from cardkit.play.controls import Controls
from cardkit.play.scene import Pick
from tests.playing import CLASSES, inside, invented, position

SETTINGS = [
    (name, rules)
    for name, game in CLASSES.items()
    for kit in [kit_for(game)]
    for rules in [
        {},
        *({key: not getattr(kit.house_rules, key)} for key in kit.book.house_rules),
        *(invented(game, Random(seed)) for seed in range(3)),
    ]
]
EIGHT = "4H 4D 6S 6H 9D 3S AH KC"


def refused(game, move):
    with pytest.raises(cardkit.IllegalMove) as caught:
        game.play(move)
    return str(caught.value)


@pytest.mark.parametrize("seat", ["3H", {"down": "3H"}])
def test_an_empty_pile_cannot_be_picked_up_by_choice(seat):
    game = position("dwala", seat, "4H", rules={"voluntary_pickup": True})
    assert refused(game, "pickup") == "The pile is empty: there must be a pile to pick up."


def test_a_refusal_blames_the_right_thing():
    assert refused(position("dwala", "3H", "4H"), "play 3H 3H").startswith("You have no other 3♥")
    swapping = position("dwala", {"hand": "3H", "up": "5H"}, "4H", phase="swap")
    assert refused(swapping, "play 3H").startswith("Play has not started yet, so you cannot play")
    five = position("kowah", "8D 8D 7S 2H 2H 2D 2D 2S 6H", EIGHT, stock="*")
    assert refused(five, "discard 6H checki 2H 2H 2D 2D 2S").startswith("7♠ 8♦ 8♦ is not a set")
    later = position("kowah", EIGHT, EIGHT, stock="*", turn=1)
    assert refused(later, "take") == "The pile is empty, so you must draw from the stock."


@pytest.mark.parametrize(("top", "on"), [("KS", True), ("KS", False), ("9S", True)])
def test_the_prompt_offers_a_10_where_only_the_house_rule_lets_it_go(top, on):
    game = position("dwala", "10H AH", "4H", pile=top, rules={"ten_on_anything": on})
    assert ("or play a 10" in Controls.of(inside(game).kit).prompt(game.view(0), ())) == (
        on and top == "KS"
    )


@pytest.mark.parametrize(("name", "rules"), SETTINGS, ids=str)
def test_whatever_is_pressed_the_words_fit_the_table(name, rules):
    game, rng, kit = CLASSES[name](seed=1, **rules), Random(1), kit_for(CLASSES[name])
    while game.turn is not None:
        view, picked, reader = game.view(game.turn), (), inside(game).readers[game.turn]
        picks = [Pick("hand", card) for card in view.hand]
        picks += [Pick("up", card) for card in getattr(view, "up", ())]
        picks += [
            Pick(zone) for zone in sorted(inside(game).scene(game.turn).pressable - {"hand", "up"})
        ]
        for pick in rng.choices(picks, k=12):
            buttons = {
                offer.label.split()[0] for offer in Controls.of(kit).offers(view, picked, reader)
            }
            assert (
                set(re.findall(r"[Pp]ress (\w+)", Controls.of(kit).prompt(view, picked))) <= buttons
            )
            result = Controls.of(kit).tap(view, picked, pick)
            if not isinstance(result, Move):
                picked = result
            elif result not in view.legal_moves:
                words = refused(game, result)
                if re.search("pile is empty|must be a pile", words):
                    assert not view.pile and words.startswith("The pile is empty")
                if playable := re.match("You can play (.*):", words):
                    assert Move("play", cards(playable[1])) in view.legal_moves
        game.play(Bots.of(kit).levels["basic"](view, rng))
