"""Scripted learners, who work a step by the buttons that it draws."""

import html
import re
from random import Random
from typing import NamedTuple

from cardkit import lesson
from cardkit.teaching import course, runner
from cardkit.teaching.exercise import TableExercise
from tests.benchmarks.coach import learner_move
from tests.ui.pressing import APP, hello, press, text, tick_until_still

HELP = {"hint", "show", "again", "read", "word"}


class Button(NamedTuple):
    do: str
    arg: str
    markup: str


def opened(id, **page):
    step = lesson.step(id)
    hello(step, host=APP, **page)
    return step


def buttons(step, *kinds):
    found = []
    for markup in re.findall("<button[^>]*>", step._frame["html"]):
        said = {key: html.unescape(value) for key, value in re.findall(r'(\S+)="(.*?)"', markup)}
        if "disabled" not in said and (said["data-do"] in kinds or not kinds):
            found.append(Button(said["data-do"], said.get("data-arg", ""), markup))
    return found


def ticks(step):
    """Let the table play on, and give each frame."""
    while step._frame["tick"] is not None:
        step._receive(step, {"do": "tick", "frame": step._frame["number"]}, [])
        yield step._frame["html"]


def press_whatever_is_lit(step, rng):
    """Knows no rule: a green button, or else a glowing card, or else anything not greyed."""
    while not step._verdict:
        able = [b for b in buttons(step) if b.do not in HELP and 'pressed="true"' not in b.markup]
        ways = (
            [b for b in able if b.do == "guess"],
            [b for b in able if "ck-primary" in b.markup and b.do != "check"],
            [b for b in able if re.search(r"ck-can\b", b.markup)],
            [b for b in able if "ck-cannot" not in b.markup],
        )
        press(step, *rng.choice(next(filter(None, ways)))[:2])
        list(ticks(step))
    return step._verdict.kind


def every_screen(id):
    """The HTML of each state of a step: every line of play, with each tap and hint on the way."""
    step, exercise, seen = opened(id), course.exercise(id), {}

    def do(*pressed):
        press(step, *pressed)
        seen.update(dict.fromkeys([step._frame["html"], *ticks(step)]))

    def look_around():
        for each in buttons(step, "word"):
            do("word", each.arg)
        for pressed in ("hint", 1), ("hint", 2), ("read", ""), ("read", "close"):
            do(*pressed)

    def start(moves):
        do("again")
        if exercise.options:
            do("guess", exercise.options.index(runner.right_option(exercise)))
        for move in moves:
            do("move", move)

    do("dismiss")
    look_around()
    if not isinstance(exercise, TableExercise):
        for places in [0], [1, 2, 3], range(len(exercise.cards)):
            for pressed in ("again",), *(("choose", n) for n in places), ("hint", 2), ("check",):
                do(*pressed)
        for pressed in ("again",), ("show",), ("again",), *answering(exercise), ("check",):
            do(*pressed)
        return list(seen)
    for number in range(len(exercise.options)):
        step = opened(id)
        do("pick", "stock - 0")
        do("guess", number)
    step = opened(id)
    look_around()
    while not step._verdict:
        do("show")
    step = opened(id)
    for made in range(len(exercise.solution)):
        start(exercise.solution[:made])
        look_around()
        for card in [None, *buttons(step, "pick")]:
            start(exercise.solution[:made])
            do("pick", card.arg if card else "")
            for offer in buttons(step, "move"):
                if offer.arg not in map(str, step._match.game.legal):
                    start([*exercise.solution[:made], offer.arg])
    lines = runner.cut_where_lost(exercise, runner.some_endings(exercise))
    for game in lines[:: -1 - len(lines) // 40] + lines[:1]:  # misses first: a done step says less
        start(runner.own_moves(exercise, game))
    look_around()
    return list(seen)


def answering(exercise):
    """The presses that choose the right cards of a row."""
    row = list(exercise.cards)
    for card in exercise.answers[0]:
        yield "choose", row.index(card)
        row[row.index(card)] = None


def coached_screens(name, slips):
    """The HTML of a coached game before each move, with its cards chosen, and with any hint."""
    table, rng = lesson.coach(name), Random(1)
    hello(table, host=APP)
    while table.game.turn is not None:
        yield table._frame["html"]
        if not slips:
            press(table, "drawer", "hint")
            tick_until_still(table)
            assert re.search("because|karena|sebab|supaya|agar", text(table))
            yield table._frame["html"]
        move = learner_move(table._match.game, slips, rng)
        for card in map(str, move.cards):
            unpicked = (b for b in buttons(table, "pick") if 'pressed="false"' in b.markup)
            for each in [b for b in unpicked if f'data-card="{card}"' in b.markup][:1]:
                press(table, "pick", each.arg)
                yield table._frame["html"]
        press(table, "move", move)
        tick_until_still(table)
    yield table._frame["html"]
