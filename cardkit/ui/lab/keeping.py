"""All that the editor holds besides its cursor, and how the browser keeps it."""

from typing import NamedTuple

from ...formats import codes
from ...formats.reading import Fields, check_version
from ...play.bots import Bots
from ...play.match import HUMAN
from .draft import Draft

VERSION = 2
MOST_UNDOS = 200
_UNDOS_KEPT = 30


class Rivals(NamedTuple):
    """Who "Play from here" seats against the reader."""

    player: str = "basic"
    open_hands: bool = False


def save(drafts: list[Draft], rivals: Rivals, playing: bool) -> str:
    *earlier, draft = (each.to_data() for each in drafts[-1 - _UNDOS_KEPT :])
    data = {"version": VERSION, "draft": draft, "earlier": earlier, "playing": playing}
    return codes.squeeze(data | rivals._asdict())


def restore(text: str) -> tuple[list[Draft], Rivals, bool]:
    check_version(data := codes.unsqueeze(text), VERSION)
    kept = Fields(data, ["version", "draft", "earlier", "playing", *Rivals._fields])
    written = [*kept.items("earlier", _UNDOS_KEPT), kept.values.get("draft")]
    drafts = [Draft.of_data(each) for each in written]
    player = kept.choice(
        "player", [*Bots.of(drafts[-1].kit).levels, Rivals().player, HUMAN], Rivals().player
    )
    return drafts, Rivals(player, kept.flag("open_hands")), kept.flag("playing")
