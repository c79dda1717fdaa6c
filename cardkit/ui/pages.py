"""What the app's own notebooks display. This module is `cardkit.pages`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .classroom.page import Classroom
    from .classroom.playing import Tournament
    from .classroom.voting import Vote
    from .friends.page import Friends
    from .invent.page import Invent
    from .table.play import Play
    from .table.rulebook import Rules
    from .teacher.class_results import ClassResults
    from .teacher.hand_in import HandIn
    from .teacher.link_maker import LinkMaker
    from .teacher.printouts import Printouts

__all__ = [
    "ClassResults",
    "Classroom",
    "Friends",
    "HandIn",
    "Invent",
    "LinkMaker",
    "Play",
    "Printouts",
    "Rules",
    "Tournament",
    "Vote",
]

# Imported on first use, so that a page pays only for what it shows.
_MODULES = {
    "ClassResults": ".teacher.class_results",
    "Classroom": ".classroom.page",
    "Friends": ".friends.page",
    "HandIn": ".teacher.hand_in",
    "Invent": ".invent.page",
    "LinkMaker": ".teacher.link_maker",
    "Play": ".table.play",
    "Printouts": ".teacher.printouts",
    "Rules": ".table.rulebook",
    "Tournament": ".classroom.playing",
    "Vote": ".classroom.voting",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'cardkit.pages' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __package__), name)
