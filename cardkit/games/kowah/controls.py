"""How Kowah looks on a table, and what pressing its cards means."""

from functools import reduce
from typing import Any

from cardkit.parts import (
    Card,
    Cards,
    Controls,
    Group,
    Holdings,
    Move,
    Offer,
    Pick,
    Picked,
    Reader,
    Scene,
    Sense,
    Spot,
    either,
    show,
    tr,
    without,
)

from .hands import HAND_SIZE, HouseRules, by_rank, pairs, ranks, waits
from .moves import CLAIM, DISCARD, DRAW, TAKE
from .view import KowahView, Seat

_DRAW = Sense("Draw", "a button that draws a card")
_SET = Sense("Set", "three cards of one rank")


class KowahControls(Controls):
    relies_on = frozenset({"allowed", "places", "seat_places", "notes"})

    def in_a_lesson(self, aids: bool) -> Controls:
        return _InALesson(self.kit) if aids else _Unaided(self.kit)

    def scene(self, view: Any, reader: Reader) -> Scene:
        places = tuple(_place(view, number, seat) for number, seat in enumerate(view.seats))
        drawn = places[view.seat].shown if view.drawn and view.seat is not None else ()
        hand = _grouped(without(view.hand, drawn), view.rules)
        hand += [Group(tr("Drawn"), drawn)] if drawn else []
        if view.checki and view.outcome and view.outcome.winner == view.seat:
            hand = _grouped(view.seats[view.seat].known, view.rules)
        middle = (zone for zone in self.kit.zones_for(len(places)) if zone.name in self.kit.shared)
        spots = tuple(self.spot(view, zone) for zone in middle)
        pressable = frozenset(["hand", "stock", "pile"])
        starred = frozenset(move.cards[0] for move in view.legal_moves if move.checki)
        return Scene(view.seat, view.turn, places, tuple(hand), spots, pressable, starred=starred)

    def prompt(self, view: Any, picked: Picked) -> str:
        moves = view.legal_moves
        if moves[0] == CLAIM:
            return tr("{card} completes your hand. Claim it!", card=view.drawn or view.pile[-1])
        if moves[0] == DRAW:
            if TAKE in moves:
                return tr("Draw from the stock, or take {card} from the pile.", card=view.pile[-1:])
            return tr("Draw from the stock.")
        if view.checki:
            return tr("{card} does not complete your hand, so discard it.", card=moves[0].cards)
        if picked and any(move.checki for move in moves if move.cards[0] == picked[0].card):
            return tr("Call checki, or just discard.")
        if any(move.checki for move in moves):
            return tr("You can call checki! Choose a card with a star to discard.")
        if picked:
            return tr("Press Discard, or choose another card.")
        return tr("Choose a card to discard.")

    def tap(self, view: Any, picked: Picked, pick: Pick) -> Picked | Move:
        """The new selection, or a move to try. An illegal one is answered with its rule."""
        if pick in picked:
            return ()
        if pick.zone == "stock":
            return DRAW
        if pick.card is None:  # the pile
            if picked and picked[0].card:
                return DISCARD[picked[0].card]
            return CLAIM if CLAIM in view.legal_moves and not view.drawn else TAKE
        if CLAIM in view.legal_moves and pick.card == view.drawn:
            return CLAIM
        return (pick,) if DISCARD[pick.card] in view.legal_moves else DISCARD[pick.card]

    def offers(self, view: Any, picked: Picked, reader: Reader) -> list[Offer]:
        moves = view.legal_moves
        if moves[0].kind != "discard":
            labels = {
                DRAW: tr(_DRAW),
                TAKE: tr("Take {card}", card=view.pile[-1:]),
                CLAIM: tr("Claim {card}", card=view.drawn or view.pile[-1:]),
            }
            return [Offer(labels[move], move) for move in moves]
        chosen = view.drawn or (picked[0].card if picked else None)
        found = [move for move in moves if move.cards[0] == chosen]
        calls = [
            Offer(tr("Checki! Lay {cards}", cards=move.checki), move, _dead_wait(view, move.checki))
            for move in reversed(found[1:])  # five cards first
        ]
        return calls + [Offer(tr("Discard {card}", card=move.cards), move) for move in found[:1]]


class _InALesson(KowahControls):
    """The learner sees the cards that they have laid, as they did not lay them themselves."""

    def scene(self, view: Any, reader: Reader) -> Scene:
        scene = super().scene(view, reader)
        seats = list(scene.seats)
        if view.checki and (mine := seats[view.seat]).spots:
            laid = (Spot("checki", tr("Laid down"), view.checki),)
            seats[view.seat] = mine._replace(spots=laid, note=tr("Checki!"))
        return scene._replace(seats=tuple(seats))


