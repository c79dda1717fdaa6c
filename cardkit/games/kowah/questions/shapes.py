"""Questions on the pack, and on which cards make a set, a pair or a checki."""

from collections.abc import Callable

from cardkit.parts import N_, PACK, Card, Cards, Deal, Draft, Listed, Message, Move, without

from ..hands import HAND_SIZE, KINDS, by_rank, pairs
from .stage import Held, KowahStage

Case = Callable[[KowahStage], Cards]


def in_the_pack(s: KowahStage) -> Draft:
    game, pack = s.game(Held(s.odd(HAND_SIZE)), pile=[]), s.kit.pack(2, s.rules)
    right = s.any(*without(KINDS, game.table.hand[0]))
    wrong = s.mixed(card for card in PACK if card not in pack)[:2]
    reason = N_("{card} is in it. The pack has Ace to 9 in ♠ ♥ ♦. Its only clubs are J♣ Q♣ K♣.")
    asked = Message("Which card is in the Kowah pack?")
    return Draft(game, asked, right, s.mixed([right, *wrong]), Message(reason, card=right))


def copies_unseen(s: KowahStage) -> Draft:
    card, twin, _ = s.suits()
    held = (twin, *[card] * s.any(0, 1, 2, 3))
    game = s.game(Held(held + s.odd(HAND_SIZE - len(held))), pile=[])
    pack = s.kit.pack(2, s.rules)
    copies, unseen = pack.count(card), without(pack, game.table.hand[0]).count(card)
    reason = N_(
        "The pack has {copies} of each card. You hold {held} of {card}. That leaves {unseen}."
    )
    why = Message(reason, copies=copies, card=card, held=copies - unseen, unseen=unseen)
    asked = Message(
        "Think of the whole pack. How many {card} cards are not in your hand?", card=card
    )
    return Draft(game, asked, unseen, range(copies - 3, copies + 1), why)


def three_numbers(s: KowahStage) -> Cards:
    if s.any(True, False):
        return s.set()
    (card, twin, _), other = s.suits(), s.card()
    flush = tuple(Card(each.rank, card.suit) for each in (card, other, s.card()))
    return s.any(flush, (card, card, other), (card, twin, Card(other.rank, card.suit)))


def three_ones(s: KowahStage) -> Cards:
    ones = s.ones()
    alike = tuple(card for card in ones if card.rank == "A")
    near = s.any(Card("2", "H"), Card("2", "S"), Card("9", "D"))
    return s.any(ones[:3], (*ones[:2], near) if s.rules.ones_together else alike)


def two_numbers(s: KowahStage) -> Cards:
    card, twin, _ = s.suits()
    return card, s.any(card, card, twin, twin, Card(s.card().rank, card.suit))


def two_ones(s: KowahStage) -> Cards:
    first, second, *_ = s.ones()
    return first, s.any(first, second, second if s.rules.exact_pair else s.card())


def _with(s: KowahStage, cards: Cards) -> Deal:
    others = [card for card in s.odd(8) if card.rank not in {each.rank for each in cards}]
    return s.game(Held((*cards, *others)[:HAND_SIZE]))


def _ones(s: KowahStage) -> Message:
    if s.rules.ones_together:
        return Message("Aces, Jacks, Queens and Kings all count as ones.")
    return Message("With this house rule, Ace, Jack, Queen and King are different ranks.")


def is_it_a_set(case: Case, s: KowahStage) -> Draft:
    cards = tuple(sorted(case(s)))
    is_set = len(by_rank(cards, s.rules)) == 1
    if is_set:
        reason = Message("{cards} are three cards of one rank. Suits do not matter.", cards=cards)
    else:
        reason = Message("{cards} are not all one rank, so they are not a set.", cards=cards)
    why = (_ones(s), reason) if case is three_ones else reason
    return Draft(_with(s, cards), Message("Do {cards} make a set?", cards=cards), is_set, (), why)


def is_it_a_pair(case: Case, s: KowahStage) -> Draft:
    cards = tuple(sorted(case(s)))
    is_pair = any(pairs(alike, s.rules) for alike in by_rank(cards, s.rules))
    asked = Message("Do {cards} make a pair?", cards=cards)
    return Draft(_with(s, cards), asked, is_pair, (), _why_pair(s, cards, is_pair))


