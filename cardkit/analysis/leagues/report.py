"""A league's standings as text, for a terminal or a notebook."""

from collections.abc import Mapping, Set
from itertools import groupby, starmap
from textwrap import fill
from typing import Any

from ...text import N_, Plural, Sense, number, quote, tr

Rows = list[dict[str, Any]]
_WIDTH = 100
_SCORING = N_(
    "The score is the share of its games that a bot won. A game with no result, such as a "
    "stalemate, counts for neither bot, so stalling does not pay. In brackets: 95% intervals."
)
_NO_WINNER = Plural(
    "There is no clear winner: {bot} cannot be told from {count} other.",
    "There is no clear winner: {bot} cannot be told from {count} others.",
)
_NUMBER = Sense("No.", "short for number")


def report(
    title: str, rows: Rows, close: list[list[int]], grid: Mapping[str, Mapping[str, int]]
) -> str:
    """`close` has, for each bot that is still in, the rows that it cannot be told from."""
    problems = [
        fill(f"{_name(row)}: {quote(row['problems'], 2000).text}", _WIDTH, subsequent_indent="  ")
        for row in rows
        if row["problems"]
    ]
    if len(rows := rows[: len(close)]) < 2:
        no_table = tr("Fewer than two bots are still in, so there is no table.")
        return "\n\n".join([title, no_table, *problems])
    verdict = tr("{bot} is first by more than luck would explain.", bot=_name(rows[0]))
    if close[0]:
        verdict = tr(_NO_WINNER, bot=_name(rows[0]), count=len(close[0]))
    parts = title, _table(rows, close), fill(f"{verdict} {tr(_SCORING)}", _WIDTH), _grid(rows, grid)
    return "\n\n".join([*parts, *problems])


def _table(rows: Rows, close: list[list[int]]) -> str:
    results = tr("Won"), tr("Lost"), tr(Sense("Neither", "won nor lost"))
    lines = [[tr(_NUMBER), tr("Bot"), tr("Score"), "", *results, tr("The gap could be luck with")]]
    for place, (row, others) in enumerate(zip(rows, close, strict=True), start=1):
        interval = tr("({low:.1%} to {high:.1%})", low=row["low"], high=row["high"])
        score = number(row["score"], ".1%"), interval
        counts = (number(row[key]) for key in ("wins", "losses", "undecided"))
        lines.append([str(place), _name(row), *score, *counts, _in_ranges(others)])
    return _in_columns(lines, on_the_left={1, 3, 7})


def _grid(rows: Rows, grid: Mapping[str, Mapping[str, int]]) -> str:
    lines = [[tr(_NUMBER), tr("Wins against no."), *(str(n + 1) for n in range(len(rows)))]]
    for place, row in enumerate(rows, start=1):
        wins = (str(grid[row["bot"]].get(other["bot"], "-")) for other in rows)
        lines.append([str(place), _name(row), *wins])
    return _in_columns(lines, on_the_left={1})


def _name(row: Mapping[str, Any]) -> str:
    return quote(row["bot"], 24).text


def _in_ranges(places: list[int]) -> str:
    """Counted from 1, as `no. 1-3, 5`."""
    runs = ([n + 1 for _, n in run] for _, run in groupby(enumerate(places), lambda p: p[1] - p[0]))
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return ranges and tr("no. {places}", places=ranges)


def _in_columns(lines: list[list[str]], on_the_left: Set[int]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]

    def padded(place: int, cell: str) -> str:
        return cell.ljust(widths[place]) if place in on_the_left else cell.rjust(widths[place])

    return "\n".join("  ".join(starmap(padded, enumerate(line))).rstrip() for line in lines)
