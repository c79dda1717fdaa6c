"""Names that the lab keeps in English, as they are shown."""

from ...analysis.comparison import A_BOT
from ...text import N_, Sense, translated

_LEVELS = N_("random"), N_("easy"), N_("basic"), N_("strong")


def shown_bot(name: str) -> str:
    """One of our levels, or the name of a function."""
    return translated(name if name in _LEVELS else Sense(name, A_BOT))
