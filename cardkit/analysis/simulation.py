"""Bots play many games, and we count what happened."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from random import Random
from statistics import median
from typing import Any, NamedTuple, Protocol

from ..authoring.game import Game, face
from ..authoring.register import kit_for
from ..engine import CardkitError, Kit, Move, Outcome, Position, at, derive
from ..formats.house_rules import changed_rules, house_rules, spelt
from ..formats.reading import Fields, whole
from ..formats.scenario import SEEDS, keys, read_scenario
from ..play import Bot, Deal, play_out, quickly
from ..text import N_, Counted, Seat, default_name, quote, tr
from .arguments import a_bot, bot_name
from .estimates import percent, share
from .happenings import happenings
from .sheets import to_csv

MOST_GAMES = 1_000_000
Bots = str | Bot | Sequence[str | Bot]
_COUNTED = {  # by an outcome's field, the label of each of its values
    "reason": N_("ends in {reason}"),
    "winner": N_("winner is seat {seat} ({name})"),
    "loser": N_("loser is seat {seat} ({name})"),
}


class Record(NamedTuple):
    """All that is kept of a game: its seed can play the rest again."""

    moves: int
    outcome: Outcome
    points: tuple[int, ...] = ()  # by seat, in a game that counts them
    found: tuple[float, ...] = ()  # by the plan's `study`


class Study(Protocol):
    def __call__(self, game: Deal, moves: list[Move]) -> tuple[float, ...]:
        """What it finds in a game, given its start and the moves that were made from there."""

    def columns(self, record: Record) -> dict[str, object]:
        """What it found, for that game's row."""


@dataclass(frozen=True)
class Plan:
    """Who plays what. Game number n depends on nothing else, so any core may play it."""

    kit: Kit
    bots: tuple[Bot, ...]
    rules: Any
    seeds: range
    position: Mapping[str, Any] | None = None  # played from in place of a deal
    study: Study | None = None
    handicap: int = 0  # cards that the first seat gets from the stock, beyond its share

    @property
    def bot_names(self) -> list[str]:
        return [bot_name(self.kit, bot) for bot in self.bots]

    @property
    def changes(self) -> str:
        changed = changed_rules(self.kit, self.rules)
        return " ".join(f"{key}={spelt(value)}" for key, value in changed.items())

    def scenario(self, seed: int) -> dict[str, Any]:
        start = self.position or {"players": len(self.bots)}
        keys = {**start, "game": self.kit.name, "seed": seed, "rules": self.rules._asdict()}
        if self.handicap:
            keys = Deal(self.kit.bare, keys).position()
            if len(stock := keys["stock"].split()) < self.handicap:
                raise CardkitError("The stock has too few cards for that.")
            keys["stock"] = stock[self.handicap :]
            keys["seats"][0]["hand"] += " " + " ".join(stock[: self.handicap])
        return keys

    def history(self, seed: int, moves: list[Move]) -> Deal:
        return Deal(self.kit, self.scenario(seed) | {"moves": moves})

    def play(self, seeds: range) -> Iterator[tuple[list[Move], Record]]:
        for seed in seeds:
            try:
                case = self.rules, len(self.bots)
                table, moves = quickly(self.kit, self._game, seed, case=case)
                found = self.study(self.history(seed, []), moves) if self.study else ()
            except CardkitError as error:
                raise CardkitError(
                    "Game with seed {seed}: {problem}", seed=seed, problem=error.message
                ) from error
            assert table.outcome
            points = tuple(self.kit.contest.pooled(table.points)) if any(table.points) else ()
            yield moves, Record(len(moves), table.outcome, points, found)

    def _game(self, kit: Kit, seed: int) -> tuple[Position, list[Move]]:
        if self.position is None and not self.handicap:
            table = kit.deal(len(self.bots), len(self.bots) - 1, self.rules, Random(seed), seed)
        else:
            table = read_scenario(kit, self.scenario(seed))[1]
        return table, play_out(kit, table, self.bots, Random(derive(seed, "bots")))

    def records(self, seeds: range) -> list[Record]:
        return [record for _, record in self.play(seeds)]


def plan(
    game: str | type,
    bots: Bots = "basic",
    games: int = 1000,
    seed: int = 1,
    rules: Mapping[str, Any] | None = None,
    players: int | None = None,
    position: Mapping[str, Any] | None = None,
) -> Plan:
    """The arguments of `simulate`, checked."""
    kit = kit_for(game)
    count = None if players is None else whole("players", players, kit.players)
    usual = kit.house_rules
    if position is not None:
        with at("position"):
            position, count, usual = _position(kit, position, count)
    in_force = house_rules(kit, {} if rules is None else rules, under=usual)
    seated = list(bots) if isinstance(bots, list | tuple) else [bots] * (count or kit.players[0])
    if len(seated) not in kit.players or count not in (None, len(seated)):
        if count:
            problem = N_("Give one bot for each of {count}, not {given}.")
            raise CardkitError(problem, count=Counted(count, "player"), given=len(seated))
        problem = N_("Give one bot for each of {least} to {most} players, not {given}.")
        raise CardkitError(problem, least=kit.players[0], most=kit.players[-1], given=len(seated))
    kit.pack(len(seated), in_force)  # which refuses rules that so many cannot play by
    # Seeds of ten digits at most, which a spreadsheet shows in full.
    first = derive(whole("seed", seed, SEEDS), "games") % 9_000_000_000
    playing = tuple(a_bot(kit, bot) for bot in seated)
    seeds = range(first, first + whole("games", games, range(1, MOST_GAMES + 1)))
    return Plan(kit, playing, in_force, seeds, position)


