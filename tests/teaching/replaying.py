"""Answers a question from its words alone, by doing what they say in the public game.

The finder's own reasoning is not used, so words that stray from the position are caught.
"""

import re
from copy import copy

import cardkit
from cardkit.engine.cards import cards, show, write
from cardkit.engine.moves import Move

CARD = r"(?:10|[2-9JQKA])[♠♥♦♣]"
ANSWERERS = {}


def reads(*patterns):
    def register(answerer):
        for pattern in patterns:
            ANSWERERS[pattern.replace("#", f"({CARD}(?: {CARD})*)")] = answerer
        return answerer

    return register


def answer(question):
    """The label of the right option."""
    ((found, answerer),) = [
        (found, answerer)
        for pattern, answerer in ANSWERERS.items()
        if (found := re.search(pattern, question.asked))
    ]
    right = answerer(copy(question.game), question.options, *found.groups())
    return {"True": "Yes", "False": "No", "None": "Nobody"}.get(str(right), str(right))


def allowed(game, move):
    try:
        copy(game).play(move)
    except cardkit.IllegalMove:
        return False
    return True


def happens(game, move):
    return {event.kind: event.count for event in game.play(move)}


def name(game, seat):
    return None if seat is None else game.names[seat]


def only(options, test, otherwise=None):
    (right,) = [each for each in options if re.match(CARD, each) and test(each)] or [otherwise]
    return right


for pattern, move in {
    r"May you play (?:your face-up )?#": "play {}",
    r"May you swap # for #": "swap {} {}",
    r"May you pick up": "pickup",
    r"May you turn over": "flip 1",
    r"May you draw": "draw",
    r"May you take # from": "take",
    r"May you claim it and win": "claim",
    r"May you discard #(?: now)?\?": "discard {}",
    r"May you discard # and call checki with #": "discard {} checki {}",
}.items():
    reads(pattern)(lambda game, _, *named, move=move: allowed(game, move.format(*named)))


# Dwala


@reads(r"just one card plays it. Who (is|deals)")
def last_card(game, _, verb):
    table = game.table
    assert [s for s in table.seats if len(table.hand[s] + table.up[s] + table.down[s]) == 1] == [
        game.turn
    ]
    game.play(game.legal[0])
    return name(
        game, game.next_deal().dealer if verb == "deals" else game.outcome and game.outcome.loser
    )


@reads(r"wrong number of cards")
def misdeal(game, _):
    fair, table = (game.rules.hand_size, 3, 3), game.table
    sizes = [tuple(map(len, each)) for each in zip(table.hand, table.up, table.down, strict=True)]
    (seat,) = [seat for seat, size in enumerate(sizes) if size != fair] or [None]
    return name(game, seat)


@reads(r"Which swap")
def swap(game, options):
    return only(options, lambda each: allowed(game, "swap " + each.replace(" for", "")))


@reads(r"which is (highest|lowest)")
def order(game, options, end):
    ranks = "3 4 5 6 7 8 9 10 J Q K A 2".split()  # noqa: SIM905
    assert len({each[:-1] for each in options}) == len(options)
    return (max if end == "highest" else min)(options, key=lambda each: ranks.index(each[:-1]))


@reads(r"Who plays (first|second)")
def starter(game, _, nth):
    dealt = type(game)(game.kit, {"players": game.names, "dealer": game.dealer})
    while Move("ready") in dealt.legal:
        dealt.play("ready")
    for _ in range(2 * (nth == "second")):
        dealt.play(dealt.legal[0])
    return name(game, dealt.turn)


@reads(r"The dealer plays an? (10|\w)\w*\. Who")
def after_the_dealer(game, _, rank):
    assert game.turn == game.dealer
    game.play(Move("play", (next(c for c in game.table.hand[game.turn] if c.rank == rank),)))
    return name(game, game.turn)


@reads(r"in your hand fit")
def fit(game, _):
    return sum(allowed(game, f"play {card}") for card in game.table.hand[0])


@reads(r"at most")
def most(game, _):
    return max(len(move.cards) for move in game.legal)


@reads(r"What must you do")
def must(game, _):
    (kind,) = {move.kind for move in game.legal}
    if kind == "play":
        return "Play from your hand" if game.table.hand[0] else "Play a face-up card"
    return {"flip": "Turn a face-down card", "pickup": "Pick up the pile"}[kind]


@reads(r"You cannot play")
def picked_up(game, _):
    (move,) = game.legal
    game.play(move)
    return len(game.table.hand[0])


@reads(r"face-down card. It is #")
def flipped(game, _, card):
    assert show(game.play("flip 1")[0].cards) == card
    return len(game.table.hand[0])


