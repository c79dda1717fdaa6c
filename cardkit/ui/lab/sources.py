"""Where the editor's drafts come from: the gallery, a game, a file or a link."""

from dataclasses import replace
from functools import cache

from ...engine.errors import CardkitError
from ...engine.game import Game
from ...engine.reading import at, read_file, read_toml
from ...engine.resources import folder
from ...games import loads
from .draft import Draft


@cache
def gallery(game: str) -> dict[str, Draft]:
    """A game's scenarios, by title."""
    drafts = []
    for path in sorted((folder("seeds") / game / "scenarios").glob("*.toml")):
        with at(path.name):
            drafts.append(Draft.of_table(read_toml(read_file(path))))
    return {draft.keys["title"]: draft for draft in drafts}


def from_game(game: Game, seat: int | None = None) -> Draft:
    """The game as a seat knows it: by default the one named You, or else the one to act."""
    if seat is None:
        names = [name.lower() for name in game.names]
        seat = names.index("you") if "you" in names else game.turn or 0
    game.view(seat)  # refuses a seat that is not there
    if game.outcome:  # there is nothing left to ask, so go back to the seat's last move
        steps = [step for step in range(len(game.moves)) if game._mover(step) == seat]
        game = game._rewound(steps[-1] if steps else 0)
    if game.outcome:
        raise CardkitError("This game was over before any move, so there is nothing to change.")
    return Draft.of_game(game, seat)


def from_text(text: str) -> Draft:
    """A file that lays cards out opens as it is written. Anything else opens as a game."""
    game = loads(text)
    if game.moves or game._setting.dealt or game.outcome:
        return from_game(game)
    try:
        table = read_toml(text)
    except CardkitError:  # it loaded, so it is a share code
        return from_game(game)
    return replace(Draft.of_table(table), seat=from_game(game).seat)
