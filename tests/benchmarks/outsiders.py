"""Hearts and Goofspiel beside OpenSpiel's: the same moves, their speeds, and its best player."""

from random import Random
from statistics import median
from time import process_time

import pyspiel

import cardkit
from cardkit.analysis.estimates import mean
from cardkit.engine import Move, card

from .timing import print_table, sized

GAMES, DEALS, SIMULATIONS, EXPLORING = 1000, 30, 1000, 10
CARDS = [card(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]  # by their action
BIDS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
PASSES = 1, 3, 2, 0  # by deal, how many seats on
HEARTS = pyspiel.load_game("hearts")
GOOFSPIEL = pyspiel.load_game("goofspiel", {"returns_type": "total_points"})


def both_dealt(seed):
    start = {"game": "hearts", "players": 4, "seed": seed, "score_sheet": [[0] * 4] * (seed % 4)}
    ours, theirs = cardkit.from_position(start), HEARTS.new_initial_state()
    theirs.apply_action(PASSES[seed % 4])
    for round_ in zip(*(ours.view(seat).hand for seat in range(4)), strict=True):
        for each in round_:
            theirs.apply_action(CARDS.index(each))
    return ours, theirs


def play_in_both(ours, theirs, move):
    """They pass one card at a time."""
    assert ours.turn == theirs.current_player()
    named = {each for legal in ours.legal_moves() for each in legal.cards}
    assert named == {CARDS[action] for action in theirs.legal_actions()}
    ours.play(move)
    for each in move.cards:
        theirs.apply_action(CARDS.index(each))


def penalties(ours, theirs):
    points = ours.view(0).points
    assert theirs.is_terminal() and list(points) == [26 - each for each in theirs.returns()]
    return points


def hearts_agree(seed):
    (ours, theirs), rng = both_dealt(seed), Random(seed)
    while ours.turn is not None:
        play_in_both(ours, theirs, rng.choice(ours.legal_moves()))
    penalties(ours, theirs)
    return len(ours.moves)


def goofspiel_agrees(seed):
    ours, theirs, rng = cardkit.Goofspiel(2, seed=seed), GOOFSPIEL.new_initial_state(), Random(seed)
    while not theirs.is_terminal():
        theirs.apply_action(BIDS.index(ours.view(0).prize[0].rank))
        bids = []
        for seat in range(2):
            legal = {BIDS.index(move.cards[0].rank): move for move in ours.legal_moves()}
            assert (ours.turn, sorted(legal)) == (seat, theirs.legal_actions(seat))
            bids.append(rng.choice(sorted(legal)))
            ours.play(legal[bids[-1]])
        theirs.apply_actions(bids)
    for _ in range(2):  # they make the last bids themselves
        (only,) = ours.legal_moves()
        ours.play(only)
    assert ours.outcome and list(ours.view(0).points) == theirs.returns()
    return len(ours.moves)


def their_random_game(game, rng):
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_simultaneous_node():
            state.apply_actions([rng.choice(state.legal_actions(seat)) for seat in range(2)])
        else:
            state.apply_action(rng.choice(state.legal_actions()))


def speed_ratio(name, game):
    """In whole games, deals included, as the two do not count moves alike."""
    ratios, count, rng = [], sized(200, 5), Random(1)
    for seed in range(sized(7, 1)):
        start = process_time()
        cardkit.simulate(name, "random", games=count, seed=seed)
        middle = process_time()
        for _ in range(count):
            their_random_game(game, rng)
        ratios.append((process_time() - middle) / (middle - start))
    return f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"


def duel(seed, first):
    """Two of each at one table. Gives the average points of ours, and of theirs."""
    # A deal with no passing, as their search crashes when it redeals in the middle of that.
    (ours, theirs), rng = both_dealt(4 * seed + PASSES.index(0)), Random(seed)
    strong = cardkit.bot("hearts", sized("strong", "basic"))
    rival = pyspiel.ISMCTSBot(
        seed,
        pyspiel.RandomRolloutEvaluator(1, seed),
        EXPLORING,
        sized(SIMULATIONS, 30),
        -1,
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        False,
        True,
    )
    while ours.turn is not None:
        if ours.turn % 2 == first:
            move = strong(ours.view(ours.turn), rng)
        else:
            legal = theirs.legal_actions()
            move = Move("play", (CARDS[rival.step(theirs) if legal[1:] else legal[0]],))
        play_in_both(ours, theirs, move)
    points = penalties(ours, theirs)
    return sum(points[first::2]) / 2, sum(points[1 - first :: 2]) / 2


def main():
    games = range(sized(GAMES, 8))
    rows = [
        (name, f"{len(games):,}", f"{sum(map(agrees, games)):,}", speed_ratio(name, game))
        for name, agrees, game in [
            ("hearts", hearts_agree, HEARTS),
            ("goofspiel", goofspiel_agrees, GOOFSPIEL),
        ]
    ]
    print_table(["Game", "Games alike", "Moves alike", "Our speed to theirs"], rows)
    # Each deal is played from both sides, and counts once.
    deals = [zip(duel(seed, 0), duel(seed, 1), strict=True) for seed in range(sized(DEALS, 1))]
    ours, theirs = zip(*([sum(both) / 2 for both in deal] for deal in deals), strict=True)
    gaps = [own - other for own, other in zip(ours, theirs, strict=True)]
    found = mean(ours, 0, 13), mean(theirs, 0, 13), mean(gaps, -13, 13)
    shown = ["{:.1f} ({:.1f} to {:.1f})".format(*each) for each in found]
    print_table(["Points a deal: strong", "Information-set MCTS", "Gap"], [shown])
