"""The tables of docs/development.md."""

from itertools import groupby
from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple

from cardkit.analysis.advice import AdviceJob
from cardkit.analysis.hints import HintJob
from cardkit.analysis.rollouts import choices
from cardkit.authoring.register import kit_for
from cardkit.play.bots import Bots
from cardkit.play.deal import Deal
from cardkit.play.match import Match
from cardkit.play.tutor import Tutor
from cardkit.teaching.coach import Coach

from .timing import sized

LEARNERS = {"Sensible": 0.1, "Careless": 0.5, "Random": 1}  # how often each moves at random


class Played(NamedTuple):
    turns: int
    with_a_choice: int
    longest_forced: int
    won: bool


def learner_move(game, slips, rng):
    """As the `basic` bot would play, or else any sensibly different move."""
    view = game.view(0)
    if rng.random() < slips:
        return rng.choice(choices(game.kit, view))
    return Bots.of(game.kit).named("basic")(view, rng)


def play(game, slips, rng):
    """To the end. A turn is all the moves between two of the rival's, and a claim is not one."""
    match, moves = Match(game, {1: "easy"}), []
    while game.turn is not None:
        if match.bot_to_act:
            moves.append(None)
            match.play_bot()
            continue
        if not Tutor.of(game.kit).is_a_claim(game.legal[0]):
            moves.append(len(choices(game.kit, game.view(0))) > 1)
        match.play(learner_move(game, slips, rng))
    turns = [any(own) for theirs, own in groupby(moves, lambda each: each is None) if not theirs]
    forced = [len([*run]) for choice, run in groupby(turns) if not choice]
    won = game.outcome.winner == 0 or game.outcome.loser == 1
    return Played(len(turns), sum(turns), max(forced, default=0), won)


def lengths():
    learners = sized(1000, 2)
    for name in ("dwala", "kowah"):
        for learner, slips in LEARNERS.items():
            games, remarks = [], []
            for seed in range(learners):
                coach = Coach(name)
                games.append(play(game := coach.first_deal, slips, Random(seed)))
                said = {coach.said(game.rewound(n + 1)).step for n in range(len(game.steps))}
                remarks.append(len(said - {None}))
            turns, chosen, forced, won = map(sorted, zip(*games, strict=True))
            most = learners * 95 // 100
            print(
                f"| {name.title()} | {learner} | {median(turns):.0f}, {turns[most]}, {turns[-1]} "
                f"| {sum(chosen) / sum(turns):.0%} "
                f"| {median(forced):.0f}, {forced[most]}, {forced[-1]} "
                f"| {mean(won):.0%} | {median(remarks):.0f} |"
            )


def hints():
    """At choices picked from full two-player games: how the hint stands beside the numbers."""
    for name in ("dwala", "kowah"):
        kit, rng, found = kit_for(name), Random(1), []
        for seed in range(sized(50, 1)):
            game = Deal.dealt(kit, 2, kit.house_rules, seed)
            play(game, LEARNERS["Sensible"], rng)
            moments = map(game.rewound, rng.sample(range(len(game.steps)), len(game.steps)))
            game = next(each for each in moments if len(choices(kit, each.view(each.turn))) > 1)
            started, job = process_time(), HintJob(game)
            is_simple = "test games" not in str(job.finish().words)
            seconds, rows = (
                process_time() - started,
                AdviceJob(game, sized(1000, 4)).finish().rows(),
            )
            behind = not any(row["close"] for row in rows if row["move"] == job.row)
            found.append((is_simple, behind, seconds))
        simple, behind, seconds = zip(*found, strict=True)
        print(
            f"| {name.title()} | {mean(simple):.0%} | {mean(behind):.0%} "
            f"| {median(seconds):.2f} s, {max(seconds):.1f} s |"
        )


def main():
    lengths()
    hints()
