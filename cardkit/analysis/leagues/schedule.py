"""Who meets whom, on which deals, and what may come of a game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import ceil
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from ...authoring.register import game_in, kit_for
from ...engine import CardkitError, Kit
from ...formats.house_rules import changed_rules
from ...formats.reading import whole
from ...play import Bot
from ...text import Counted, Message, quote
from ..arguments import a_bot
from ..simulation import MOST_GAMES, plan

MOST_BOTS = 100
STRIKES = 3  # games in which a bot may run out of time or end its process, before it is out


class Fixture(NamedTuple):
    """Two bots, by their numbers, and a deal. With no `second`, the first is only to be loaded."""

    deal: int
    first: int
    second: int | None

    def rival_of(self, bot: int) -> int | None:
        return self.second if bot == self.first else self.first


class Fault(NamedTuple):
    bot: int
    kind: str
    text: Message  # what it did, and where
    strikes: int = 0
    forfeits: bool = True


class Played(NamedTuple):
    winner: int | None = None  # a bot's number
    moves: int = 0
    trail: str = ""  # the moves, as a share code spells them
    faults: tuple[Fault, ...] = ()


@dataclass(frozen=True)
class Schedule:
    """Holds no kit and runs no bot's file, so that it can be sent to another process."""

    game: Any  # a name, a class, or the file that registers it
    names: tuple[str, ...]
    bots: tuple[str | Bot | Path, ...]
    rules: Mapping[str, Any]
    seeds: range  # one a deal
    seconds: float  # that a bot may think for in a game

    def fixtures(self) -> Iterator[Fixture]:
        """Deal by deal, so that a league that is stopped is still fair."""
        for deal in range(len(self.seeds)):
            for one, other in combinations(range(len(self.names)), 2):
                yield from (Fixture(deal, one, other), Fixture(deal, other, one))


def schedule(
    game: Any, bots: object, games: int, seed: int, rules: Mapping[str, Any] | None, seconds: float
) -> Schedule:
    """The arguments of `league`, checked."""
    kit = kit_of_league(game)
    if kit.players[-1] < 2:
        raise CardkitError("{game} is for one player, so bots cannot meet.", game=kit.book.title)
    if not isinstance(bots, Mapping) or not 2 <= len(bots) <= MOST_BOTS:
        raise CardkitError(
            'A league needs 2 to {most} by name, like {{"Ana": ana_bot, "Ben": "basic"}}.',
            most=Counted(MOST_BOTS, "bot"),
        )
    if not (isinstance(seconds, Real) and 0 < float(seconds) <= 3600):
        raise CardkitError(
            "seconds must be more than 0 and at most 3,600, not {typed}.", typed=quote(seconds)
        )
    for bot in bots.values():
        if not isinstance(bot, Path):
            a_bot(kit, bot)
    pairings = len(bots) * (len(bots) - 1) // 2
    deals = ceil(whole("games", games, range(1, MOST_GAMES // pairings + 1)) / 2)
    asked = plan(kit.game, "random", deals, seed, rules, len(seats(kit)))
    names, written = tuple(map(str, bots)), changed_rules(kit, asked.rules)
    players = tuple(bot.absolute() if isinstance(bot, Path) else bot for bot in bots.values())
    return Schedule(game, names, players, written, asked.seeds, float(seconds))


def seats(kit: Kit) -> list[int]:
    """Which of two bots has each seat. At a bigger table they take every other side."""
    players = max(2, kit.players[0])
    return [kit.contest.side_of(seat, players)[0] % 2 for seat in range(players)]


def kit_of_league(game: Any) -> Kit:
    return game_in(game) if isinstance(game, Path) else kit_for(game)
