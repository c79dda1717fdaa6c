"""Questions on which card wins, for whom, and what follows."""

from cardkit.parts import (
    ANA,
    BEN,
    N_,
    SEATS,
    YOU,
    Card,
    Counted,
    Deal,
    Draft,
    Message,
    Seat,
    Sentence,
)

from ..hands import claimant
from ..moves import CLAIM, DISCARD, DRAW, WINS
from .stage import Held, KowahStage, after, winner

_WIN, _NO_CARD = Message("You win"), Message("None of them")
_NOT_CALLED = Message("You have not called checki. Nobody can win without calling first.")


def _verdict(game: Deal, card: Card, won: bool) -> Message:
    """Why this card wins for you, or does not."""
    laid = game.table.checki[YOU]
    if not laid:
        return _NOT_CALLED
    if won:
        reason = N_("You called checki with {laid}, so {card} wins.")
    elif card.rank == laid[0].rank:
        reason = N_("You called checki with {laid}. {card} has the wrong suit.")
    else:
        reason = N_("You called checki with {laid}. {card} does not match them.")
    return Message(reason, laid=laid, card=card)


def _hopeful(s: KowahStage) -> tuple[Held, Card]:
    """Your cards and one more, which wins, just misses, or comes before you have called."""
    mine, wanted, twin = s.caller()
    return s.any((mine, wanted), (mine, s.miss(twin)), (mine.uncalled(), wanted))


def do_you_win(s: KowahStage) -> Draft:
    mine, card = _hopeful(s)
    game = s.game(mine, draw=card)
    won = winner(after(game, DRAW)) == YOU
    asked = Message("You draw {card}. Do you win?", card=card)
    return Draft(game, asked, won, (), _verdict(game, card, won))


def which_card_wins(five: bool, s: KowahStage) -> Draft | None:
    if five and not s.rules.exact_pair:
        return None
    mine, wanted, twin = s.caller()
    if five:
        wanted, second, twin = s.suits()
        mine = Held(mine.hand[:3], (wanted, wanted, second, second, twin))
    cards = [wanted, twin if s.rules.exact_pair else s.card(), s.any(*mine.hand)]
    game = s.game(mine if five or s.any(True, True, True, False) else mine.uncalled())
    laid = game.table.checki
    right = next((c for c in cards if claimant(laid, s.rules, c, YOU, drawn=True) == YOU), None)
    asked = Message("Which card wins for you, if you draw it now?")
    if five:
        reason = N_(
            "You need a card from one of your pairs: {wanted} or {second}. {twin} has no pair."
        )
        why = Message(reason, wanted=wanted, second=second, twin=twin)
        return Draft(game, asked, right, s.mixed(cards), why)
    why = _verdict(game, right or wanted, won=bool(right))
    return Draft(game, asked, right or _NO_CARD, (*s.mixed(cards), _NO_CARD), why)


def after_drawing(s: KowahStage) -> Draft:
    mine, wanted, twin = s.caller()
    card = s.any(wanted, s.miss(twin), s.any(*mine.hand))
    called = card == wanted or s.any(True, False)
    game = s.game(mine if called else mine.uncalled(), draw=card)
    later, asked = after(game, DRAW), Message("You draw {card}. What happens?", card=card)
    discard, keep = Message("You must discard it"), Message("You may keep it")
    if later.outcome:
        right, why = _WIN, [_verdict(game, card, won=True)]
    elif later.legal == (DISCARD[card],):
        fixed = Message("After a call, your cards cannot change.")
        right, why = discard, [_verdict(game, card, won=False), fixed]
    else:
        free = N_("You have not called checki, so you may keep {card} and discard another card.")
        right, why = keep, [Message(free, card=card)]
    return Draft(game, asked, right, (_WIN, discard, keep), why)


def _two_callers(s: KowahStage) -> tuple[Held, Held, Card]:
    """Your cards, Ana's, and one that turns up."""
    (mine, wanted, twin), (hers, her_card, her_twin) = s.caller(), s.caller()
    return mine, hers, s.any(wanted, her_card, s.miss(s.any(twin, her_twin)))


_TAKES = Sentence(
    "{who} called checki and needs {card}. She takes it at once, and wins.",
    "You called checki and need {card}. You take it at once, and win.",
)


def who_gets_the_draw(s: KowahStage) -> Draft:
    mine, hers, card = _two_callers(s)
    game = s.game(mine, hers, Held(), draw=card, turn=BEN)
    taker = winner(after(game, DRAW))
    missed = N_("{card} does not match your {mine} or Ana’s {hers}. So Ben gets it.")
    reason = missed if taker is None else _TAKES
    why = Message(reason, who=taker, mine=mine.checki, hers=hers.checki, card=card)
    asked = N_("Ana called checki with {pair}. Ben draws {card}. Who gets that card?")
    right = BEN if taker is None else taker
    return Draft(game, Message(asked, pair=hers.checki, card=card), right, SEATS, why)


