"""One harness: random games of both kinds, at every table size and under every house rule."""

import itertools
import pickle
from collections import Counter
from copy import copy
from random import Random

import pytest

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import PACK, Card, cards, without
from cardkit.engine.moves import Move
from cardkit.engine.views import Memory
from tests.playing import CLASSES, inside, invented


def every_setting():
    for name, game in CLASSES.items():
        kit = kit_for(game)
        flags = itertools.product([False, True], repeat=len(kit.book.house_rules))
        choices = [dict(zip(kit.book.house_rules, each, strict=True)) for each in flags]
        tables = zip(range(64), itertools.cycle(choices), itertools.cycle(kit.players))
        for seed, rules, players in tables:
            yield pytest.param(game, players, seed, rules, id=f"{name}-{players}-{seed}")
            rules = rules | invented(game, Random(seed))
            if players % 5 == 0 and rules["hand_size"] == 5:  # more than the packs can deal
                rules["hand_size"] = 4
            yield pytest.param(game, players, seed, rules, id=f"{name}-{players}-{seed}-invented")


@pytest.mark.parametrize(("kind", "players", "seed", "rules"), list(every_setting()))
def test_a_random_game_keeps_every_promise(kind, players, seed, rules):
    rng = Random(seed)
    game = kind(players, seed=seed, dealer=seed % players, **rules)
    twin, start = kind(players, seed=seed, dealer=seed % players, **rules), game.position()
    # Random play alone seldom calls checki or empties a hand, so half the moves are sensible.
    bots = [cardkit.bot(inside(game).kit.name, level) for level in ("random", "basic")]
    others = [cardkit.bot(inside(game).kit.name, level) for level in ("easy", "strong")]
    while game.turn is not None:
        assert len(inside(game).steps) < 20_000, "every game ends"
        rare = any(move.checki or move.kind == "claim" for move in game.legal_moves())
        if rng.random() < (0.5 if rare else 0.015):
            check_everything(game, rng)
            assert all(bot(game.view(game.turn), rng) in game.legal_moves() for bot in others)
        game.play(rng.choice(bots)(game.view(game.turn), rng))
    check_everything(game, rng)
    assert twin.position() == start, "two games share nothing"


def check_everything(game, rng):
    check_cards_are_conserved(game)
    check_round_trips(game)
    check_memory_is_true(game)
    if game.turn is not None:
        check_a_move_is_accepted_exactly_when_listed(game, rng)
        check_hidden_cards_do_not_show(game, rng)


def zones(game):
    now = game.position()
    held = [cards(seat[zone]) for seat in now["seats"] for zone in inside(game).kit.zones]
    return [*held, cards(now["stock"]), cards(now["pile"])]


def check_cards_are_conserved(game):
    everywhere = Counter(itertools.chain(*zones(game), inside(game).table.out))
    assert everywhere == Counter(inside(game).kit.pack(len(game.names), inside(game).rules))


def check_round_trips(game):
    seats = range(len(game.names))
    views = [game.view(seat) for seat in seats]
    decoded = cardkit.loads(game.code())
    assert (decoded.moves, decoded.position()) == (game.moves, game.position())
    assert [decoded.view(seat) for seat in seats] == views
    reread = cardkit.from_position(game.position())
    assert (inside(reread).state, reread.scores) == (inside(game).state, game.scores)
    if game.turn is not None:
        code = game.code()
        game.play(game.legal_moves()[-1])
        game.view(0)
        game.undo()
        assert (game.code(), [game.view(seat) for seat in seats]) == (code, views)


def check_memory_is_true(game):
    held = [cards(f"{seat['hand']} {seat.get('checki', '')}") for seat in game.position()["seats"]]
    for viewer in range(len(held)):
        for seat, truth in zip(game.view(viewer).seats, held, strict=True):
            assert not without(seat.known, truth)


def check_a_move_is_accepted_exactly_when_listed(game, rng):
    book = inside(game).kit.book_under(inside(game).rules)
    legal, before = game.legal_moves(), game.code()
    assert len(set(legal)) == len(legal) > 0
    mine = [
        c
        for zone in inside(game).kit.zones
        for c in cards(game.position()["seats"][game.turn][zone])
    ]

    def some(count):
        return tuple(sorted(rng.sample([*mine, rng.choice(PACK)], min(count, len(mine)))))

    tries = [Move(kind) for kind in ("ready", "pickup", "draw", "take", "claim")]
    tries += [Move("flip", (), (slot,)) for slot in range(1, 5)]
    for _ in range(8):
        tries += [
            Move("play", some(rng.randint(1, 3))),
            Move("swap", some(2)[:: rng.choice([1, -1])]),
        ]
        laid = some(rng.choice([0, 2, 2, 5]))
        tries += [Move("discard", some(1), laid and ("checki", *laid))]
    for move in legal + tries:
        trial = copy(game)
        try:
            trial.play(str(move))
        except cardkit.IllegalMove as refusal:
            assert move not in legal
            assert "You may:" not in str(refusal), "our own games always know why"
            assert refusal.rule is None or refusal.rule in book.rules
            assert trial.code() == before
        else:
            assert move in legal


def check_hidden_cards_do_not_show(game, rng):
    """Shuffle the stock with the cards that a seat cannot see: it must not be able to tell."""
    now = game.position()
    viewer = rng.randrange(len(game.names))
    places = [(now, "stock")] + [(seat, "down") for seat in now["seats"] if "down" in seat]
    places += [
        (seat, "hand")
        for number, seat in enumerate(now["seats"])
        if number not in (viewer, now.get("claim_from")) and not seat.get("checki")
    ]
    plain = cardkit.from_position(now)
    pool = [card for table, zone in places for card in table[zone].split()]
    rng.shuffle(pool)
    for table, zone in places:
        table[zone] = " ".join(pool.pop() for _ in table[zone].split())
    shuffled = cardkit.from_position(now)
    assert shuffled.view(viewer) == plain.view(viewer)
    assert inside(shuffled).text(viewer) == inside(plain).text(viewer)
    # Not even its private fields hold a card that it has not seen.
    view = game.view(viewer)
    assert pickle.loads(pickle.dumps(view)) == view
    seen = set(without(inside(game).kit.pack(len(game.names), inside(game).rules), view.unseen))
    # The whole pack is no secret, and nor is the list of unseen cards once it is worked out.
    fields = [value for name, value in vars(view).items() if name not in ("_shape", "unseen")]
    assert set(cards_within(fields)) <= seen


def cards_within(value):
    if isinstance(value, Card):
        yield value
    elif isinstance(value, Memory):
        yield from cards_within(list(vars(value).values()))
    elif isinstance(value, dict):
        yield from cards_within(list(value.values()))
    elif isinstance(value, tuple | list):
        for each in value:
            yield from cards_within(each)