@reads(r"^You play #\. (.*)\?")
def played(game, _, named, asked):
    out, pile, hand = len(game.table.out), len(game.table.pile), list(game.table.hand[0])
    events, table = happens(game, f"play {named}"), game.table
    kept = [card for card in hand if card not in cards(named)]
    taker = next((seat for seat in table.seats[1:] if kept and table.hand[seat] == kept), None)
    return {
        "How many cards do you draw": events.get("draw", 0),
        "Does the pile burn": len(table.pile) <= pile,
        "How many cards leave the game": len(table.out) - out,
        "How many cards are in your hand after that": len(table.hand[0]),
        "Who gets your hand": name(game, taker),
        "Have you finished": not (table.hand[0] or table.up[0] or table.down[0]),
        "Who plays next": name(game, game.turn),
    }[asked]


@reads(r"For (\d+) moves.* You (play|take) #")
def stalemate(game, _, quiet, verb, card):
    game = game.altered(quiet=int(quiet))
    return "stalemate" in happens(game, f"play {card}" if verb == "play" else "take")


# Kowah


def drawing(game, card):
    """With this card on top of the stock, drawn, and claimed if it can be."""
    stock = [card, *"?" * (len(game.table.stock) - 1)]
    game = game.altered(stock=stock, pile="?", seats=unseen(game), out="", version=2)
    return claimed(game, "draw")


def unseen(game):
    """The seats, with new cards for every rival who has not called."""
    return [
        seat if number == 0 or seat["checki"] else seat | {"hand": "? " * 8}
        for number, seat in enumerate(game.position()["seats"])
    ]


def claimed(game, move):
    game.play(move)
    if Move("claim") in game.legal:
        game.play("claim")
    return game


def winner(game):
    return name(game, game.outcome and game.outcome.winner)


def calls(game, hand, laid):
    """Could these nine cards call, laying the pair?"""
    seats = [{"hand": hand}, {"hand": "? " * 8}]
    start = {"seats": seats, "stock": "*", "turn": 0, "rules": game.rules._asdict()}
    return any(move.checki == laid for move in type(game)(game.kit, start).legal)


@reads(r"Do # make a (set|pair)")
def shape(game, _, named, wanted):
    ranks = [rank for rank in "3456789" if rank not in named]
    a, b, c = ranks[:3]
    if wanted == "set":
        return calls(game, f"{named} {a}S {a}H {a}D {b}S {b}S {c}S", cards(f"{b}S {b}S"))
    return calls(game, f"{named} {a}S {a}H {a}D {b}S {b}H {b}D {c}S", cards(named))


@reads(r"How many sets")
def sets(game, _):
    hand = game.table.hand[0]  # sorted, and never with six of a rank
    threes = [write(hand[start : start + 3]) for start in range(6)]
    starts = [n for n, three in enumerate(threes) if shape(game, _, three, "set")]
    return len([n for n in starts if n - 1 not in starts or n - 3 in starts])


@reads(r"in the Kowah pack")
def in_pack(game, options):
    return only(options, lambda each: cards(each)[0] in game.kit.pack(2, game.rules))


@reads(r"How many # cards are not")
def copies(game, _, card):
    return game.rules.copies - game.table.hand[0].count(cards(card)[0])


@reads(r"You want to call")
def to_call(game, options):
    spare = {show(move.cards) for move in game.legal if move.checki}
    assert spare <= set(options)
    return only(options, spare.__contains__, "You cannot call")


@reads(r"Which card wins for you")
def wins(game, options):
    return only(options, lambda card: winner(drawing(game, card)) == "You", "None of them")


@reads(r"You draw #\. Do you win")
def win(game, _, card):
    return winner(drawing(game, card)) == "You"


@reads(r"You draw #\. What happens")
def drawn(game, _, card):
    game = drawing(game, card)
    if winner(game) == "You":
        return "You win"
    return "You may keep it" if len(game.legal) > 1 else "You must discard it"


@reads(r"You draw # and finish")
def last_draw(game, _, card):
    game = drawing(game, card)
    if winner(game) == "You":
        return "You win"
    return "It ends with no winner" if claimed(game, f"discard {card}").outcome else "Play goes on"


@reads(r"Must she show")
def shown(game, _):
    game.play("draw")
    return bool(game.events(-1, 0)[0].cards)


@reads(r"(\w+) called checki with #\. (\w+) (draw|discard)s? #\. (Who gets|Who wins|Does Ben)")
def rival(game, _, caller, laid, mover, verb, card, asked):
    assert show(game.table.checki[game.names.index(caller)]) == laid
    assert name(game, game.turn) == mover
    won = winner(drawing(game, card) if verb == "draw" else claimed(game, f"discard {card}"))
    return {"Who gets": won or mover, "Who wins": won, "Does Ben": won == "Ben"}[asked]


@reads(r"You win with #\..*points")
def points(game, _, card):
    assert show([game.view(0).on_offer]) == card
    game.play("claim")
    return game.scores[0]


@reads(r"This deal is over")
def next_dealer(game, _):
    return name(game, game.next_deal().dealer)