def _position(kit: Kit, table: object, players: int | None) -> tuple[dict[str, Any], int, Any]:
    """A position's keys, its number of seats and its house rules."""
    given = Fields(table, keys(kit))
    given.choice("game", [kit.name], default=kit.name)
    setting, state, moves = read_scenario(kit, table)
    if moves or state.outcome:
        raise CardkitError("It must have no moves, and not be over. Try game.position().")
    seats = len(setting.names)
    if players not in (None, seats):
        count = Counted(seats, "seat")
        raise CardkitError("It has {count}, not {players}.", count=count, players=players)
    return deepcopy(given.values), seats, state.rules


def _name(seat: int | None) -> str | None:
    """As an experiment's charts show it in English."""
    return None if seat is None else default_name(seat)


class Simulation:
    """The games played. `rows()` drops into a pandas DataFrame."""

    def __init__(self, plan: Plan, records: Sequence[Record]) -> None:
        self._plan, self._records = plan, records

    def __len__(self) -> int:
        return len(self._records)

    def rows(self) -> list[dict[str, Any]]:
        """One dict a game."""
        return list(self._rows())

    def csv(self) -> str:
        """The rows as the text of a CSV file."""
        return to_csv(self._rows())

    def game(self, seed: int | None = None) -> Game:
        """The game in the row with this seed, or the first, played again move for move."""
        plan = self._plan
        seed = plan.seeds[0] if seed is None else whole("seed", seed, SEEDS)
        if seed not in plan.seeds[: len(self)]:
            raise CardkitError("No game in this simulation has the seed {seed}.", seed=quote(seed))
        return face(self._again(seed))

    def events(self) -> list[dict[str, Any]]:
        """One dict an event, after the starting hands. The games are played again for it."""
        return list(self._events())

    def events_csv(self) -> str:
        return to_csv(self._events())

    def _events(self) -> Iterator[dict[str, Any]]:
        for seed in self._plan.seeds[: len(self)]:
            yield from happenings(self._again(seed))

    def _again(self, seed: int) -> Deal:
        plan = replace(self._plan, study=None)
        moves, record = next(plan.play(range(seed, seed + 1)))
        if record != self._records[plan.seeds.index(seed)]._replace(found=()):
            raise CardkitError(
                "The game with seed {seed} went differently this time. To be replayed, "
                "a bot must decide from its view and its rng alone.",
                seed=seed,
            )
        return plan.history(seed, moves)

    def _rows(self) -> Iterator[dict[str, Any]]:
        plan = self._plan
        setting = {"game": plan.kit.name, "bots": " ".join(plan.bot_names), "rules": plan.changes}
        scored = any(record.points for record in self._records)
        for seed, (moves, outcome, points, _) in zip(plan.seeds, self._records, strict=False):
            names = {"winner_name": _name(outcome.winner), "loser_name": _name(outcome.loser)}
            by_seat = enumerate(points or [0] * len(plan.bots) if scored else ())
            scores = {f"points_{seat}": each for seat, each in by_seat}
            *said, winners = outcome._asdict().items()
            row = {"seed": seed, "moves": moves, **dict(said), **setting, **names, **scores}
            yield row | dict([winners])

    def __repr__(self) -> str:
        plan, games = self._plan, len(self)
        game, bots = plan.kit.book.title, ", ".join(plan.bot_names)
        title = tr("{games} of {game}: {bots}", games=Counted(games, "game"), game=game, bots=bots)
        lines = [f"{title} ({plan.changes})" if plan.changes else title]
        if not games:
            return lines[0]
        lengths = [record.moves for record in self._records]
        said = N_("moves: median {median:g}, from {least} to {most}")
        spread = tr(said, median=median(lengths), least=min(lengths), most=max(lengths))
        lines.append(f"  {spread}")
        outcomes = [record.outcome for record in self._records]
        for field, said in _COUNTED.items():
            counts = Counter(getattr(outcome, field) for outcome in outcomes)
            if field == "winner":  # partners, and those who share a win, have each won
                counts = Counter(n for each in outcomes if each.loser is None for n in each.winners)
            for key in sorted(counts.keys() - {None}):
                value, low, high = map(percent, share(counts[key], games))
                ends = tr("({low} to {high})", low=low, high=high)
                fields = {"reason": key} if field == "reason" else {"seat": key, "name": Seat(key)}
                lines.append(f"  {tr(said, **fields):28} {value:>7}  {ends}")
        return "\n".join([*lines, "  " + tr("In brackets: 95% intervals.")])


def simulate(
    game: str,
    bots: Bots = "basic",
    games: int = 1000,
    seed: int = 1,
    rules: Mapping[str, Any] | None = None,
    players: int | None = None,
    position: Mapping[str, Any] | None = None,
) -> Simulation:
    """Let bots play. `bots` has a name or a function for each seat, or one for all `players`.

    With `position`, a scenario's keys, every game starts there with its `?` and `*` dealt afresh.
    """
    asked = plan(game, bots, games, seed, rules, players, position)
    return Simulation(asked, asked.records(asked.seeds))
