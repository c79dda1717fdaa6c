"""Saying what is wrong with somebody's bot or game, and where in their code."""

import linecache
import logging
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any

from .errors import CardkitError
from .interface import STALEMATE_AFTER, Aim
from .moves import Move

_LONGEST = 300  # characters of an error or a line of code that fit in a message
_log = logging.getLogger("cardkit")
_log.addHandler(logging.NullHandler())  # a script gets the traceback with the error itself


def failed(who: str, error: Exception) -> CardkitError:
    """The error to raise for one that came out of their code. Its traceback goes to the log."""
    _log.error("cardkit: %s failed", who, exc_info=error)
    theirs = [place for place in walk_tb(error.__traceback__) if _is_users(place[0])]
    where = f" in {_place(*theirs[-1])}" if theirs else ""
    what = str(error) if isinstance(error, CardkitError) else repr(error)
    return CardkitError(f"{who} failed{where}: {what[:_LONGEST]}")


def where_defined(function: object) -> str:
    """Such as "allowed, line 12 of cell In[3]", for a fault that raised nothing."""
    code = getattr(function, "__code__", None)
    if code is None:
        return str(function)
    home = _cell(getattr(function, "__globals__", {}), code.co_filename)
    return f"{code.co_name}, line {code.co_firstlineno} of {home}"


def going_round(aim: Aim, moves: Sequence[Move]) -> str:
    """What to say of a bot whose last moves could all be taken back, as swaps can. Else empty."""
    kinds = {move.kind for move in moves[-STALEMATE_AFTER:]}
    for kind, final in aim.made_final_by.items():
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
    place = f"{frame.f_code.co_name}, line {line} of {_cell(frame.f_globals, file)}"
    return f"{place} ({code})" if code else place


def _cell(names: Mapping[str, Any], file: str) -> str:
    """A cell's code has a made-up file name, which only its notebook can explain."""
    try:
        shell = names["get_ipython"]()
        _, label = shell.compile.format_code_name(file)
    except (KeyError, AttributeError, TypeError):
        return Path(file).name
    return f"cell {label}"
