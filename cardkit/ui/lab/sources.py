"""Where the editor's drafts come from, and go to: the gallery, games, files and codes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from ...authoring.register import featured
from ...engine import CardkitError, at
from ...formats import codes
from ...formats.reading import peek, read_file, read_toml, whole
from ...formats.resources import SEEDS_FOLDER
from ...formats.trails import CODE_PREFIX, CODE_VERSION
from ...games import open_text
from ...play import HUMAN, Deal
from .draft import Draft


@cache
def gallery(game: str) -> dict[str, Draft]:
    """A game's scenarios, by title."""
    if game not in featured():
        return {}
    drafts = []
    for path in sorted((SEEDS_FOLDER / game / "scenarios").glob("*.toml")):
        with at(path.name):
            drafts.append(Draft.of_table(read_toml(read_file(path))))
    return {draft.keys["title"]: draft for draft in drafts}


def from_game(game: Deal, seat: int | None = None) -> Draft:
    """The game as a seat knows it: by default the one named You, or else the one to act."""
    seat = _usual_seat(game) if seat is None else seat
    game.check_seat(seat)
    if game.outcome:  # there is nothing left to ask, so go back to the seat's last move
        steps = [step for step in range(len(game.moves)) if game.mover(step) == seat]
        game = game.rewound(steps[-1] if steps else 0)
    if game.outcome:
        raise CardkitError("This game was over before any move, so there is nothing to change.")
    return Draft.of_game(game, seat)


def from_link(text: str, asked: Mapping[str, str]) -> Draft:
    """`asked` is the query of the link that the text came in, if it did."""
    if asked.get("seats", "").lower().split(",").count(HUMAN) > 1 and not open_text(text).outcome:
        raise CardkitError(
            "People are playing this game, so its hands are hidden until it is over."
        )
    return from_text(text, asked.get("seat"))


def from_text(text: str, seat: str | None = None) -> Draft:
    """A file that lays cards out, or a draft's code, opens as written. The rest open as games."""
    game = open_text(text)
    try:
        table, is_file = read_toml(text), True
    except CardkitError:  # it loaded, so it is a share code
        _, (start, _) = codes.unseal(text, CODE_PREFIX, CODE_VERSION, parts=2)
        table, is_file = codes.unsqueeze(start), False
    seats, you = range(len(game.names)), peek(table, "you")
    reader = you.number("you", seats, default=_usual_seat(game))
    if seat is not None:
        reader = whole("seat", seat, seats)
    if game.moves or game.setting.dealt or game.outcome or not (is_file or "you" in you):
        return from_game(game, reader)
    return replace(Draft.of_table(table), seat=reader)


def to_code(draft: Draft) -> str:
    """A share code. That it has the key `you` tells it from the code of a game in play."""
    return codes.seal(CODE_PREFIX, CODE_VERSION, codes.squeeze(draft.table()), "")


def _usual_seat(game: Deal) -> int:
    names = [name.lower() for name in game.names]
    return names.index("you") if "you" in names else game.turn or 0
