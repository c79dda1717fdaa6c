"""Questions on the deal, and on what you may do with your turn."""

from cardkit.parts import N_, SEATS, Cards, Counted, Deal, Draft, Message, Move, Seat, Sentence

from ..moves import PICKUP, READY, flips
from .fits import why
from .stage import DwalaStage, after, play

(_FLIP,) = flips(1)
_ONLY_FACE_DOWN = Message(
    "Your hand and face-up cards are gone, so you turn over a face-down card."
)
_WAYS = {
    "play": Message("Play from your hand"),
    "play_up": Message("Play a face-up card"),
    "flip": Message("Turn a face-down card"),
    "pickup": Message("Pick up the pile"),
}


def misdeal(s: DwalaStage) -> Draft:
    size, seats = s.rules.hand_size, [s.seat(), s.seat(), s.seat(), s.seat()]
    slips = s.seat(size + 1), s.seat(size - 1 or 3), s.seat(up=2), s.seat(up=4)
    seats[s.any(0, 1, 2, 3)] = s.any(*slips)  # the fourth seat is not used
    game, fair = s.game(*seats[:3], phase="swap"), Deal.dealt(s.kit, 3, s.rules, 0)
    wrong = next((seat for seat in SEATS if _sizes(game, seat) != _sizes(fair, seat)), None)
    rule = N_("Everyone gets {down} cards face down, {up} face up and {hand} in hand.")
    found = Sentence(
        "{who} has {up} face up and {hand} in hand.", "You have {up} face up and {hand} in hand."
    )
    verdict = Message("This deal is right.")
    if wrong is not None:
        verdict = Message(found, who=wrong, **_sizes(game, wrong))
    asked = Message("The cards were just dealt. Who got the wrong number of cards?")
    return Draft(game, asked, wrong, (*SEATS, None), (Message(rule, **_sizes(fair, 0)), verdict))


def _sizes(game: Deal, seat: int) -> dict[str, int]:
    return {zone: len(getattr(game.table, zone)[seat]) for zone in game.kit.zones}


def may_swap(s: DwalaStage) -> Draft:
    started = s.any(True, False, False)
    if started:
        game = s.game(s.seat(), pile=s.pile(s.card()))
        asked = N_("Ana has just played. May you swap {given} for {taken}?")
    else:
        game = s.game(s.seat(), phase="swap", dealer=1)
        asked = N_("Nobody has played yet. May you swap {given} for {taken}?")
    table = game.table
    given, taken = s.any(*table.hand[0]), s.any(*table.up[0 if started else s.any(0, 0, 0, 1)])
    move = Move("swap", (given, taken))
    if move in game.legal:
        reason = N_(
            "Play has not started. {given} is in your hand, and {taken} is your own face-up card."
        )
    elif started:
        reason = N_("Play has started. It is too late to swap {given}.")
    else:
        reason = N_("{taken} is Ana’s card. You may swap only with your own face-up cards.")
    cards = {"given": given, "taken": taken}
    return Draft(game, Message(asked, **cards), move, (), Message(reason, **cards))


def which_swap(s: DwalaStage) -> Draft:
    game = s.game(s.seat(), phase="swap", dealer=1)
    hand, up, hers = (s.mixed(each) for each in (game.table.hand[0], *game.table.up))
    twos = s.mixed([(hand[0], up[0]), (hand[-1], hers[0]), (up[1], hers[1])])
    labels = {two: Message("{given} for {taken}", given=two[0], taken=two[1]) for two in twos}
    (right,) = (two for two in twos if Move("swap", two) in game.legal)
    reason = N_(
        "You swap only your own cards. {given} is in your hand. {taken} is your face-up card."
    )
    asked = Message("Play has not started. Which swap may you make?")
    answer = labels[right]
    return Draft(game, asked, answer, [*labels.values()], Message(reason, **answer.fields))


def who_starts(s: DwalaStage) -> Draft:
    dealer = s.any(*SEATS)  # who is the last to be ready, so the picture points at nobody else
    game = s.game(s.seat(), s.seat(), s.seat(), phase="swap", dealer=dealer, turn=dealer)
    first = Seat(after(game, READY)[0].table.turn)
    reason = N_("The player on the dealer’s left starts. Go clockwise from {dealer} to {first}.")
    asked = Message("Everyone is ready. Who plays first?")
    return Draft(game, asked, first, SEATS, Message(reason, dealer=dealer, first=first))


def may_play_together(s: DwalaStage) -> Draft:
    cards = s.alike(s.any(2, 2, 3))
    if s.any(True, False):
        cards = tuple(sorted((*cards[1:], s.near(cards[0]))))
    game = s.game(s.holding(*cards), pile=s.pile_for(cards[0]))
    if len({card.rank for card in cards}) > 1:
        mixed = N_("{cards} are not all the same rank, so they cannot go together.")
        reason: object = Message(mixed, cards=cards)
    else:
        reason = Message("Cards of the same rank may go together."), why(game, cards[0])
    asked = Message("May you play {cards} together?", cards=cards)
    return Draft(game, asked, play(*cards), (), reason)


def most_at_once(s: DwalaStage) -> Draft | None:
    alike = s.alike(s.any(1, 2, 3))
    hand = alike + s.others(5 - len(alike), alike[0])
    game = s.game(s.seat(hand), pile=s.pile_for(min(hand)))
    most = max((move.cards for move in game.legal), key=len)
    if len(most) > 1:
        reason = Message("{cards} have the same rank, so they may go together.", cards=most)
    else:
        reason = Message("Only cards of the same rank may go together. You have no two like that.")
    asked = Message("How many cards can you play together now, at most?")
    return Draft(game, asked, len(most), (1, 2, 3), reason) if most else None


