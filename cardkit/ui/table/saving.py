"""A table as the browser keeps it between visits. docs/formats.md describes the format."""

from typing import Any

from ...engine import CardkitError
from ...formats.reading import Fields
from ...formats.saved import SavedRecord
from ...games import open_text
from ...play import HUMAN, MOST_BRANCHES, Match, Timeline
from ...text import N_, Plural, Template, shown_name, tr
from ..toolkit.page import About
from .board import PACES
from .rulebook import shown_variant
from .side import Side

SAVED = SavedRecord(2, "game branches ahead seats open_hands pace other looking_back notes")
_DEAL_KEYS = ["game", "branches", "ahead"]


def save(side: Side, pace: str) -> str:
    match = side.match
    return SAVED.write(
        **_spell(match.timeline),
        seats=match.players(own_bot="own"),
        open_hands=side.open_hands,
        pace=pace,
        other=match.other and _spell(match.other),
        looking_back=match.looking_back,
    )


def restore(text: str, now: Match) -> tuple[Side, str]:
    """Its side and pace. A bot of the author's own is taken from the table as it is `now`."""
    fields = SAVED.read(text)
    timeline = _read(fields)
    bots = {
        seat: now.bots.get(seat, "basic") if player == "own" else player
        for seat, player in enumerate(fields.items("seats", most=len(timeline.game.names)))
        if player != HUMAN
    }
    match = Match(timeline.game, bots)
    side = Side(match, fields.flag("open_hands"))
    pace = fields.choice("pace", PACES, default="normal")
    match.timeline = timeline
    match.other = _read(Fields(fields.values["other"], _DEAL_KEYS)) if "other" in fields else None
    match.looking_back = fields.flag("looking_back")
    return side, pace


def describe(match: Match, moves_given: int) -> About:
    """For a table that is what its page is for. The first `moves_given` are not the reader's."""
    game = match.other.game if match.other and match.looking_back else match.game
    own_move = match.last_human_step()
    played = own_move is not None and own_move >= moves_given
    if not (played or match.other or match.timeline.branches):
        return About(topic=match.kit.name)
    others = [shown_name(name) for seat, name in enumerate(game.names) if [seat] != match.humans]
    stage: Template = N_("{game} with {others}: just dealt")
    if game.outcome:
        stage = N_("{game} with {others}: the deal is over")
    elif game.steps:
        stage = Plural(
            "{game} with {others}: {count:,} move played",
            "{game} with {others}: {count:,} moves played",
        )
    name = shown_variant(game.setting.variant) or match.kit.book.title
    title = tr(stage, game=name, others=", ".join(others), count=len(game.steps))
    return About(title, match.kit.name, unfinished=game.outcome is None)


def _spell(timeline: Timeline) -> dict[str, Any]:
    return {
        "game": timeline.game.code(),
        "branches": [branch.code() for branch in timeline.branches],
        "ahead": timeline.ahead and timeline.ahead.code(),
    }


def _read(fields: Fields) -> Timeline:
    timeline = Timeline(open_text(fields.values.get("game", "")))
    timeline.branches = [open_text(code) for code in fields.items("branches", MOST_BRANCHES)]
    timeline.ahead = open_text(fields.values["ahead"]) if "ahead" in fields else None
    for branch in filter(None, [*timeline.branches, timeline.ahead]):
        if branch.first != timeline.game.first:
            raise CardkitError("It mixes up two deals.")
    return timeline
