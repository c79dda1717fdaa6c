"""All that happened in a game, hidden cards included, as rows for a table."""

from collections.abc import Iterator
from typing import Any

from ..engine import write
from ..formats.layout import Layout
from ..play import Deal


def happenings(game: Deal) -> Iterator[dict[str, Any]]:
    """Move 0 is the start, with a row for each place of each seat."""
    seed, kit = game.setting.seed, game.kit
    for seat, places in enumerate(Layout.of(kit).held(kit.thaw(game.first))):
        for place, cards in places.items():
            if cards or place == "hand":
                kind = "deal" if place == "hand" else f"deal_{place}"
                yield _row(seed, 0, seat, kind, write(cards), len(cards), None, None)
    for step in range(len(game.steps)):
        for each in game.all_events(step):
            what = each.kind, write(each.cards), each.count
            yield _row(seed, step + 1, each.seat, *what, each.other, each.rule)


def _row(*values: object) -> dict[str, Any]:
    columns = "seed", "move", "seat", "kind", "cards", "count", "other", "rule"
    return dict(zip(columns, values, strict=True))
