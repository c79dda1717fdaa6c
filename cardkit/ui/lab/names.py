"""Names that the lab keeps in English, as they are shown."""

import re

from ...analysis.comparison import A_BOT, shown_setting
from ...engine.language import N_, Sense, translated
from ...engine.wording import tr

_LEVELS = N_("random"), N_("easy"), N_("basic"), N_("strong")


def shown_bot(name: str) -> str:
    """One of our levels, or the name of a function."""
    return translated(name if name in _LEVELS else Sense(name, A_BOT))


def game_title(number: int, label: str) -> str:
    """For a game of an experiment. It goes into share codes, so it is in English."""
    return f"Game {number:,} of “{label[:150]}”"


def shown_title(title: str) -> str:
    if given := re.fullmatch("Game ([0-9][0-9,]{0,8}) of “(.*)”", title):
        number, setting = int(given[1].replace(",", "")), shown_setting(given[2])
        return tr("Game {number:,} of “{setting}”", number=number, setting=setting)
    return translated(title)
