"""Learn the card games Dwala and Kowah by playing them. docs/api.md lists every public name."""

from typing import TYPE_CHECKING

from .authoring.game import Game
from .authoring.register import register
from .engine import CardkitError, IllegalMove
from .games import Dwala, Kowah, bot, from_position, load, loads
from .lazy import on_first_use

if TYPE_CHECKING:
    from .analysis.advice import advise
    from .analysis.leagues.season import league
    from .analysis.odds import odds
    from .analysis.review import review
    from .analysis.simulation import simulate
    from .authoring.checking import check
    from .games.golf import Golf
    from .games.goofspiel import Goofspiel
    from .games.hearts import Hearts
    from .games.scopa import Scopa
    from .games.sueca import Sueca
    from .languages.choosing import set_language
    from .teaching.drafting.draft import course
    from .ui import lab, lesson, pages
    from .ui.table.table import Table

__all__ = [
    "CardkitError",
    "Dwala",
    "Game",
    "Golf",
    "Goofspiel",
    "Hearts",
    "IllegalMove",
    "Kowah",
    "Scopa",
    "Sueca",
    "Table",
    "advise",
    "bot",
    "check",
    "course",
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

_MORE = "Golf", "Goofspiel", "Hearts", "Scopa", "Sueca"
# So that `import cardkit` stays light and needs no ipywidgets.
__getattr__ = on_first_use(
    "cardkit",
    {
        **{title: f"games.{title.lower()}" for title in _MORE},
        "Table": "ui.table.table",
        "advise": "analysis.advice",
        "check": "authoring.checking",
        "course": "teaching.drafting.draft",
        "lab": "ui.lab",
        "league": "analysis.leagues.season",
        "lesson": "ui.lesson",
        "odds": "analysis.odds",
        "pages": "ui.pages",
        "review": "analysis.review",
        "set_language": "languages.choosing",
        "simulate": "analysis.simulation",
    },
)


def __dir__() -> list[str]:
    return __all__
