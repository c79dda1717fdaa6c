"""All that the editor holds besides its cursor, and how the browser keeps it."""

from typing import NamedTuple

from ...formats.saved import SavedRecord
from ...play import HUMAN, Bots
from .draft import Draft

SAVED = SavedRecord(2, "draft earlier playing player open_hands", is_packed=True)
MOST_UNDOS = 200
_UNDOS_KEPT = 30


class Rivals(NamedTuple):
    """Who "Play from here" seats against the reader."""

    player: str = "basic"
    open_hands: bool = False


def save(drafts: list[Draft], rivals: Rivals, playing: bool) -> str:
    *earlier, draft = (each.table() for each in drafts[-1 - _UNDOS_KEPT :])
    return SAVED.write(draft=draft, earlier=earlier, playing=playing, **rivals._asdict())


def restore(text: str) -> tuple[list[Draft], Rivals, bool]:
    kept = SAVED.read(text)
    written = [*kept.items("earlier", _UNDOS_KEPT), kept.values.get("draft")]
    drafts = [Draft.of_data(each) for each in written]
    usual = Rivals().player
    player = kept.choice("player", [*Bots.of(drafts[-1].kit).levels, usual, HUMAN], usual)
    return drafts, Rivals(player, kept.flag("open_hands")), kept.flag("playing")
