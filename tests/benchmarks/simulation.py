"""`simulate` beside the last release, and a bot of one's own beside the built-in ones."""

import subprocess
import sys
from contextlib import ExitStack
from statistics import median

from .own_games import EXAMPLE
from .released import RELEASE, installed_release
from .timing import print_table, ratio, sized

ROUNDS = sized(21, 1)
GAMES = {"random": 25, "basic": 80, "own random": 25, "own basic": 80}
OWN = "own "  # the same choices, made by a function of your own that is given whole views
# Each release has a process that lives on, so that its caches are as warm as in a long run.
WORKER = """
import sys, time, cardkit
for line in sys.stdin:
    game, *own, level, games, seed = line.split()
    ours = cardkit.bot(game, level)
    bot = (lambda view, rng: ours(view, rng)) if own else ours
    start = time.process_time()
    result = cardkit.simulate(game, [bot] * 3, int(games), int(seed))
    seconds = time.process_time() - start
    print(sum(row["moves"] for row in result.rows()) / seconds, flush=True)
"""


def measure(pythons):
    """Moves a CPU second by release, game and bot, in each round after one to warm up."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    found = {}
    with ExitStack() as stack:
        workers = {
            name: stack.enter_context(subprocess.Popen([python, "-Ic", EXAMPLE + WORKER], **pipes))
            for name, python in pythons.items()
        }
        for seed in range(ROUNDS + 1):
            for game in ("dwala", "kowah", "crazy-eights"):
                for bot, games in sized(GAMES, dict.fromkeys(GAMES, 2)).items():
                    for name, worker in workers.items():
                        print(game, bot, games, seed, file=worker.stdin, flush=True)
                        rate = float(worker.stdout.readline())
                        found.setdefault((name, game, bot), []).append(rate)
    return {key: rates[1:] for key, rates in found.items()}


def report(found):
    rows = []
    for _, game, bot in (key for key in found if key[0] == "ours"):
        ours, old = found["ours", game, bot], found[RELEASE, game, bot]
        beside = [
            ratio(ours, found["ours", game, level]) if bot.startswith(OWN) else ""
            for level in ("random", "basic")
        ]
        rows.append([game.title(), bot, f"{median(ours):,.0f}", ratio(ours, old), *beside])
    print_table(["Game", "Bots", "Moves/s", f"To {RELEASE}", "To random", "To basic"], rows)


def main():
    with installed_release() as commands:
        report(measure({"ours": sys.executable, RELEASE: commands / "python"}))