def who_claims(s: KowahStage) -> Draft:
    mine, hers, card = _two_callers(s)
    his = Held((card, *s.odd(4), *(each for each in s.ones() if each != card))[:9])
    game = s.game(mine, hers, his, turn=BEN)
    taker = winner(after(game, DISCARD[card]))
    missed = N_("{card} does not match your {mine} or Ana’s {hers}. So nobody wins with it.")
    reason = missed if taker is None else _TAKES
    why = Message(reason, who=taker, mine=mine.checki, hers=hers.checki, card=card)
    asked = N_("Ana called checki with {pair}. Ben discards {card}. Who wins with that card?")
    return Draft(game, Message(asked, pair=hers.checki, card=card), taker, (YOU, ANA, None), why)


def does_ben_claim(s: KowahStage) -> Draft:
    """Ben, as he has to jump ahead of Ana."""
    his, wanted, twin = s.caller()
    card = s.any(wanted, s.miss(twin))
    game = s.game(Held((card, *s.odd(8))), Held(), his)
    won = winner(after(game, DISCARD[card])) == BEN
    if won:
        reason = N_("Ben needs {card}. He takes it at once and wins, before Ana has her turn.")
    else:
        reason = N_("{card} does not match Ben’s {pair}, so he cannot take it.")
    asked = N_("Ben called checki with {pair}. You discard {card}. Does Ben win?")
    cards = {"pair": his.checki, "card": card}
    return Draft(game, Message(asked, **cards), won, (), Message(reason, **cards))


def may_claim(s: KowahStage) -> Draft:
    mine, card = _hopeful(s)
    game = s.game(mine, Held((card, *s.odd(8))), turn=ANA)
    game.play(DISCARD[card])
    asked = Message("Ana just discarded {card}. May you claim it and win?", card=card)
    return Draft(game, asked, CLAIM, (), _verdict(game, card, CLAIM in game.legal))


_SOURCES = {
    "single": N_("Ana drew {card}. That is a single game: {points}."),
    "double": N_("Ana discarded {card}. That is a double game: {points}."),
    "triple": N_("You drew {card} yourself. That is a triple game: {points}."),
}


def how_many_points(s: KowahStage) -> Draft:
    """The picture shows where the card is. Words that said so would be the answer."""
    (mine, card, _), turn = s.caller(), s.any(YOU, ANA, ANA)
    if turn == ANA and s.any(True, False):
        game = s.game(mine, Held((card, *s.odd(8))), turn=turn)
        game.play(DISCARD[card])
    else:
        game = s.game(mine, draw=card, turn=turn)
        game.play(DRAW)
    outcome = after(game, CLAIM).outcome
    assert outcome
    scores = {s.kit.rules.worth(win, s.rules) for win in WINS}
    options = sorted(scores if len(scores) > 1 else {outcome.points, outcome.points + 1})
    why = Message(_SOURCES[outcome.reason], card=card, points=Counted(outcome.points, "point"))
    asked = N_(
        "You win with {card}. A drawn card lies by its player, and a discard on the pile. "
        "How many points do you get?"
    )
    return Draft(game, Message(asked, card=card), outcome.points, options, why)


def last_cards(s: KowahStage) -> Draft:
    mine, wanted, twin = s.caller()
    card, stock = s.any((wanted, 1), (s.miss(twin), 1), (s.miss(twin), s.any(2, 3)))
    game = s.game(mine, draw=card, stock=stock)
    later = after(game, DRAW)
    later = later if later.outcome else after(later, DISCARD[card])
    options = _WIN, Message("It ends with no winner"), Message("Play goes on")
    if winner(later) == YOU:
        right, then = 0, Message("The last card of the stock still counts.")
    elif later.outcome:
        right, then = 1, Message("The stock is now empty, so nobody wins.")
    else:
        left = Counted(len(later.table.stock))
        right, then = 2, Message("The stock still has {left}, so play goes on.", left=left)
    asked = Message("You draw {card} and finish your turn. What happens to this deal?", card=card)
    return Draft(game, asked, options[right], options, (_verdict(game, card, won=right == 0), then))


def who_deals_next(s: KowahStage) -> Draft:
    caller, (held, wanted, _) = s.any(*SEATS), s.caller()
    seats = (held if seat == caller else Held() for seat in SEATS)
    card = s.any(wanted, s.card())
    stock = s.any(9, 14) if card == wanted else 1
    game = after(s.game(*seats, draw=card, stock=stock, turn=s.any(*SEATS)), DRAW)
    game = game if game.outcome else after(game, DISCARD[card])
    dealer = Seat(game.next_deal().dealer)
    if winner(game) is None:
        reason = N_(
            "The stock ran out, so nobody won. The same dealer deals again. That is {dealer}."
        )
    else:
        reason = N_("The winner deals next. That is {dealer}.")
    asked = Message("This deal is over. Who deals next?")
    return Draft(game, asked, dealer, SEATS, Message(reason, dealer=dealer))
