"""Questions on what a play makes happen."""

from collections.abc import Callable, Mapping

from cardkit.parts import (
    ANA,
    BEN,
    N_,
    SEATS,
    YOU,
    Card,
    Cards,
    Counted,
    Deal,
    Draft,
    Event,
    Message,
    OfRank,
    Seat,
    Sentence,
)

from ..moves import STALEMATE_AFTER
from .stage import DwalaStage, after, play

Case = Callable[[DwalaStage], tuple[Cards, Cards]]  # the cards played, and the pile


def draws(big: bool, s: DwalaStage) -> Draft:
    size = s.rules.hand_size
    held, played = size, s.any(*range(1, min(size, 3) + 1))
    if big:  # and either stays big, or is played down to below the usual size
        stays = s.any(*range(size + 1, 8), 7), s.any(1, 2)
        held, played = s.any(stays, (size + 1, 2), (size + 1, min(size + 1, 3)))
    cards = s.alike(played)
    hand, stock = cards + s.others(held - len(cards), cards[0]), s.any(5, 6, 7, 8)
    stock = stock if big else s.any(0, 1, 2, stock, stock, stock)
    game = s.game(s.seat(hand), pile=s.pile_for(cards[0]), stock=stock)
    events, left = after(game, play(*cards))[1], len(hand) - len(cards)
    drawn = events["draw"].count if "draw" in events else 0
    if not stock:
        reason = N_("The stock is empty, so you draw nothing.")
    elif not drawn:
        reason = N_("You still hold {left}. That is enough, so you draw nothing.")
    elif left + drawn < size:
        reason = N_("The stock has only {drawn}, so that is all you draw.")
    elif left + drawn > size:
        reason = N_("You played from a hand of {held}. With this house rule, you draw {drawn}.")
    else:
        reason = N_(
            "After playing, you hold {left}. You draw {drawn}, so that you hold {size} again."
        )
    why = Message(reason, left=Counted(left), drawn=Counted(drawn), size=size, held=held)
    asked = Message("You play {cards}. How many cards do you draw?", cards=cards)
    return Draft(game, asked, drawn, range(min(size, 2 if big else 3) + 1), why)


def ten(s: DwalaStage) -> tuple[Cards, Cards]:
    """Or a card that might be taken for one that burns."""
    burning = s.rules.powers.ranks("burn")
    if s.any(True, False):
        cards: Cards = (s.card(s.any("2", "A", "9", "J") if burning else "10"),)
    else:
        cards = (s.card(s.any(*burning)),) if burning else s.alike(4)
    return cards, s.pile_for(cards[0], s.any(1, 2, 3))


def four(s: DwalaStage) -> tuple[Cards, Cards]:
    """Or three, or four that are not played together."""
    alike = s.alike(4)
    pile = s.pile_for(alike[0], s.any(1, 2, 3))
    played, before = s.any((4, 0), (4, 0), (4, 0), (3, 0), (3, 1), (2, 2))
    return alike[:played], pile + alike[played : played + before]


def _burning(case: Case, s: DwalaStage) -> tuple[Deal, Cards, int, Message]:
    cards, pile = case(s)
    game = s.game(s.holding(*cards), pile=pile)
    later, events = after(game, play(*cards))
    burnt = len(later.table.out) - len(game.table.out)
    if "burn_four" in events:
        reason = N_(
            "Four of a kind burn the pile. The pile’s {pile} and your {played} leave the game."
        )
    elif burnt:
        reason = N_("{rank} burns the pile. The pile’s {pile} and your {cards} leave the game.")
    elif len(cards) == 1:
        reason = N_("{rank} does not burn the pile. {cards} stays on top.")
    elif s.rules.four_across_turns:
        reason = N_("{cards} do not make four of a kind, so the pile stays.")
    else:
        reason = N_("You play only {played}. To burn the pile, you must play four together.")
    rank, played = OfRank(cards[0], capital=True), Counted(len(cards))
    why = Message(reason, cards=cards, rank=rank, played=played, pile=Counted(len(pile)))
    return game, cards, burnt, why


def does_it_burn(case: Case, s: DwalaStage) -> Draft:
    game, cards, burnt, why = _burning(case, s)
    asked = Message("You play {cards}. Does the pile burn?", cards=cards)
    return Draft(game, asked, burnt > 0, (), why)


def how_many_burn(case: Case, s: DwalaStage) -> Draft | None:
    if case is ten and not s.rules.powers.burn:
        return None
    game, cards, burnt, why = _burning(case, s)
    options = (0, 2, 3, 4) if case is ten else (0, 5, 6, 7)
    asked = Message("You play {cards}. How many cards leave the game?", cards=cards)
    return Draft(game, asked, burnt, options, why) if burnt in options else None


