"""What a learner is told during a try. An author's words are said only where they can be true."""

import re
from collections.abc import Iterable
from copy import copy

from ..engine import Card, Cards, Move, in_words, rank_name, show, without
from ..play import Deal, Offer
from ..text import ENGLISH, N_, Plural, speaking, tr
from . import runner
from .exercise import CardsExercise, TableExercise

_PLACES = {"stock": N_("Look at the stock."), "pile": N_("Look at the pile.")}


def authored_hint(exercise: TableExercise, game: Deal) -> str:
    """It describes the table as it was set, so it lasts until the learner moves."""
    return "" if runner.own_moves(exercise, game) else exercise.hint


def where_to_look(game: Deal, move: Move, offers: Iterable[Offer]) -> str:
    """A hint that names the cards of a move, the place they come from, or else its button."""
    if move.cards:
        return tr("Look at {cards}.", cards=show(move.cards))
    if (source := copy(game).play(move)[0].source or "") in _PLACES:
        return tr(_PLACES[source])
    if source in game.kit.zones and game.kit.sight[source] == "nobody":
        return tr("Look at your face-down cards.")
    labels = (offer.label for offer in offers if offer.move == move)
    return tr("Press “{button}”.", button=next(labels, in_words(move, game.kit.forms)))


def authored_praise(exercise: TableExercise, game: Deal) -> str:
    """`if_done`, unless it names a card that the solution uses and this try did without."""
    used = _cards_of(runner.own_moves(exercise, game))
    unused = (card for card in _cards_of(exercise.solution) if card not in used)
    is_untrue = any(_names(exercise.written.if_done, card, used) for card in unused)
    return "" if is_untrue else exercise.if_done


def authored_miss(exercise: TableExercise, game: Deal) -> str:
    so_far = runner.story(exercise, game)
    return next((each.say for each in exercise.misses if each.goal.met(so_far)), exercise.if_missed)


def why_missed(exercise: TableExercise, game: Deal) -> str:
    if said := authored_miss(exercise, game):
        return said
    if runner.verdict(exercise, game):
        return tr("That is allowed, but it does not reach the goal.")
    return tr("After that move, there is no way to reach the goal.")


def why_not_these(exercise: CardsExercise, chosen: Cards) -> str:
    """What is wrong with a choice of cards, beside the answer that it is nearest to."""
    answer = min(
        exercise.answers, key=lambda each: len(without(chosen, each) + without(each, chosen))
    )
    if extra := without(chosen, answer):
        if not without(answer, chosen):
            return tr("You chose too many cards.")
        return tr("Look again at {card}.", card=extra[0])
    if missing := without(answer, chosen):
        needed = Plural("You need {count} more card.", "You need {count} more cards.")
        return tr(needed, count=len(missing))
    early, due = next(two for two in zip(chosen, answer, strict=True) if two[0] != two[1])
    return tr("{card} comes before {other}.", card=due, other=early)


def _cards_of(moves: list[Move] | tuple[Move, ...]) -> Cards:
    return tuple(card for move in moves for card in move.named)


def _names(words: str, card: Card, used: Cards) -> bool:
    """As `K♥` or `KH`, or as `King` if no other King was used."""
    with speaking(ENGLISH):
        spellings = [show([card]), str(card)]
        if all(each.rank != card.rank for each in used):
            spellings += [rank_name(card), rank_name(card).lower()]
    return bool(re.search(rf"\b({'|'.join(spellings)})s?(?![\w♠♥♦♣])", words))
