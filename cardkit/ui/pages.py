"""What the app's own notebooks display. This module is `cardkit.pages`."""

from typing import TYPE_CHECKING

from ..lazy import on_first_use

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

_MODULES = {
    "ClassResults": "ui.teacher.class_results",
    "Classroom": "ui.classroom.page",
    "Friends": "ui.friends.page",
    "HandIn": "ui.teacher.hand_in",
    "Invent": "ui.invent.page",
    "LinkMaker": "ui.teacher.link_maker",
    "Play": "ui.table.play",
    "Printouts": "ui.teacher.printouts",
    "Rules": "ui.table.rulebook",
    "Tournament": "ui.classroom.playing",
    "Vote": "ui.classroom.voting",
}
__all__ = list(_MODULES)
__getattr__ = on_first_use("cardkit.pages", _MODULES)
