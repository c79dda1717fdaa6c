from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

import cardkit
from cardkit.engine.cards import cards, without, write
from cardkit.formats.scenario import write_scenario
from cardkit.games.kowah.hands import checki_options
from cardkit.play.knowledge import Knowledge
from tests.analysis.samples import dwala, kowah, moments, played
from tests.playing import inside

SETTINGS = [
    ("dwala", 3, {}, {"pickup", "pass", "swap", "miss"}),
    ("dwala", 6, {"voluntary_pickup": True}, {"pickup", "pass"}),
    ("kowah", 3, {}, {"take", "checki", "open_draw"}),
    ("kowah", 4, {"exact_pair": False, "ones_together": False}, {"take", "checki"}),
    ("dwala", 4, {"powers": "4:reverse,8:skip,9:invisible", "hand_size": 2}, {"reverse", "skip"}),
    ("kowah", 4, {"copies": 6}, {"take", "checki"}),
    ("kowah", 3, {"copies": 3}, {"take", "checki"}),
]


def redeals(game, seat, count):
    view, rng = game.view(seat), Random(1)
    return [Knowledge.of(inside(game).kit).redeal(view, rng) for _ in range(count)]


@pytest.mark.parametrize(("name", "players", "rules", "covered"), SETTINGS)
def test_a_seat_cannot_tell_a_redeal_from_the_real_game(name, players, rules, covered):
    happened, changed = set(), 0
    for game in played(name, games=3, players=players, rules=rules):
        kit = inside(game).kit
        happened |= {fact[1] for step in inside(game).steps for fact in step.facts}
        for number, now in enumerate(moments(game)):
            seat = number % players
            (state,) = redeals(now, seat, 1)
            legal = kit.legal_moves(state) if state.turn == seat else ()
            assert kit.view(state, seat, inside(now).memory(seat), legal) == now.view(seat)
            # The scenario reader counts the copies of each card, and checks every call and claim.
            written = write_scenario(kit, inside(now).setting._replace(dealt=False), state)
            reread = inside(cardkit.from_position(written)).table
            assert (reread.turn, reread.out) == (now.turn, inside(now).table.out)
            seats = zip(state.hand, _laid(state), now.view(seat).seats, strict=True)
            for hand, laid, known in seats:
                assert not without(known.known, [*hand, *laid])
            changed += state.frozen() != inside(now).state
    assert covered <= happened
    assert changed > 50


def _laid(state):
    return getattr(state, "checki", [()] * len(state.hand))


def test_cards_picked_up_stay_in_that_hand_and_the_rest_go_anywhere():
    game = dwala({"hand": "KS 5C", "down": "7D"}, {"hand": "3C"}, pile="9S", stock="4D")
    game.play("play KS")
    game.play("pickup")
    hands = Counter(write(state.hand[1]) for state in redeals(game, 0, 400))
    assert set(hands) == {"3C 9S KS", "7D 9S KS"}
    assert hands["3C 9S KS"] == pytest.approx(200, abs=35)


def test_a_callers_hands_are_as_likely_as_a_fair_shuffle_makes_them():
    game = kowah(
        {"hand": "2S 2H 4S 4H 6S 6H 8S 8H"},
        {"hand": "3H 3H 3D 5S 5S 5D", "checki": "7S 7S"},
        stock="3H 3S 5S 7S 7D 7D",
    )
    view, fair = game.view(0), Counter()
    for eight in combinations(view.unseen, 8):
        options = checki_options(eight, view.rules)
        fair.update({(eight, laid): 1 / len(options) for laid in options if len(laid) == 2})
    found = Counter(
        (tuple(sorted(state.hand[1] + state.checki[1])), tuple(state.checki[1]))
        for state in redeals(game, 0, 4000)
    )
    assert set(found) <= set(fair)
    for hand, weight in fair.items():
        expected = 4000 * weight / fair.total()
        assert abs(found[hand] - expected) < 4 * expected**0.5 + 1


def test_two_callers_are_treated_alike_when_they_compete_for_cards():
    game = kowah(
        {"hand": "2S 2H 4S 4H 6S 6H 8S 8H"},
        {"hand": "3H 3H 3D 5S 5S 5D", "checki": "7S 7S"},
        {"hand": "9H 9H 9D AS AS AD", "checki": "QC QC"},
        stock="3S 3S 3S 3D 3D 3H 3H 5H 5H 5H 5H 9S 9S 9S 7S 7S 7D 7D 7D KC KC",
    )
    states = redeals(game, 0, 1200)
    threes = [sum(card.rank == "3" for s in states for card in s.hand[n]) for n in (1, 2)]
    assert threes[0] == pytest.approx(threes[1], rel=0.1)


def test_three_callers_with_almost_no_stock_can_still_be_dealt():
    game = kowah(
        {"hand": "2S 2H 4S 4H 6S 6H 8S 8H"},
        {"hand": "3H 3H 3D 5S 5S 5D", "checki": "7S 7S"},
        {"hand": "9H 9H 9D AS AS AD", "checki": "QC QC"},
        {"hand": "8D 8D 8S", "checki": "2H 2H 2D 2D 2S"},
        stock="7S",
    )
    for state in redeals(game, 0, 5):
        assert list(map(len, state.checki)) == [0, 2, 2, 5]
        assert sorted(chain(*state.hand[1:], *state.checki, state.stock)) == list(
            game.view(0).unseen
        )


def test_a_caller_is_never_waiting_for_a_card_it_let_pass():
    game = kowah(
        {"hand": "2S 2H 4S 4H 6S 6H 8S 8H 9D"},
        {"hand": "3H 3H 3D 5S 5S 5D", "checki": "7S 7S"},
        stock="9D 9D 4D",
    )
    assert {tuple(state.checki[1]) for state in redeals(game, 0, 60)} == {
        cards("7S 7S"),
        cards("9D 9D"),
    }
    game.play("discard 9D")
    assert {tuple(state.checki[1]) for state in redeals(game, 0, 60)} == {cards("7S 7S")}