def _jack(s: DwalaStage) -> tuple[Card, Cards]:
    jack = s.card("J", red_jack=s.any(True, True, False))
    return jack, s.pile_for(jack)


def _no_pass(s: DwalaStage, jack: Card) -> Message:
    if s.rules.red_jack_passes:
        return Message("{jack} is black. Only a red Jack moves the hands.", jack=jack)
    return Message("With this house rule, {jack} does not move the hands.", jack=jack)


def who_gets_your_hand(s: DwalaStage) -> Draft | None:
    if not s.rules.red_jack_passes:
        return None
    jack, pile = _jack(s)
    mine = s.seat((jack, *s.others(2, jack)))
    game = s.game(mine, s.seat(), s.any(s.seat(), {}), pile=pile, stock=0)
    later = after(game, play(jack))[0]
    passes = (e for e in later.events(-1, YOU) if e.kind == "pass" and e.seat == YOU)
    taker = next((Seat(event.other or 0) for event in passes), None)
    if taker == ANA:
        reason = N_(
            "{jack} is a red Jack, so hands go to the right. Ben has finished, so Ana gets yours."
        )
    else:
        reason = N_("{jack} is a red Jack, so every hand goes to the right. Ben is on your right.")
    why = Message(reason, jack=jack) if taker else _no_pass(s, jack)
    asked = Message("You play {jack}. Who gets your hand?", jack=jack)
    return Draft(game, asked, taker, (ANA, BEN, None), why)


def hand_after_a_jack(s: DwalaStage) -> Draft:
    (jack, pile), (mine, hers, his, _) = _jack(s), s.mixed([1, 2, 3, 4])
    hand = jack, *s.others(mine, jack)
    game = s.game(s.seat(hand), s.seat(hers), s.seat(his), pile=pile, stock=0)
    later, events = after(game, play(jack))
    held = len(later.table.hand[YOU])
    reason = N_(
        "{jack} is a red Jack, so every hand goes to the right. You get Ana’s hand: {count}."
    )
    why: object = Message(reason, jack=jack, count=Counted(held))
    if "jack" not in events:
        why = _no_pass(s, jack), Message("You still hold {count}.", count=Counted(held))
    asked = Message("You play {jack}. How many cards are in your hand after that?", jack=jack)
    return Draft(game, asked, held, (1, 2, 3, 4), why)


def next_after_the_dealer(power: str, s: DwalaStage) -> Draft | None:
    """The dealer stands for any seat, so that the words name nobody."""
    ranks = s.rules.powers.ranks(power) if power else s.plain
    if not ranks:
        return None
    card = s.card(s.any(*ranks) if power == "burn" or s.any(True, True, False) else "")
    dealer = s.any(*SEATS)
    seats = [s.holding(card) if seat == dealer else s.seat() for seat in SEATS]
    way = s.any("clockwise", "anticlockwise") if power == "reverse" else "clockwise"
    game = s.game(*seats, pile=s.pile_for(card), dealer=dealer, turn=dealer, direction=way)
    later, events = after(game, play(card))
    asked = Message("The dealer plays {card}. Who plays next?", card=OfRank(card))
    why = _why_next(later, events, card, dealer)
    if power and not s.rules.powers.has_one(card):
        why = Message("{rank} has no power.", rank=OfRank(card, capital=True)), why
    return Draft(game, asked, Seat(later.table.turn), SEATS, why)


def _why_next(later: Deal, events: Mapping[str, Event], card: Card, mover: Seat) -> object:
    rank, turn, why = OfRank(card, capital=True), Seat(later.table.turn), []
    if "skip" in events:
        missed = Sentence("{rank} makes {who} miss a turn.", "{rank} makes you miss a turn.")
        why.append(Message(missed, rank=rank, who=Seat(events["skip"].seat)))
    elif "reverse" in events:
        why.append(Message("{rank} changes the direction of play.", rank=rank))
    elif not later.table.pile:
        why.append(Message("{rank} burns the pile.", rank=rank))
    if turn == mover:
        return *why, Message(Sentence("{who} plays again.", "You play again."), who=turn)
    if later.table.direction == 1:
        sentence = N_("Play goes clockwise, from {mover} to {turn}.")
    else:
        sentence = N_("Play goes anticlockwise, from {mover} to {turn}.")
    return *why, Message(sentence, mover=mover, turn=turn)


