"""A league's standings as text, for a terminal or a notebook."""

from collections.abc import Mapping, Set
from itertools import groupby
from textwrap import fill
from typing import Any

from ...engine.cards import how_many
from ...engine.errors import quote

Rows = list[dict[str, Any]]
_WIDTH = 100
_SCORING = (
    "The score is the share of its games that a bot won. A game with no result, such as a "
    "stalemate, counts for neither bot, so stalling does not pay. In brackets: 95% intervals."
)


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
        return "\n\n".join(
            [title, "Fewer than two bots are still in, so there is no table.", *problems]
        )
    verdict = f"{_name(rows[0])} is first by more than luck would explain."
    if close[0]:
        rivals = how_many(len(close[0]), "other")
        verdict = f"There is no clear winner: {_name(rows[0])} cannot be told from {rivals}."
    parts = title, _table(rows, close), fill(f"{verdict} {_SCORING}", _WIDTH), _grid(rows, grid)
    return "\n\n".join([*parts, *problems])


def _table(rows: Rows, close: list[list[int]]) -> str:
    lines = [["No.", "Bot", "Score", "", "Won", "Lost", "Neither", "The gap could be luck with"]]
    for number, (row, others) in enumerate(zip(rows, close, strict=True), start=1):
        score = f"{row['score']:.1%}", f"({row['low']:.1%} to {row['high']:.1%})"
        counts = (f"{row[key]:,}" for key in ("wins", "losses", "undecided"))
        lines.append([str(number), _name(row), *score, *counts, _in_ranges(others)])
    return _in_columns(lines, on_the_left={1, 3, 7})


def _grid(rows: Rows, grid: Mapping[str, Mapping[str, int]]) -> str:
    lines = [["No.", "Wins against no.", *(str(number + 1) for number in range(len(rows)))]]
    for number, row in enumerate(rows, start=1):
        wins = (str(grid[row["bot"]].get(other["bot"], "-")) for other in rows)
        lines.append([str(number), _name(row), *wins])
    return _in_columns(lines, on_the_left={1})


def _name(row: Mapping[str, Any]) -> str:
    return quote(row["bot"], 24).text


def _in_ranges(places: list[int]) -> str:
    """Counted from 1, as `no. 1-3, 5`."""
    runs = ([n + 1 for _, n in run] for _, run in groupby(enumerate(places), lambda p: p[1] - p[0]))
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return ranges and f"no. {ranges}"


def _in_columns(lines: list[list[str]], on_the_left: Set[int]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[place]) if place in on_the_left else cell.rjust(widths[place])
            for place, cell in enumerate(line)
        ).rstrip()
        for line in lines
    )
