"""Rows as CSV that a spreadsheet opens without running anything."""

import csv
import io
from collections.abc import Iterable, Mapping


def to_csv(rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for number, row in enumerate(rows):
        if number == 0:
            writer.writerow(row)
        writer.writerow(map(_as_text, row.values()))
    return text.getvalue()


def as_a_file(text: str) -> str:
    """Only a byte-order mark tells a spreadsheet that a CSV file is in UTF-8."""
    return "\ufeff" + text


def _as_text(cell: object) -> object:
    if isinstance(cell, tuple):  # of seats
        return " ".join(map(str, cell))
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon, a spreadsheet would start a new cell at one.
    cell = " ".join(cell.replace(";", ",").split())
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else cell
