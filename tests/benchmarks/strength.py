"""How the bots fare against each other, on deals that played no part in tuning them."""

import json
import time

import cardkit
from cardkit.analysis.estimates import Estimate, share
from cardkit.formats.resources import folder

from .timing import print_table, sized

SEED = 7000
RESULT = {"dwala": "loser", "kowah": "winner"}
MATCHES = [  # one bot, the bot in every other seat, seats, deals
    ("strong", "basic", 2, 4000),
    ("strong", "basic", 3, 1200),
    ("strong", "basic", 4, 1200),
    ("strong", "easy", 2, 1000),
    ("easy", "basic", 2, 4000),
    ("easy", "random", 2, 1000),
]


def match(game, bot, rival, seats: int, deals: int) -> tuple[Estimate, int]:
    """The share of decided games that `bot` wins, or at Dwala loses, and their number."""
    results, column = [], RESULT.get(game, "winner")
    for seat in range(seats):  # the last seat deals, so moving the bot round moves the deal round
        bots = [bot if each == seat else rival for each in range(seats)]
        rows = cardkit.simulate(game, bots, games=sized(deals // seats, 2), seed=SEED + seat).rows()
        results += [row[column] == seat for row in rows if row[column] is not None]
    return share(sum(results), len(results)), len(results)


def percent(estimate: Estimate) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(*estimate)


def thinking_time(game: str, seats: int) -> str:
    strong, times = cardkit.bot(game, "strong"), []

    def timed(view, rng):
        start = time.process_time()
        move = strong(view, rng)
        times.append(1000 * (time.process_time() - start))
        return move

    match(game, timed, "basic", seats, deals=100)
    return f"{sum(times) / len(times):.2f} ms, at most {max(times):.1f}"


def patient():
    """The bot of the strategy lesson, which saves its red Jacks."""
    cells = json.loads((folder("notebooks") / "dwala-strategy.ipynb").read_text("utf-8"))["cells"]
    code, names = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), {}
    while "patient" not in names:
        exec(next(code).partition("lab.Experiment(")[0], names)
    return names["patient"]


def rows(game: str):
    if game == "dwala":
        estimate, decided = match(game, "strong", patient(), 2, 1000)
        yield "strong", "patient", 2, f"{decided:,} of 1,000", percent(estimate)
    for bot, rival, seats, deals in MATCHES:
        estimate, decided = match(game, bot, rival, seats, deals)
        yield bot, rival, seats, f"{decided:,} of {deals:,}", percent(estimate)


def main() -> None:
    for game, result in [("dwala", "Loses at Dwala"), ("kowah", "Wins at Kowah")]:
        print_table(["Bot", "Against", "Seats", "Decided", result], rows(game))
    times = ([game.title(), thinking_time(game, 2), thinking_time(game, 4)] for game in RESULT)
    print_table(["A move of strong", "2 seats", "4 seats"], times)
