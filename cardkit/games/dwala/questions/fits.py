"""Questions on which cards may go on the pile."""

from collections.abc import Callable

from cardkit.parts import N_, RANKS, Card, Cards, Deal, Draft, Message, OfRank

from ..moves import HEIGHT, RED_JACKS, fitting
from ..powers import free_ranks, to_answer
from .stage import DwalaStage, play

Case = Callable[[DwalaStage], tuple[Card, Cards]]  # the card that matters, and the pile


def plain(s: DwalaStage) -> tuple[Card, Cards]:
    top = s.card()
    return s.near(top), s.any(*[s.pile(top)] * 11, ())


def on_several(s: DwalaStage) -> tuple[Card, Cards]:
    pile = s.alike(s.any(2, 3))
    return s.near(pile[-1]), pile


def reset(s: DwalaStage) -> tuple[Card, Cards]:
    """A 2 in the hand, on top of the pile, or covered and so of no use."""
    rank = s.any(*s.rules.powers.ranks("reset") or ["2"])
    high, low = s.card(s.any(*s.plain[-4:])), s.card(s.any(*s.plain[:4]))
    match s.any("held", "on top", "covered", "covered"):
        case "held":
            return s.card(rank), s.pile(high)
        case "on top":
            return low, (*s.pile(high, 2), s.card(rank))
    return low, (s.card(), s.card(rank), high)


def trick(s: DwalaStage) -> tuple[Card, Cards]:
    burning = s.any(*s.rules.powers.ranks("burn") or ["10"])
    card = s.card(burning, red_jack=s.any(True, False, False))
    return card, s.pile(s.near(card))


def lower(s: DwalaStage) -> tuple[Card, Cards]:
    top = s.card(s.any(*s.rules.powers.ranks("lower")))
    return s.any(*[s.near(top)] * 3, s.card("2")), s.pile(top)


def invisible(s: DwalaStage) -> tuple[Card, Cards]:
    top, cover = s.card(), s.card(s.any(*s.rules.powers.ranks("invisible")))
    if s.any(True, False, False, False):
        return cover, s.pile(top)
    return s.card(), (*s.pile(top, 2), cover)


def may_play(case: Case, s: DwalaStage) -> Draft:
    card, pile = case(s)
    game = s.game(s.holding(card), pile=pile)
    return Draft(game, Message("May you play {card}?", card=card), play(card), (), why(game, card))


def may_play_four(s: DwalaStage) -> Draft:
    four = s.alike(4)
    game = s.game(s.holding(*four), pile=s.pile(s.near(four[0])))
    reason = Message("Four of a kind must fit on the pile too."), why(game, four[0])
    asked = Message("May you play {cards} together?", cards=four)
    return Draft(game, asked, play(*four), (), reason)


def how_many_fit(case: Case, s: DwalaStage) -> Draft:
    card, pile = case(s)
    hand = card, *(s.near(s.any(card, *pile[-1:])) for _ in range(2))
    game = s.game(s.seat(hand), pile=pile)
    fit = [each for each in sorted(hand) if play(each) in game.legal]
    total = Message("You may play: {cards}.", cards=fit) if fit else Message("No card fits.")
    asked = Message("How many of the cards in your hand fit on the pile?")
    return Draft(game, asked, len(fit), range(4), (why(game, card), total))


def extreme(highest: bool, s: DwalaStage) -> Draft:
    """Each card is in a place of its own, as a place is shown in order."""
    first = s.any(*range(6, len(RANKS)), len(RANKS) - 1)
    ranks = s.mixed((RANKS * 2)[first - 2 : first + 3])
    cards = tuple(map(s.card, ranks[:3]))
    mine = s.holding(cards[0]) | {"up": (cards[1], s.card(), s.card())}
    game = s.game(mine, s.seat(up=(cards[2], s.card(), s.card())))
    order = sorted(cards, key=s.kit.order)
    if highest:
        asked = Message("Look at {cards}. Of these three, which is highest?", cards=cards)
    else:
        asked = Message("Look at {cards}. Of these three, which is lowest?", cards=cards)
    reason = Message("From low to high: {cards}. The 2 is the highest card of all.", cards=order)
    return Draft(game, asked, order[-1 if highest else 0], cards, reason)


def why(game: Deal, card: Card) -> tuple[Message, ...]:
    """Why the engine lets this card go on the pile, or does not."""
    pile, rules = game.table.pile, game.rules
    top, fits = to_answer(pile, rules), card in fitting(game.kit.bare.rules, pile, rules)
    if not pile:
        return (Message("The pile is empty, so any card fits."),)
    if card.rank in free_ranks(rules):
        return (Message("{card} may go on any card.", card=OfRank(card, capital=True)),)
    if top is None:
        return (Message("The whole pile is invisible, so any card fits."),)
    reason = _against(card, top, fits, game)
    if top != pile[-1]:
        return Message("{cover} is invisible. Look under it.", cover=pile[-1]), reason
    if not fits and (rules.powers.has_one(card) or (card in RED_JACKS and rules.red_jack_passes)):
        return Message("Trick cards must fit too."), reason
    if top not in rules.powers.reset and not rules.powers.reset.isdisjoint(pile[-4:]):
        return Message("Only the top card counts."), reason
    if fits and [each.rank for each in pile[-2:]] == [top.rank] * 2:
        return reason, Message("One card is enough.")
    return (reason,)


def _against(card: Card, top: Card, fits: bool, game: Deal) -> Message:
    powers = game.rules.powers
    if top in powers.reset:
        sentence = N_("Any card may go on {rank}, so {card} fits.")
    elif HEIGHT[card] == HEIGHT[top]:
        sentence = N_("{card} is equal to {top}, so it fits.")
    elif top in powers.lower and fits:
        sentence = N_("After {rank} you go lower, so {card} fits.")
    elif top in powers.lower:
        sentence = N_("After {rank} you go lower. {card} is too high.")
    elif card.rank == RANKS[-1]:
        sentence = N_("The 2 is the highest card, so {card} fits on {top}.")
    elif fits:
        sentence = N_("{card} is higher than {top}, so it fits.")
    else:
        sentence = N_("{card} is lower than {top}, so it does not fit.")
    return Message(sentence, card=card, top=top, rank=OfRank(top))