class _Unaided(_InALesson):
    """No sets are marked, and what looks like a call or a claim is on offer, right or wrong."""

    def scene(self, view: Any, reader: Reader) -> Scene:
        scene = super().scene(view, reader)
        if view.outcome:
            return scene
        drawn = scene.hand[-1:] if view.drawn and view.seat == view.holder else ()
        kept = without(view.hand, drawn[0].cards if drawn else ())
        in_order = tuple(sorted(kept, key=lambda card: (_face_value(card.rank), card)))
        return scene._replace(hand=(Group("", in_order), *drawn), starred=frozenset())

    def tap(self, view: Any, picked: Picked, pick: Pick) -> Picked | Move:
        if pick.card and pick not in picked:
            return (pick,)
        is_stray = not picked and (len(view.hand + view.checki) > HAND_SIZE or view.checki)
        if is_stray and (pick.zone == "pile" or view.legal_moves[0] != DRAW):
            return picked  # a tap on a heap must not count as an answer
        return super().tap(view, picked, pick)

    def offers(self, view: Any, picked: Picked, reader: Reader) -> list[Offer]:
        if len(view.hand + view.checki) == HAND_SIZE:
            found = [Offer(tr(_DRAW), DRAW)] if view.stock_size else []
            found += [Offer(tr("Take {card}", card=view.pile[-1:]), TAKE)] if view.pile else []
            return found + [Offer(tr("Claim a win"), CLAIM)] * bool(view.checki)
        if not (chosen := picked[0].card if picked else view.drawn):
            return []
        discard = Offer(tr("Discard {card}", card=chosen), DISCARD[chosen])
        if view.checki:
            return [discard, Offer(tr("Claim a win"), CLAIM)]
        calls = (
            Offer(tr("Checki: {cards}", cards=laid), Move("discard", (chosen,), ("checki", *laid)))
            for laid in _might_be_laid(without(view.hand, [chosen]), view.rules)
        )
        return [discard, *calls]


def _might_be_laid(eight: Cards, rules: HouseRules) -> list[Cards]:
    """Every pair, and any five of a rank, whatever the other cards are."""
    groups = by_rank(eight, rules)
    fives = [alike for alike in groups if len(alike) == 5]
    return [pair for alike in groups for pair in pairs(alike, rules)] + fives


def _place(view: KowahView, number: int, seat: Seat) -> Holdings:
    laid = (Spot("checki", tr("On the table"), (), seat.checki_size, under="checki"),)
    if view.outcome and view.outcome.winner == number:
        if len(seat.known) > HAND_SIZE:
            return Holdings(len(seat.known), note=tr("Winner"), shown=seat.known)
        return Holdings(seat.hand_size, laid, note=tr("Winner"))
    note = tr("Checki!") if seat.checki_size else ""
    if number == view.seat and view.checki:
        note = tr("Checki! Waiting for {cards}", cards=_wanted(view.checki, view.rules))
    shown = (view.drawn,) if view.drawn and number == view.holder else ()
    return Holdings(seat.hand_size, laid, note=note, shown=shown)


def _grouped(hand: Cards, rules: HouseRules) -> list[Group]:
    """Sets, then pairs, then the rest, each with the ones first."""
    sets, twos, rest = [], [], list[Card]()
    for alike in sorted(by_rank(hand, rules), key=lambda alike: _face_value(alike[0].rank)):
        pair = next(iter(pairs(alike, rules)), ()) if len(alike) % 3 == 2 else ()
        others = without(alike, pair)
        whole = len(others) - len(others) % 3
        sets += [Group(tr(_SET), others[start : start + 3]) for start in range(0, whole, 3)]
        twos += [Group(tr("Pair"), pair)] if pair else []
        rest += others[whole:]
    paired = {ranks(rules)[group.cards[0]] for group in twos}
    sets.sort(key=lambda group: ranks(rules)[group.cards[0]] in paired)  # keep five alike together
    return sets + twos + ([Group("", tuple(rest))] if rest else [])


def _face_value(rank: str) -> int:
    return int(rank) if rank.isdigit() else 1


def _wanted(laid: Cards, rules: HouseRules) -> str:
    wanted = [show([card]) for card in sorted(waits(laid, rules))] or [""]
    return reduce(lambda others, last: either([others, last]), wanted)


def _dead_wait(view: KowahView, laid: Cards) -> str:
    """A warning if no winning card can still be drawn or discarded."""
    others = [seat for n, seat in enumerate(view.seats) if n != view.seat and not seat.checki_size]
    may_come = sum((seat.known for seat in others), view.unseen)
    if not waits(laid, view.rules).isdisjoint(may_come):
        return ""
    wanted = _wanted(laid, view.rules)
    return tr("Careful: waiting for {cards} is dead. You have seen them all.", cards=wanted)
