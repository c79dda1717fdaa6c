"""What a program can see of cardkit through its public names, as plain data.

`tests/samples/release-1.json` has what `fingerprint` gave in the first release.
"""

import hashlib
from random import Random

import cardkit
from tests.playing import inside

VIEW = "seat turn legal_moves hand checki pile top stock_size unseen"
SEAT = "hand_size known up down_size checki_size passed"
TRIES = ["ready", "pickup", "flip 1", "flip 3", "draw", "take", "claim", "dance", "play 1X"]


def fingerprint(setting):
    """Play a game by a fixed habit. Gives its code, and a digest of all that was seen."""
    game, rng, digest = cardkit.from_position(setting), Random(setting["seed"]), hashlib.sha256()

    def note(*seen):
        digest.update(repr(seen).encode())

    while game.turn is not None and len(game.moves) < 600:
        if rng.random() < 0.1:
            note([_view(game.view(seat)) for seat in range(len(game.names))], _refused(game, rng))
            note(sorted(cardkit.from_position(game.position()).position()["seats"], key=str))
        move = _choice(game, rng)
        note(move.kind, move.cards, move.checki, sum(move.extras) if move.kind == "flip" else 0)
        note([(e.kind, e.seat, e.cards, e.count, e.other, e.rule) for e in game.play(move)])
    note(game.outcome and game.outcome[:4], game.scores, game.dealer, _view(game.view(0)))
    note(game.outcome and inside(game.next_deal()).altered(score_sheet=[]).code())
    return {"code": game.code(), "digest": digest.hexdigest()[:16]}


def _choice(game, rng):
    """Not a built-in bot, which may improve. It collects ranks, so that Kowah deals get won."""
    moves, view = game.legal_moves(), game.view(game.turn)
    ranks = [card.rank for card in view.hand]
    if calls := [move for move in moves if move.checki]:
        moves = calls
    elif moves[0].kind == "discard":
        moves = sorted(moves, key=lambda move: ranks.count(move.cards[0].rank))[:2]
    elif moves[-1].kind == "take":
        moves = moves[-1:] if ranks.count(view.top.rank) == 2 else moves[:1]
    elif rng.random() < 0.9:
        moves = moves[-1:] if moves[0].kind == "swap" else moves[:1]
    return moves[int(rng.random() * len(moves))]


def _view(view):
    def fields(thing, names):
        found = (getattr(thing, name, None) for name in names.split())
        return [sorted(each) if isinstance(each, frozenset) else each for each in found]

    switches = {key: on for key, on in view.rules._asdict().items() if isinstance(on, bool)}
    return fields(view, VIEW), switches, [fields(seat, SEAT) for seat in view.seats]


def _refused(game, rng):
    """The rule that refuses each of some moves."""
    view = game.view(game.turn)
    held = [*view.hand, *getattr(view.seats[view.seat], "up", ()), *view.unseen[:1], "3S"]
    a, b, c = (held[int(rng.random() * len(held))] for _ in range(3))
    legal, rules = set(map(str, game.legal_moves())), []
    cards = [f"play {a}", f"play {a} {b}", f"swap {a} {b}", f"discard {a} checki {b} {c}"]
    for text in [*TRIES, *cards, f"discard {a}"]:
        try:
            game.play(text)
            rules.append(str(game.moves[-1]) in legal)
            game.undo()
        except cardkit.IllegalMove as refusal:
            rules.append(refusal.rule)
    return rules
