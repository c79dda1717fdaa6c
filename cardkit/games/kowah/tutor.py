"""What to tell a beginner at Kowah."""

from collections import Counter
from collections.abc import Iterator

from cardkit.parts import N_, Card, Cards, Message, Move, Remark, Tip, Tutor, joined, without

from .hands import by_rank, pairs, ranks, waits
from .moves import CLAIM, DISCARD, DRAW, TAKE
from .nearness import nearness
from .promise import promise_without
from .view import KowahView


class KowahTutor(Tutor):
    def only_waits(self, view: KowahView) -> bool:
        return bool(view.checki)  # K9

    def is_a_claim(self, move: Move) -> bool:
        return move == CLAIM

    def tips(self, view: KowahView) -> Iterator[Tip]:
        if (card := view.on_offer) is not None:
            words = Message("Claim {card}, because it completes your hand.", card=card)
            yield Tip(CLAIM, words, (card,))
        elif TAKE in view.legal_moves:
            yield _take_or_draw(view)
        elif calls := _live_calls(view):
            yield from map(_call, calls)
        elif len(view.legal_moves) > 1:
            kept = promise_without(view.hand, Counter(view.unseen), view.rules)
            spare = (card for card in kept if _is_spare(view, card))
            yield from (_discard(view, card) for card in sorted(spare, key=lambda c: -kept[c]))

    def remark(self, view: KowahView, move: Move) -> Remark | None:
        if len(view.legal_moves) == 1:
            return None
        if move in (DRAW, TAKE):
            return _on_taking(view) if move == TAKE else _on_drawing(view)
        if move.kind != "discard":  # a variant has added it
            return None
        if move.checki:
            return None  # what comes after a call matters more than praise
        if calls := _live_calls(view):
            laid = calls[0].checki
            words = N_("You could have called checki with {laid}. You cannot win without calling.")
            return Remark("slip", "no call", Message(words, laid=laid), laid)
        card = move.cards[0]
        return None if _is_spare(view, card) else _on_breaking(view, card)


def _of_rank(view: KowahView, card: Card) -> Cards:
    rank = ranks(view.rules)
    return tuple(each for each in view.hand if rank[each] == rank[card])


def _is_spare(view: KowahView, card: Card) -> bool:
    return nearness(without(view.hand, [card]), view.rules) == nearness(view.hand, view.rules)


def _helps(view: KowahView, card: Card) -> bool:
    return nearness(joined(view.hand, [card]), view.rules) > nearness(view.hand, view.rules)


def _makes(view: KowahView, card: Card) -> tuple[str, Cards]:
    """A "set", a "pair" or nothing, and the cards in the hand with which this one makes it."""
    alike = _of_rank(view, card)
    if not _helps(view, card):
        return "", ()
    if len(alike) % 3 == 2:
        return "set", alike[:2]
    twin = next((each for each in alike if pairs((each, card), view.rules)), None)
    return ("pair", (twin,)) if twin else ("", ())


def _live_calls(view: KowahView) -> list[Move]:
    """Those for which a winning card may still come, the one with most such cards first."""
    outs = {
        move: sum(map(view.unseen.count, waits(move.checki, view.rules)))
        for move in view.legal_moves
        if move.checki
    }
    return sorted(filter(outs.__getitem__, outs), key=lambda move: -outs[move])


# Tips


def _take_or_draw(view: KowahView) -> Tip:
    card = view.pile[-1]
    if not _helps(view, card):
        words = Message("Draw, because {card} does not bring you nearer to checki.", card=card)
        return Tip(DRAW, words, (card,))
    shape, held = _makes(view, card)
    if shape == "set":
        why = N_("Take {card}, because it makes a set with {held}.")
    elif shape == "pair":
        why = N_("Take {card}, because it makes a pair with your {held}.")
    else:
        why = N_("Take {card}, because it brings you nearer to checki.")
    return Tip(TAKE, Message(why, card=card, held=held), (*(held or _of_rank(view, card)), card))


def _call(move: Move) -> Tip:
    why = N_("Discard {card} and call checki with {laid}, because you need only one more card.")
    words = Message(why, card=move.cards, laid=move.checki)
    return Tip(move, words, (*move.cards, *move.checki))


def _discard(view: KowahView, card: Card) -> Tip:
    if len(_of_rank(view, card)) == 1:
        words = Message("Discard {card}, because you have no other card of its rank.", card=card)
    else:
        words = Message("Discard {card}, because you are as near to checki without it.", card=card)
    return Tip(DISCARD[card], words, (card,))


# Remarks


def _on_taking(view: KowahView) -> Remark | None:
    card = view.pile[-1]
    shape, held = _makes(view, card)
    if shape == "set":
        words = Message("Good! {card} made a set with {held}.", card=card, held=held)
    elif shape == "pair":
        words = Message("Good! {card} made a pair with your {held}.", card=card, held=held)
    elif _helps(view, card) or _of_rank(view, card):
        return None
    else:
        words = Message("You took {card}, but you had no other card of its rank.", card=card)
        return Remark("slip", "took", words, (card,))
    return Remark("praise", shape, words, (*held, card))


def _on_drawing(view: KowahView) -> Remark | None:
    card = view.pile[-1]
    shape, held = _makes(view, card)
    if shape == "set":
        words = N_("You did not take {card}. It makes a set with {held}.")
    elif shape == "pair":
        words = N_("You did not take {card}. It makes a pair with your {held}.")
    else:
        return None
    return Remark("slip", "left", Message(words, card=card, held=held), (*held, card))


def _on_breaking(view: KowahView, card: Card) -> Remark | None:
    alike = _of_rank(view, card)
    twins = next((pair for pair in pairs(alike, view.rules) if card in pair), ())
    if len(alike) == 3 and sum(len(each) // 3 for each in by_rank(view.hand, view.rules)) == 1:
        words = Message("You broke your only set: {cards}. You need two sets.", cards=alike)
    elif len(alike) == 3:
        words = Message("You broke a set: {cards}. You need two sets.", cards=alike)
    elif twins and not pairs(without(alike, [card]), view.rules):
        words, alike = Message("You broke a pair: {cards}.", cards=twins), twins
    elif len(alike) == 2:
        words = Message("You split {cards}. One more of that rank makes a set.", cards=alike)
    else:
        return None
    return Remark("slip", "broke", words, alike)
