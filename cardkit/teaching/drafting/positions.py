"""A moment as a small position: few cards, and a `?` for each that the learner cannot see."""

from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any

from ...engine import Kit
from ...play import Deal
from ..moments import Moment, Survey
from ..puzzling import Puzzle

HAND = 4  # cards
Keys = dict[str, Any]  # of a scenario


def small_position(puzzle: Puzzle, survey: Survey) -> Keys:
    """It starts one move early, so that the table tells what has just happened."""
    moment, kit, game = puzzle.moment, survey.kit, puzzle.moment.game()
    last = game.moves[-1:]
    exact = game.rewound(len(game.steps) - len(last)).position()
    exact = {key: value for key, value in exact.items() if key not in ("version", "game")}
    exact |= {"moves": list(map(str, last))} if last else {}
    named = {str(c) for move in (*last, *moment.state.sealed) if move for c in move.named}
    before = replace(moment, state=moment.earlier or moment.state)
    hidden = set(map(str, moment.hidden_cards & before.hidden_cards)) - named

    best = exact
    if _works(kit, vague := _with_unknowns(kit, exact, hidden), puzzle):
        best = vague
    for place in (place for place in kit.shared if kit.sight[place] == "top"):
        heap = best[place].split()
        if _works(kit, lower := best | {place: " ".join(filter("?".__ne__, heap))}, puzzle):
            best = lower
    if best["stock"] and _works(kit, best | {"stock": "*"}, puzzle) and not game.table.out:
        best = best | {"stock": "*"}
    while smaller := next(
        (each for each in _with_a_card_less(best, moment, named) if _works(kit, each, puzzle)), None
    ):
        best = smaller
    return best if Moment.of(Deal(kit, best)).shows(puzzle.holds, survey) else exact


def _with_unknowns(kit: Kit, keys: Keys, hidden: set[str]) -> Keys:
    def vague(table: Keys, places: tuple[str, ...]) -> Keys:
        spelt = {place: table[place].split() for place in places}
        return table | {k: " ".join("?" if c in hidden else c for c in v) for k, v in spelt.items()}

    return vague(keys, kit.shared) | {"seats": [vague(seat, kit.zones) for seat in keys["seats"]]}


def _with_a_card_less(keys: Keys, moment: Moment, named: set[str]) -> list[Keys]:
    """In every hand. Cards that could be played go first, so that a guess is likely to miss."""
    hand = keys["seats"][0].get("hand", "").split()
    playable = {str(card) for move in moment.legal for card in move.named}
    found = []
    for card in sorted(hand, key=lambda card: card not in playable) if len(hand) > HAND else ():
        found.append(smaller := deepcopy(keys))
        for number, seat in enumerate(smaller["seats"]):
            held = seat["hand"].split()
            spare = [each for each in held if each not in named] if number else [card]
            if spare and (len(held) > 2 or not number):
                held.remove(spare[-1])
            seat["hand"] = " ".join(held)
    return found


def _works(kit: Kit, keys: Keys, puzzle: Puzzle) -> bool:
    """Is the answer the same there, and can the game go on whatever the learner does?"""
    with suppress(Exception):  # its rules may count on a card that has gone
        game = Deal(kit.bare, keys)
        if game.turn == 0 and puzzle.holds(Moment.of(game)):
            after = [copy(game) for _ in game.legal[:20]]
            for each, move in zip(after, game.legal, strict=False):
                each.play(move)
            return all(each.legal or each.outcome for each in after)
    return False
