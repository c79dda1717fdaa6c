"""Questions on whose turn it is, and on what you may do with yours."""

from cardkit.parts import N_, SEATS, Deal, Draft, Message, Seat, Sentence

from ..hands import HAND_SIZE
from ..moves import DISCARD, DRAW, STALEMATE_AFTER, TAKE
from .stage import Held, KowahStage, after


def who_starts(second: bool, s: KowahStage) -> Draft:
    dealer = s.any(*SEATS)
    # The picture gives the dealer the turn, so that it does not point at the answer.
    game = s.game(Held(), Held(), Held(), dealer=dealer, turn=dealer, pile=[])
    game = game.altered(stock="*")
    dealt = Deal(s.kit, {"players": 3, "dealer": dealer, "rules": s.rules._asdict()})
    first = Seat(dealt.table.turn)
    reason = N_("The player on the dealer’s left starts. Go clockwise from {dealer} to {first}.")
    why = Message(reason, dealer=dealer, first=first)
    if not second:
        asked = Message("The cards were just dealt. Who plays first?")
        return Draft(game, asked, first, SEATS, why)
    dealt.play(DRAW)
    dealt.play(dealt.legal[0])
    following = Seat(dealt.table.turn)
    then = Message("Then the turn goes to {following}.", following=following)
    asked = Message("The cards were just dealt. Who plays second?")
    return Draft(game, asked, following, SEATS, (why, then))


def _mid_turn(s: KowahStage) -> tuple[Deal, Message]:
    """Before you have taken a card, or after."""
    game = s.game(Held(s.set() + s.odd(HAND_SIZE - s.any(2, 3))))
    if DRAW in game.legal:
        reason = N_("You hold {held} cards. First you must take one, from the stock or the pile.")
    else:
        reason = N_(
            "You hold {held} cards, so you have already taken one. Now you must discard one."
        )
    return game, Message(reason, held=len(game.table.hand[0]))


def may_draw(s: KowahStage) -> Draft:
    game, why = _mid_turn(s)
    asked = Message("It is your turn. Count your cards. May you draw from the stock now?")
    return Draft(game, asked, DRAW, (), why)


def _may_take(game: Deal, why: Message) -> Draft:
    asked = N_("It is your turn. Count your cards. May you take {card} from the pile now?")
    return Draft(game, Message(asked, card=game.table.pile[-1]), TAKE, (), why)


def may_take(s: KowahStage) -> Draft:
    return _may_take(*_mid_turn(s))


def may_discard(s: KowahStage) -> Draft:
    game, why = _mid_turn(s)
    card = s.any(*game.table.hand[0])
    asked = Message("It is your turn. Count your cards. May you discard {card} now?", card=card)
    return Draft(game, asked, DISCARD[card], (), why)


def may_take_after_a_call(s: KowahStage) -> Draft:
    """Your call, or only Ana's."""
    mine, hers = s.caller()[0], s.caller()[0]
    game = s.game(*s.any((mine, Held()), (mine.uncalled(), hers)))
    if TAKE in game.legal:
        reason = N_("Ana has called checki, but you have not. So you may still take {card}.")
    else:
        reason = N_(
            "You have called checki. Now you draw only from the stock, so you cannot take {card}."
        )
    return _may_take(game, Message(reason, card=game.table.pile[-1]))


def may_discard_after_a_call(s: KowahStage) -> Draft:
    mine, hers = s.caller()[0], s.caller()[0]
    card = s.any(*mine.hand)
    drawn = s.any(*(each for each in s.ones() if each != card))
    seats = s.any((Held((*mine.hand, drawn), mine.checki), Held()), (mine.uncalled(drawn), hers))
    game = s.game(*seats)
    if DISCARD[card] in game.legal:
        reason = N_("Ana has called checki, but you have not. So you may discard any card.")
    else:
        reason = N_(
            "You have called checki, so your cards cannot change. You must discard {drawn}."
        )
    asked = Message("You just drew {drawn}. May you discard {card}?", drawn=drawn, card=card)
    return Draft(game, asked, DISCARD[card], (), Message(reason, drawn=drawn))


def is_the_draw_shown(s: KowahStage) -> Draft:
    caller = s.any(None, None, *SEATS)
    game = s.game(*(s.caller()[0] if seat == caller else Held() for seat in SEATS), turn=1)
    shown = bool(after(game, DRAW).events(0, 0)[0].cards)
    if shown:
        reason = Sentence(
            "{who} has called checki. From then on, everyone sees each card drawn.",
            "You have called checki. From then on, everyone sees each card drawn.",
        )
    else:
        reason = Sentence("Nobody has called checki yet. So only Ana sees the card.")
    asked = Message("Ana draws from the stock. Must she show you the card?")
    return Draft(game, asked, shown, (), Message(reason, who=caller))


def stalemate(s: KowahStage) -> Draft:
    quiet = STALEMATE_AFTER - s.any(1, 1, 1, 2, 51, 101)
    game = s.game(Held(), quiet=quiet)
    later = after(game, TAKE)
    if later.outcome:
        reason = N_("That makes {count} moves with no draw. The deal ends, and nobody wins.")
    else:
        reason = N_("That makes only {count} moves with no draw. A stalemate needs {limit}.")
    asked = N_(
        "For {quiet} moves, nobody drew from the stock. "
        "You take {card} from the pile. Is it a stalemate now?"
    )
    why = Message(reason, count=later.table.quiet, limit=STALEMATE_AFTER)
    top = game.table.pile[-1]
    return Draft(game, Message(asked, quiet=quiet, card=top), bool(later.outcome), (), why)
