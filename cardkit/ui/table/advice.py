"""The table's what-if drawers: the hint, the odds and the review."""

import re
from collections.abc import Callable
from math import floor, inf
from typing import Any

from ...analysis.advice import AdviceJob, between, figure, shown_move
from ...analysis.hints import HintJob
from ...analysis.job import Job
from ...analysis.odds import odds_for
from ...analysis.review import ReviewJob, at_move
from ...engine.cards import SYMBOLS, cards
from ...play import Deal, Scoring
from ...text import tr
from ..toolkit.faces import row
from ..toolkit.markup import Child, button, tag
from .side import Side


def hint(job: HintJob) -> Child:
    return tag("p.ck-tip", str(job.result.words)) if job.done else _progress(job, tr("Thinking…"))


def numbers_button(is_open: bool, label: str = "") -> Child:
    label = label or tr("Show the numbers")
    return button(label, "numbers", kind="quiet", aria_expanded=is_open)


def numbers(job: AdviceJob, game: Deal, hinted: str) -> Child:
    advice = job.result
    if not advice.rollouts:
        return tag("p", tr("Thinking…"))
    rows, aim = advice.rows(), Scoring.of(game.kit).aim_under(game.rules)
    moves = {str(move): shown_move(game, move) for move in game.legal}
    # Bars start at zero or below it, and a small stake is drawn large enough to see.
    least = floor(min(0, *(each["low"] for each in rows)))
    scale = least, min(aim.most or inf, 1 + int(max(0, *(each["high"] for each in rows))))
    return [
        tag("p", tag("b", in_symbols(advice.verdict))),
        _beside_the_hint(rows, hinted),
        tag("div.ck-bars", (_bar(moves[each["move"]], each, aim.unit, scale) for each in rows)),
        _progress(job, tr("Still sharpening…")),
        tag("p.ck-aside", f"{advice.meaning} {advice.method}"),
    ]


def _beside_the_hint(rows: list[dict[str, Any]], hinted: str) -> Child:
    if rows[0]["move"] == hinted:
        return None
    if any(each["close"] for each in rows if each["move"] == hinted):
        return tag("p", tr("The hint’s move is not at the top, but the gap could be luck."))
    return tag("p", tr("These test games disagree with the hint. The top move is better."))


def _bar(move: str, found: dict[str, Any], unit: str, scale: tuple[float, float]) -> Child:
    least, most = scale
    shares = ((found[key] - least) / (most - least) for key in ("estimate", "low", "high"))
    value, low, high = (100 * share for share in shares)
    said, ends = figure(found["estimate"], unit), between(found["low"], found["high"], unit)
    whisker = tag("i", style=f"left:{low:.1f}%;width:{high - low:.1f}%")
    return [
        tag("span", in_symbols(move)),
        tag("span.ck-bar", tag("b", style=f"width:{value:.1f}%"), whisker),
        tag("span", tag("b", said), tag("small", ends)),
    ]


def odds(side: Side) -> Child:
    rows = odds_for(side.game, side.viewer).rows()
    return [
        tag(
            "div.ck-field",
            tag("p", each["question"], tag("br"), tag("b", each["answer"])),
            tag("p.ck-aside", each["counting"]),
            row(cards(each["cards"])),
        )
        for each in rows
    ] or tag("p", tr("There is nothing to count just now."))


def review(job: ReviewJob, way_back: Callable[[int], Child]) -> Child:
    if not job.done:
        return _progress(job, tr("Trying your other moves…"))
    found = job.result
    moments = (
        tag(
            "li",
            tag("p", tag("b", at_move(each["step"]), " "), in_symbols(each["sentence"])),
            way_back(each["step"]),
        )
        for each in found.rows()
    )
    return [
        tag("p", tag("b", found.verdict)),
        tag("ol.ck-list", moments),
        tag("p.ck-aside", found.method),
    ]


def _progress(job: Job[Any], doing: str) -> Child:
    if job.done:
        return None
    return tag("label.ck-field", doing, tag("progress", value=f"{job.progress:.2f}"))


def in_symbols(text: str) -> str:
    """`play 5H` as `play 5♥`."""
    return re.sub(r"\b(10|[2-9JQKA])([SHDC])\b", lambda card: card[1] + SYMBOLS[card[2]], text)
