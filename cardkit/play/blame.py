"""Saying what is wrong with somebody's bot or game, and where in their code."""

import linecache
import logging
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any

from ..engine import CardkitError, IllegalMove, Kit, Move
from ..text import Message, quote, tr

_LONGEST = 300  # characters of an error or a line of code that fit in a message
_GOING_ROUND = 200  # moves
_log = logging.getLogger("cardkit")
_log.addHandler(logging.NullHandler())  # a script gets the traceback with the error itself


def failed(culprit: Message | str, error: BaseException) -> CardkitError:
    """The error to raise for one that came out of their code. Its traceback goes to the log."""
    if isinstance(error, CardkitError) and error.message.fields.get("culprit") == culprit:
        return error  # it has been blamed already
    _log.error("cardkit: %s failed", culprit, exc_info=error)
    place = users_line(reversed(list(walk_tb(error.__traceback__))))
    text = str(error) if isinstance(error, CardkitError) else repr(error)
    if isinstance(error, SyntaxError) and error.filename:
        text = misspelt(error)
    fits = len(text) <= _LONGEST
    problem = error.message if isinstance(error, CardkitError) and fits else text[:_LONGEST]
    if place is None:
        return CardkitError("{culprit} failed: {problem}", culprit=culprit, problem=problem)
    return CardkitError(
        "{culprit} failed in {place}: {problem}", culprit=culprit, place=place, problem=problem
    )


def misspelt(error: SyntaxError) -> str:
    """Code that never ran has no traceback, so the error itself says where it is."""
    file, code = Path(error.filename or "").name, quote((error.text or "").strip(), 100).text
    return tr(
        "{error}, line {line} of {file} ({code}): {problem}",
        error=type(error).__name__,
        line=error.lineno,
        file=file,
        code=code,
        problem=error.msg,
    )


def users_line(frames: Iterable[tuple[FrameType, int]]) -> Message | None:
    """The first of these lines that is neither ours nor a library's."""
    return next((_place(frame, line) for frame, line in frames if _is_users(frame)), None)


def where_defined(function: object) -> Message | str:
    """Such as "allowed, line 12 of cell In[3]", for a fault that raised nothing."""
    code = getattr(function, "__code__", None)
    if code is None:
        return str(function)
    home = _cell(getattr(function, "__globals__", {}), code.co_filename)
    return _line_of(code.co_name, code.co_firstlineno, home)


def chose_badly(bot: Message, move: object, refusal: IllegalMove) -> Message:
    return Message(
        "{bot} chose {move}. {refusal}", bot=bot, move=quote(move), refusal=refusal.message
    )


def going_round(kit: Kit, moves: Sequence[Move]) -> tuple[str, Move] | None:
    """If the last moves could all be taken back, as swaps can: their kind, and what ends them."""
    kind, *others = {move.kind for move in moves[-_GOING_ROUND:]}
    final = kit.forms[kind].made_final_by
    return (kind, final) if final and not others and len(moves) >= _GOING_ROUND else None


def _is_users(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    installed = {"site-packages", "dist-packages"} & set(Path(frame.f_code.co_filename).parts)
    return not (package == "cardkit" or package in sys.stdlib_module_names or installed)


def _place(frame: FrameType, line: int) -> Message:
    file = frame.f_code.co_filename
    code = linecache.getline(file, line).strip()[:_LONGEST]
    place = _line_of(frame.f_code.co_name, line, _cell(frame.f_globals, file))
    return Message("{place} ({code})", place=place, code=code) if code else place


def _line_of(function: str, line: int, file: Message | str) -> Message:
    return Message("{function}, line {line} of {file}", function=function, line=line, file=file)


def _cell(names: Mapping[str, Any], file: str) -> Message | str:
    """A cell's code has a made-up file name, which only its notebook can explain."""
    try:
        shell = names["get_ipython"]()
        _, label = shell.compile.format_code_name(file)
    except (KeyError, AttributeError, TypeError):
        return Path(file).name
    return Message("cell {label}", label=label)