def have_you_finished(s: DwalaStage) -> Draft:
    card = s.card()
    up, down = s.any((0, 0), (0, 0), (0, 1), (0, 2), (1, 3))
    rivals = s.seat(2, 1), s.seat(1, 0, 2)
    game = s.game(s.seat([card], up, down), *rivals, pile=s.pile_for(card), stock=0)
    finished = "finish" in after(game, play(card))[1]
    if finished:
        reason = N_("{card} was your very last card, so you have finished. Ana and Ben play on.")
    else:
        reason = N_(
            "You still have {count} on the table. You finish only when all your cards are gone."
        )
    why = Message(reason, card=card, count=Counted(up + down))
    return Draft(game, Message("You play {card}. Have you finished?", card=card), finished, (), why)


def next_after_you(s: DwalaStage) -> Draft:
    card, rivals = s.card(), [s.seat(2, 0, 2), s.seat(1, 1)]
    gone = s.any(0, 0, 1)
    rivals[gone] = {}
    game = s.game(s.seat([card], 0, s.any(0, 1, 2)), *rivals, pile=s.pile_for(card), stock=0)
    later, events = after(game, play(card))
    finished = Message("{rival} has finished, and gets no more turns.", rival=SEATS[gone + 1])
    asked = Message("You play {card}. Who plays next?", card=card)
    if later.turn is None:
        ends = N_("{card} was your last card. Only one player has cards now, so the game ends.")
        return Draft(game, asked, None, (ANA, BEN, None), Message(ends, card=card))
    options = (ANA, BEN, None) if later.turn else (YOU, ANA, BEN)  # a power may bring it back
    why = finished, _why_next(later, events, card, YOU)
    return Draft(game, asked, Seat(later.turn), options, why)


def _last_card(s: DwalaStage, ends: bool) -> tuple[Deal, Deal, Message]:
    """Somebody plays a last card, before and after."""
    card, (mover, other, third) = s.card(), s.mixed(SEATS)
    seats = {
        mover: s.seat([card], 0, 0),
        other: s.seat(s.any(2, 3, 4), 0, s.any(0, 1, 2)),
        third: {} if ends else s.seat(s.any(2, 3), 0, s.any(0, 1)),
    }
    game = s.game(*map(seats.__getitem__, SEATS), pile=s.pile_for(card), stock=0, turn=mover)
    finishes = Message(Sentence("{who} finishes.", "You finish."), who=mover)
    return game, after(game, play(card))[0], finishes


_KING = Sentence(
    "Only {who} has cards left, so {who} loses and is the Dwala King.",
    "Only you have cards left, so you lose and are the Dwala King.",
)


def who_is_king(s: DwalaStage) -> Draft:
    game, later, finishes = _last_card(s, s.any(True, True, True, False))
    king = Seat(later.outcome.loser or 0) if later.outcome else None
    goes_on = Message("Two players still have cards, so there is no King yet.")
    why = finishes, goes_on if king is None else Message(_KING, who=king)
    asked = Message("The player with just one card plays it. Who is the Dwala King now?")
    return Draft(game, asked, king, (*SEATS, None), why)


def who_deals_next(s: DwalaStage) -> Draft:
    game, later, finishes = _last_card(s, ends=True)
    dealer = Seat(later.next_deal().dealer)
    why = finishes, Message(_KING, who=dealer), Message("The King deals next.")
    asked = Message("The player with just one card plays it. Who deals the next game?")
    return Draft(game, asked, dealer, SEATS, why)


def stalemate(s: DwalaStage) -> Draft:
    card, quiet = s.card(), STALEMATE_AFTER - s.any(1, 1, 1, 1, 2, 101)
    face_up = s.seat(0, [card, *s.others(1, card)])
    mine = s.any(face_up, *[s.seat([card, *s.others(2, card)])] * 3)
    game = s.game(mine, pile=s.pile_for(card), stock=0, quiet=quiet)
    later, events = after(game, play(card))
    if later.outcome:
        reason = N_("That makes {count} such moves in a row. The game ends with no King.")
    elif later.table.quiet:
        reason = N_("That makes only {count} such moves in a row. A stalemate needs {limit}.")
    elif "play_up" in events:
        reason = N_("{card} is a table card, so the count starts again.")
    else:
        reason = N_("{card} burns the pile, so the count starts again.")
    asked = N_(
        "For {quiet} moves, nobody drew, burnt the pile or used a table card. "
        "You play {card}. Is it a stalemate now?"
    )
    why = Message(reason, card=card, count=later.table.quiet, limit=STALEMATE_AFTER)
    return Draft(game, Message(asked, quiet=quiet, card=card), "stalemate" in events, (), why)
