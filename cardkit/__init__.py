"""Learn the card games Dwala and Kowah by playing them. docs/api.md lists every public name."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .authoring.game import Game
from .authoring.register import register
from .engine.errors import CardkitError, IllegalMove
from .games import Dwala, Kowah, bot, from_position, load, loads

if TYPE_CHECKING:
    from .analysis.advice import advise
    from .analysis.leagues.season import league
    from .analysis.odds import odds
    from .analysis.review import review
    from .analysis.simulation import simulate
    from .authoring.checking import check
    from .languages.choosing import set_language
    from .ui import lab, lesson, pages
    from .ui.table.table import Table

__all__ = [
    "CardkitError",
    "Dwala",
    "Game",
    "IllegalMove",
    "Kowah",
    "Table",
    "advise",
    "bot",
    "check",
    "from_position",
    "lab",
    "league",
    "lesson",
    "load",
    "loads",
    "odds",
    "pages",
    "register",
    "review",
    "set_language",
    "simulate",
]

# Imported on first use, so that `import cardkit` stays light and needs no ipywidgets.
_LAZY = {
    "Table": ".ui.table.table",
    "advise": ".analysis.advice",
    "check": ".authoring.checking",
    "league": ".analysis.leagues.season",
    "odds": ".analysis.odds",
    "review": ".analysis.review",
    "set_language": ".languages.choosing",
    "simulate": ".analysis.simulation",
}
_LAZY_MODULES = ("lab", "lesson", "pages")


def __getattr__(name: str) -> Any:
    if name in _LAZY_MODULES:
        return import_module(f".ui.{name}", __name__)
    if name not in _LAZY:
        raise AttributeError(f"module 'cardkit' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