def _why_pair(s: KowahStage, cards: Cards, is_pair: bool) -> Message:
    if cards[0] == cards[1]:
        reason = N_("{cards} are the very same card twice, so they are a pair.")
    elif is_pair:
        reason = N_("{cards} count as one rank. With this house rule, that is a pair.")
    elif len(by_rank(cards, s.rules)) > 1:
        reason = N_("{cards} are different ranks, so they are not a pair.")
    elif cards[0].rank == cards[1].rank:
        reason = N_("{cards} have different suits. A pair is the very same card twice.")
    else:
        reason = N_("{cards} both count as ones. But a pair is the very same card twice.")
    return Message(reason, cards=cards)


def how_many_sets(case: Case, s: KowahStage) -> Draft | None:
    cards = case(s) + s.any(s.set(), s.odd(3))
    hand = tuple(sorted(cards + s.odd(2)))
    sets = [alike[:3] for alike in by_rank(hand, s.rules) if len(alike) >= 3]
    found = Message("A set is three cards of one rank. You have none.")
    if sets:
        listed = Listed(tuple(sets))
        found = Message("A set is three cards of one rank. You have: {sets}.", sets=listed)
    why = (_ones(s), found) if case is three_ones else found
    asked = Message("How many sets are in your hand?")
    return Draft(s.game(Held(hand)), asked, len(sets), (0, 1, 2), why)


def _nearly_ready(s: KowahStage) -> tuple[Deal, Cards, Cards, Card]:
    """Nine cards: six to keep, two to lay and a spare. Often they are one card short."""
    kept, (card, twin, _), spare = s.set() + s.set(), s.suits(), s.card()
    flaw = s.any("", "", "", "set", "set", "pair")
    kept = (*kept[:-1], s.card()) if flaw == "set" else kept
    two = tuple(sorted((card, twin if flaw == "pair" else card)))
    return s.game(Held((*kept, *two, spare))), kept, two, spare


def _why_call(s: KowahStage, game: Deal, kept: Cards, two: Cards) -> Message:
    if any(move.checki for move in game.legal):
        reason = N_("{first} is a set. {second} is a set. {two} is a pair.")
    elif len(by_rank(kept[3:], s.rules)) > 1:
        reason = N_("You have only one set: {first}. To call, you need two sets and a pair.")
    else:
        return _why_pair(s, two, is_pair=False)
    return Message(reason, first=kept[:3], second=kept[3:], two=two)


def _may_lay(game: Deal, spare: Card, laid: Cards, why: object) -> Draft:
    asked = Message("May you discard {spare} and call checki with {laid}?", spare=spare, laid=laid)
    return Draft(game, asked, Move("discard", (spare,), ("checki", *laid)), (), why)


def may_call(s: KowahStage) -> Draft:
    game, kept, two, spare = _nearly_ready(s)
    return _may_lay(game, spare, two, _why_call(s, game, kept, two))


def discard_to_call(s: KowahStage) -> Draft:
    game, kept, two, spare = _nearly_ready(s)
    cannot, calls = Message("You cannot call"), [move for move in game.legal if move.checki]
    why = [_why_call(s, game, kept, two)]
    why += [Message("{card} is the spare card.", card=move.cards) for move in calls]
    asked = Message("You want to call checki. Which card do you discard?")
    options = *s.mixed([spare, kept[-1], two[0]]), cannot
    return Draft(game, asked, calls[0].cards[0] if calls else cannot, options, why)


def may_lay_five(s: KowahStage) -> Draft:
    (first, second, third), kept, spare = s.suits(), s.set(), s.card()
    flaw = s.any("", "", "", "pairs", "pairs", "set") if s.rules.exact_pair else ""
    last = (first, third) if flaw == "pairs" else (second, s.any(first, third))
    five = tuple(sorted((first, first, second, *last)))
    kept = (*kept[:-1], s.card()) if flaw == "set" else kept
    game = s.game(Held((*kept, *five, spare)))
    laid = five if s.rules.exact_pair else s.any(five, (first, first))
    if not s.rules.exact_pair:
        reason = N_(
            "With this house rule you lay only a pair, like {first}. You never lay five cards."
        )
    elif any(move.checki == five for move in game.legal):
        reason = N_(
            "The five are one rank, with two pairs: {first} and {second}. You keep the set {kept}."
        )
    elif flaw == "set":
        reason = N_("The three cards you keep must be a set. {kept} are not a set.")
    else:
        reason = N_("The five cards must hold two different pairs. These hold only {first}.")
    why = Message(reason, first=(first, first), second=(second, second), kept=kept)
    return _may_lay(game, spare, laid, why)