def _hard_to_beat(s: DwalaStage, count: int, size: int = 0) -> tuple[Cards, Cards]:
    """So many low cards, of which the last may be near enough to fit, and a high pile."""
    top = s.card(s.any(*s.plain[len(s.plain) // 2 :]))
    pile, low = s.pile(top, size), s.plain[: s.plain.index(top.rank)]
    return (*(s.card(s.any(*low)) for _ in range(count - 1)), s.near(top)), pile


def may_pick_up(s: DwalaStage) -> Draft:
    hand, pile = _hard_to_beat(s, s.rules.hand_size)
    game = s.game(s.seat(hand), pile=s.any(pile, ()) if s.rules.voluntary_pickup else pile)
    if not game.table.pile:
        reason = Message("The pile is empty, so there is nothing to pick up.")
    elif game.legal == (PICKUP,):
        reason = _stuck(game)
    elif PICKUP in game.legal:
        reason = Message("With this house rule you may pick up, even when a card fits.")
    else:
        sentence = N_("You can play {card}. You may pick up only when no card fits.")
        reason = Message(sentence, card=game.legal[0].cards[0])
    return Draft(game, Message("May you pick up the pile?"), PICKUP, (), reason)


def _stuck(game: Deal) -> Message:
    top = game.table.pile[-1]
    if game.table.hand[0]:
        return Message("No card in your hand fits on {top}, so you pick up the pile.", top=top)
    return Message("No face-up card fits on {top}, so you pick up the pile.", top=top)


def hand_after_picking_up(s: DwalaStage) -> Draft | None:
    size = s.rules.hand_size
    hand, pile = _hard_to_beat(s, size, s.any(1, 2, 3, 4))
    game = s.game(s.seat(hand), pile=pile)
    if game.legal != (PICKUP,):
        return None
    held = len(after(game, PICKUP)[0].table.hand[0])
    reason = N_(
        "You take the whole pile, and draw nothing. That makes {size} + {pile} = {held} cards."
    )
    asked = Message("You cannot play. How many cards are in your hand after this turn?")
    options = range(size + 1, size + 5)
    return Draft(game, asked, held, options, Message(reason, size=size, pile=len(pile), held=held))


def _late(s: DwalaStage, hand: int, up: int) -> Deal:
    """The stock is gone, and so are some of your cards."""
    cards, pile = _hard_to_beat(s, max(up, 1))
    held = [s.near(pile[-1]) for _ in range(hand)]
    down = 3 if up else s.any(1, 2, 3)
    return s.game(s.seat(held, cards[:up], down), pile=pile, stock=0)


def may_play_face_up(s: DwalaStage) -> Draft:
    game = _late(s, s.any(0, 0, 1), s.any(2, 3))
    card = game.table.up[0][-1]
    asked = Message("May you play your face-up {card}?", card=card)
    if game.table.hand[0]:
        return Draft(game, asked, play(card), (), _hand_first(game))
    reason = Message("Your hand is empty, so you use your face-up cards."), why(game, card)
    return Draft(game, asked, play(card), (), reason)


def _hand_first(game: Deal) -> Message:
    sentence = N_("You still hold {cards}. Your table cards must wait until your hand is empty.")
    return Message(sentence, cards=game.table.hand[0])


def may_flip(s: DwalaStage) -> Draft:
    game = _late(s, *s.any((0, 0), (0, 0), (1, 0), (0, 1), (0, 2)))
    if _FLIP in game.legal:
        reason = _ONLY_FACE_DOWN
    elif game.table.hand[0]:
        reason = _hand_first(game)
    else:
        sentence = N_("You still have {cards} face up. Your face-down cards must wait.")
        reason = Message(sentence, cards=game.table.up[0])
    return Draft(game, Message("May you turn over a face-down card?"), _FLIP, (), reason)


def what_now(face_down: bool, s: DwalaStage) -> Draft | None:
    if s.rules.voluntary_pickup:  # there would be two right answers
        return None
    if face_down:
        game = _late(s, *s.any((0, 0), (1, 0), (0, 1), (0, 1)))
    else:
        game = _late(s, s.any(0, 0, 1), s.any(1, 2))
    move = game.legal[0]
    way = next(iter(after(game, move)[1])) if move.cards else move.kind
    ways = ("play_up", "flip", "pickup") if face_down else ("play", "play_up", "pickup")
    reasons = {
        "play": (_hand_first(game), Message("{card} fits.", card=move.cards)),
        "play_up": Message(
            "Your hand is empty, so your face-up cards come next. {card} fits.", card=move.cards
        ),
        "flip": _ONLY_FACE_DOWN,
        "pickup": (_stuck(game), Message("Your other cards must wait.")),
    }
    asked, options = Message("What must you do now?"), [_WAYS[each] for each in ways]
    return Draft(game, asked, _WAYS[way], options, reasons[way]) if way in ways else None


def hand_after_flipping(s: DwalaStage) -> Draft:
    pile = s.pile(s.card(s.any(*s.plain[2:])), s.any(1, 2, 3))
    card = s.near(pile[-1])
    game = s.game(s.seat(0, 0, (card, s.card())), pile=pile, stock=0)
    held = len(after(game, _FLIP)[0].table.hand[0])
    if held:
        result = Message("You pick it up with the pile: {count}.", count=Counted(held))
    else:
        result = Message("Your hand stays empty.")
    asked = N_("You turn over a face-down card. It is {card}. How many cards are in your hand now?")
    return Draft(game, Message(asked, card=card), held, (0, 2, 3, 4), (why(game, card), result))
