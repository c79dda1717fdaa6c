"""Saying what is wrong with somebody's bot, and where in their code."""

import linecache
import logging
import sys
from collections.abc import Sequence
from pathlib import Path
from traceback import walk_tb
from types import FrameType

from .errors import CardkitError
from .moves import Move
from .protocol import STALEMATE_AFTER, Kit

_LONGEST = 300  # characters of an error or a line of code that fit in a message
_log = logging.getLogger("cardkit")
_log.addHandler(logging.NullHandler())  # a script gets the traceback with the error itself


def bot_failed(who: str, error: Exception) -> CardkitError:
    """The error to raise for one that came out of a bot. Its traceback goes to the log."""
    _log.error("cardkit: %s failed", who, exc_info=error)
    theirs = [place for place in walk_tb(error.__traceback__) if _is_users(place[0])]
    where = f" in {_place(*theirs[-1])}" if theirs else ""
    what = str(error) if isinstance(error, CardkitError) else repr(error)
    return CardkitError(f"{who} failed{where}: {what[:_LONGEST]}")


def going_round(kit: Kit, moves: Sequence[Move]) -> str:
    """What to say of a bot whose last moves could all be taken back, as swaps can. Else empty."""
    kinds = {move.kind for move in moves[-STALEMATE_AFTER:]}
    for kind, final in kit.aim.made_final_by.items():
        if kinds == {kind} and len(moves) >= STALEMATE_AFTER:
            return f'{kind}s for ever. Make it return "{final}" when it has no good {kind} left.'
    return ""


def _is_users(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    installed = {"site-packages", "dist-packages"} & set(Path(frame.f_code.co_filename).parts)
    return not (package == "cardkit" or package in sys.stdlib_module_names or installed)


def _place(frame: FrameType, line: int) -> str:
    file = frame.f_code.co_filename
    code = linecache.getline(file, line).strip()[:_LONGEST]
    place = f"{frame.f_code.co_name}, line {line} of {_cell(frame) or Path(file).name}"
    return f"{place} ({code})" if code else place


def _cell(frame: FrameType) -> str:
    """A cell's code has a made-up file name, which only its notebook can explain."""
    try:
        shell = frame.f_globals["get_ipython"]()
        _, label = shell.compile.format_code_name(frame.f_code.co_filename)
    except (KeyError, AttributeError, TypeError):
        return ""
    return f"cell {label}"
