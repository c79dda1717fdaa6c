"""A slip in a file is named by its own line, in plain words."""

import re
import sys
import tomllib

import pytest

import cardkit
from cardkit.formats.reading import read_toml
from cardkit.formats.resources import folder
from cardkit.teaching.exercise import read_exercise

SEEDS = folder("seeds")
EXERCISE = SEEDS / "sample-exercise.toml"
MISSING = {
    ",": "a comma is missing",
    '"': "a quotation mark is missing",
    "[": "a [ is missing|the [ that starts a list",
    "]": "a ] is missing",
    "{": "a { is missing",
    "}": "a } is missing",
}


def slips(text):
    """The text less each mark in turn, where that breaks it, with the mark and its line."""
    for mark in re.finditer(r'[,"\[\]{}]', text):
        before, after = text[: mark.start()], text[mark.end() :]
        try:
            tomllib.loads(before + after)
        except tomllib.TOMLDecodeError:
            # A ] that stood alone leaves no line to quote, so the line above it is named.
            yield before + after, mark[0], 1 + before.rstrip(" \n" * (mark[0] == "]")).count("\n")


def misnamed(path):
    for text, mark, number in slips(path.read_text("utf-8")):
        with pytest.raises(cardkit.CardkitError) as error:
            read_toml(text)
        message, line = str(error.value), text.split("\n")[number - 1].strip()
        right_line = f'line {number}, "{line[:100]}' in message
        if not (right_line and any(words in message for words in MISSING[mark].split("|"))):
            yield mark, number, message


@pytest.mark.parametrize(
    "name", ["sample-exercise", "dwala/exercises/turn-order", "dwala/scenarios/1-trade-hands"]
)
def test_each_missing_mark_is_named_with_its_line(name):
    assert list(misnamed(SEEDS / f"{name}.toml")) == []


@pytest.mark.slow
def test_each_missing_mark_in_every_seed_file():
    paths = sorted(SEEDS.glob("*/*/*.toml"))
    assert paths
    assert [wrong for path in paths for wrong in misnamed(path)] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Stop Ana"', "Stop Ana", 'line 3, "title = Stop Ana": a quotation mark is missing'),
        ('"Stop Ana"', '"Stop "Ana" now"', "line 3, .* quotation marks inside a text"),
        ('"Stop Ana"', '"""Stop\nAna', "line 3, .* must end with three"),
        ('"Stop Ana"', "“Stop Ana", "line 3, .* quotation mark is missing"),
        ('"Stop Ana"', '"Stop \\Ana"', "line 3, .* written twice"),
        ("seats = [\n", "seats =", "line 11, .* a list needs .square brackets"),
        ('["play KH"]', '[\n"play KH" "play QC",\n]', "line 18, .* a comma is missing"),
        ('["D6", "D9"]', '[["D6"] ["D9"]]', "line 4, .* a comma is missing"),
        ("title =", "title:", "line 3, .* an = is missing"),
        ("title =", "title", "line 3, .* an = is missing"),
        ("title =", "game =", "line 3, .* given twice"),
        ('["D6", "D9"]', '"D6", "D9"', "line 4, .*square brackets"),
        ('["play KH"]', "[play KH]", "line 17, .* a quotation mark is missing"),
        ('KH" },\n', 'KH" }  # mine, [ok]\n\n', "line 12, .* comma is missing at its end"),
        ("},\n]", "},\n", "line 13, .* to close the list that starts on line 11"),
        # Later, TOML allows it.
        *[('"Ana" }\n', '"Ana"\n}\n', "line 16, .* on the same line")]
        * (sys.version_info < (3, 15)),
    ],
)
def test_other_slips(old, new, message):
    with pytest.raises(cardkit.CardkitError, match=message):
        read_toml(EXERCISE.read_text("utf-8").replace(old, new))


@pytest.mark.parametrize("heading", ["", "# My game\n"])
@pytest.mark.parametrize("gap", ["", " "])
def test_lost_line_breaks_are_named(heading, gap):
    text = heading + 'version = 1\ngame = "dwala"\nplayers = 2\n'
    with pytest.raises(cardkit.CardkitError, match="lost its line breaks"):
        cardkit.loads(text.replace("\n", gap))


def test_an_empty_exercise_is_called_empty():
    with pytest.raises(cardkit.CardkitError, match="empty"):
        read_exercise("\ufeff\n")
