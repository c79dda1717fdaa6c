"""Dwala's bots. The strongest weighs the reasons for each play, and near the end looks ahead."""

from random import Random
from typing import Any

from cardkit.parts import (
    Bot,
    Bots,
    Card,
    Glance,
    Kit,
    Knowledge,
    Move,
    State,
    View,
    bound,
    choose,
    forgetful,
    play_out,
    quickly,
    random_bot,
)

from .moves import HEIGHT, READY
from .reasons import Situation, worth

SHOWY = ("10", "A", "2")

# What each reason is worth while the stock lasts, and once it is gone. The weights were learnt
# by playing `basic` and nudging each towards the choices made in games that went well. They say:
# at first, play low and gather red Jacks; then force pick-ups, and trade a big hand for a small.
WEIGHTS = {
    "finishes": (0, 200),
    "height": (-0.9, -1.5),
    "burns by itself": (2, 1.5),
    "splits low cards": (-10, -10),
    "splits high cards": (-2, 2.5),
    "ranks burnt": (-0.4, -0.75),
    "burns a red Jack": (-3.5, -4.5),
    # Only of a red Jack
    "finishes by the pass": (0, 200),
    "lets another finish": (0, -100),
    "passes hands": (-11, 4.5),
    "turns saved by the pass": (0.1, 0.5),
    "turns lost by the pass": (-0.5, -2.5),
    "gets an empty hand": (0, 6),
    "gives a red Jack away": (1.5, -6.5),
    "gets a red Jack": (1, -0.5),
    "passes and blocks": (-2, 4),
    "table cards left at the pass": (-0.3, 1.2),
    # Only of other cards
    "plays again": (5, 10),  # not learnt: only an invented power does it
    "keeps an Ace or a 2": (2.5, 1),
    "height, with a red Jack in hand": (-0.4, -1.1),
    "height, with a red Jack in the pile": (0.3, 0),
    "ranks the rival must pick up": (-1.5, 1.5),
    "the rival must pick up a red Jack": (0, 6.5),
    "blocks, for each turn we are behind": (-0.2, 1),
    "blocks a rival who is nearly out": (0, 4),
    "draws out a red Jack": (-2.5, 4.5),
    "we cannot beat the answer": (1, -7),
    "ranks we may have to pick up": (0.5, -0.5),
}
SHORTLIST = 4  # plays that are worth looking ahead from, once the stock is gone
ESCAPE = 120  # what it is worth, beside the reasons, to escape the crown in every imagined game
PATIENCE = 24  # moves without progress, after which the game may be going round in circles (D19)
GUESSES = 6  # at the unseen cards. In every other one, the others save their red Jacks too
HORIZON = 40  # moves, with the play itself


class DwalaBots(Bots):
    def usual(self) -> dict[str, Bot]:
        strongest = bound(strong, self.kit, "strong")
        return {"random": random_bot, "easy": easy, "basic": basic, "strong": strongest}


@forgetful
def basic(view: Glance, rng: Random) -> Move:
    """Swaps its highest cards onto the table, and plays all of its lowest playable rank."""
    moves = view.legal_moves  # lowest rank first, and within a rank fewest cards first
    best = moves[0]
    if best.kind == "swap":
        highest, lowest_up = view.hand[-1], best.cards[1]
        return Move("swap", (highest, lowest_up)) if HEIGHT[highest] > HEIGHT[lowest_up] else READY
    height = HEIGHT[best.cards[0]] if best.cards else None
    for move in moves[1:]:
        if not (cards := move.cards) or HEIGHT[cards[0]] != height:
            break
        best = move
    return best


@forgetful
def easy(view: Glance, rng: Random) -> Move:
    """`basic` with a beginner's slips: it forgets to swap, shows off, and overlooks pairs."""
    moves, move = view.legal_moves, basic(view, rng)
    if move.kind == "swap" and rng.random() < 0.7:
        return READY
    if move.kind != "play" or len(moves) == 1:
        return move
    showy = [each for each in moves if len(each.cards) == 1 and each.cards[0].rank in SHOWY]
    if showy and rng.random() < 0.25:
        return showy[-1]
    return moves[0] if rng.random() < 0.5 else move


def strong(kit: Kit, view: View, rng: Random) -> Move:
    """Remembers what others picked up, plays what they cannot beat, and times its red Jacks."""
    if view.swapping:
        return _swap(kit, view)
    plays = [move for move in view.legal_moves if move.cards]
    if len(plays) < 2:
        return view.legal_moves[0]
    if view.quiet > PATIENCE and rng.random() < 0.3:
        return choose(plays, rng)
    situation, stage = Situation(kit.bare.rules, view), 0 if view.stock_size else 1

    def score(play: Move) -> float:
        reasons = situation.reasons(play.cards)
        return sum(WEIGHTS[reason][stage] * amount for reason, amount in reasons.items())

    # Suits matter only to red Jacks, so many plays come to the same thing.
    different = {
        (HEIGHT[play.cards[0]], len(play.cards), situation.has_jack(play.cards)): play
        for play in plays
    }
    scores = {play: score(play) for play in reversed(different.values())}
    best = sorted(scores, key=lambda play: -scores[play])[:SHORTLIST]
    end_is_far = view.stock_size or len(situation.others) > 2  # or four players are still in
    if end_is_far or len(best) == 1:
        return best[0]
    foreseen = _escapes(kit, view, best, rng)
    return max(best, key=lambda play: scores[play] + ESCAPE * foreseen[play])


def _swap(kit: Kit, view: View) -> Move:
    """High cards go on the table. A red Jack does not: from there it gives away an empty hand."""

    def value(card: Card) -> int:
        return -1 if kit.bare.rules.passes_hands((card,), view.rules) else worth(card, view.rules)

    hand, up = view.hand, view.up
    if hand and up and value(given := max(hand, key=value)) > value(taken := min(up, key=value)):
        return Move("swap", (given, taken))
    return READY


def _escapes(kit: Kit, view: View, plays: list[Move], rng: Random) -> dict[Move, float]:
    """Guess the unseen cards. For each play, the share of games in which we are not the King."""
    guesses = [Knowledge.of(kit).redeal(view, rng).frozen() for _ in range(GUESSES)]

    def share(play: Move) -> float:
        tried = (quickly(kit, _escape, guess, play, rng, n % 2) for n, guess in enumerate(guesses))
        return sum(tried) / GUESSES

    return {play: share(play) for play in plays}


def _escape(kit: Kit, guess: State, play: Move, rng: Random, are_careful: int) -> float:
    """Everybody plays low, as `basic` does. A game undecided at the horizon counts a half."""
    table, me = kit.thaw(guess), guess.turn or 0
    rules: Any = kit.rules

    @forgetful
    def careful(view: Glance, rng: Random) -> Move:
        """Saves a red Jack until it would be rid of the biggest hand."""
        if rules.passes_hands(mine := view.hand, view.rules):
            due = len(mine) - 1 > max(len(hand) for hand in table.hand if hand is not mine)
            timely = (m for m in view.legal_moves if rules.passes_hands(m.cards, view.rules) == due)
            view.legal_moves = tuple(timely) or view.legal_moves
        return basic(view, rng)

    kit.step(table, play)
    bots = [careful if seat == me or are_careful else basic for seat in range(table.players)]
    play_out(kit, table, bots, rng, most=HORIZON - 1)
    if not rules.is_in(table, me):
        return 1
    return 0 if table.outcome else 0.5
