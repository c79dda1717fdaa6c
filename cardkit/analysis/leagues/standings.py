"""What a league found: who is ahead, by how much, and whether that could be luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cached_property
from itertools import combinations, takewhile
from math import comb
from typing import Any

from ...authoring.game import Game, face
from ...engine import CardkitError, Kit
from ...formats import codes
from ...formats.house_rules import house_rules
from ...formats.reading import whole
from ...formats.scenario import LONGEST_NAME
from ...formats.trails import CODE_PREFIX, CODE_VERSION, read_trail
from ...play import Deal
from ...text import ENGLISH, N_, Counted, Message, quote, speaking, tr, unknown
from ..estimates import gap, mean
from ..sheets import to_csv
from .report import report
from .schedule import Fault, Fixture, Played, Schedule, seats


class League:
    """The standings. `rows()` drops into a pandas DataFrame."""

    def __init__(
        self,
        kit: Kit,
        schedule: Schedule,
        deals: int,
        played: Mapping[Fixture, Played],
        out: Set[int],
    ) -> None:
        self._kit, self._schedule, self._deals, self._out = kit, schedule, deals, out
        self._names, self._played = schedule.names, played
        self._fixtures = list(takewhile(lambda each: each.deal < deals, schedule.fixtures()))
        # The games of a bot that is out count for nobody, so no rival gains by when it fell.
        self._bots = [bot for bot in range(len(self._names)) if bot not in out]
        # Every pair meets on one deal, so it is deals, and not games, whose luck is separate.
        self._by_deal = [[0.0] * deals for _ in self._names]
        self._wins = Counter[tuple[int, int | None]]()  # by winner and loser
        for fixture in filter(lambda each: out.isdisjoint(each[1:]), self._fixtures):
            if (winner := played[fixture].winner) is not None:
                self._by_deal[winner][fixture.deal] += 0.5 / (len(self._bots) - 1)
                self._wins[winner, fixture.rival_of(winner)] += 1
        self._ranked = sorted(self._bots, key=self._won, reverse=True)

    @speaking(ENGLISH)
    def rows(self) -> list[dict[str, Any]]:
        """One dict a bot, best first, and then those that are out."""
        return self._rows()

    def csv(self) -> str:
        return to_csv(self.rows())

    def grid(self) -> dict[str, dict[str, int]]:
        """`grid()["Ana"]["Ben"]` is how many games Ana won against Ben."""
        names, ranked = self._names, self._ranked
        return {names[a]: {names[b]: self._wins[a, b] for b in ranked if b != a} for a in ranked}

    @speaking(ENGLISH)
    def games(self) -> list[dict[str, Any]]:
        """One dict for each game that was played, with a share code that replays it."""
        return [self._game_row(each) for each in self._fixtures if each in self._played]

    def game(self, first: str, second: str, deal: int = 1) -> Game:
        """That game, move for move, as far as it got. `first` has the first seat."""
        for name in (first, second):
            if name not in self._names:
                raise CardkitError(unknown(Message("bot"), name, self._names))
        number = whole("deal", deal, range(1, self._deals + 1)) - 1
        fixture = Fixture(number, self._names.index(first), self._names.index(second))
        if fixture not in self._played:
            raise CardkitError("That game was not played.")
        game = Deal(self._kit, self._start(fixture))
        game.replay(read_trail(self._kit, self._played[fixture].trail))
        return face(game)

    # Counting

    def _won(self, bot: int) -> int:
        return sum(self._wins[bot, other] for other in self._bots)

    @cached_property
    def _close(self) -> Mapping[int, list[int]]:
        """By bot, those that it cannot be told from. Any pair might have stood out by luck."""
        close, pairs = defaultdict(list), comb(len(self._bots), 2)
        for high, low in combinations(self._ranked, 2):
            if gap(self._by_deal[high], self._by_deal[low], 1, pairs).low <= 0:
                close[high].append(low)
                close[low].append(high)
        return close

    def _rows(self) -> list[dict[str, Any]]:
        return list(map(self._row, [*self._ranked, *sorted(self._out)]))

    def _row(self, bot: int) -> dict[str, Any]:
        games = 0 if bot in self._out else 2 * self._deals * (len(self._bots) - 1)
        wins, losses = self._won(bot), sum(self._wins[each, bot] for each in self._bots)
        ahead = [other for other in self._bots if self._won(other) > wins or bot in self._out]
        forfeits = sum(fault.forfeits for _, fault in self._faults[bot])
        score = wins / (games or 1)
        _, low, high = mean(self._by_deal[bot], 0, 1) if games else (0, 0.0, 1.0)
        return {
            "place": 1 + len(ahead),
            "bot": self._names[bot],
            "score": score,
            "low": min(low, score),
            "high": max(high, score),
            "games": games,
            "wins": wins,
            "losses": losses,
            "undecided": games - wins - losses,
            "forfeits": forfeits,
            "close_to": ", ".join(self._names[other] for other in self._close[bot]),
            "problems": " ".join(self._problems(bot)),
        }

    def _start(self, fixture: Fixture) -> dict[str, Any]:
        names = [quote(self._names[bot or 0], LONGEST_NAME - 1).text for bot in fixture[1:]]
        players = [names[bot] for bot in seats(self._kit)]
        start = {"game": self._kit.name, "players": players}
        return start | {"seed": self._schedule.seeds[fixture.deal], "rules": self._schedule.rules}

    def _game_row(self, fixture: Fixture) -> dict[str, Any]:
        played, names = self._played[fixture], self._names
        start = codes.squeeze(self._start(fixture))
        return {
            "first": names[fixture.first],
            "second": names[fixture.second or 0],
            "deal": fixture.deal + 1,
            "seed": self._schedule.seeds[fixture.deal],
            "winner": None if played.winner is None else names[played.winner],
            "moves": played.moves,
            "problem": " ".join(f"{names[each.bot]}: {each.text}" for each in played.faults),
            "code": codes.seal(CODE_PREFIX, CODE_VERSION, start, played.trail),
        }

    # Faults

    @cached_property
    def _faults(self) -> Mapping[int, list[tuple[Fixture, Fault]]]:
        found = defaultdict(list)
        for fixture in sorted(self._played, key=lambda each: (each.second is not None, each)):
            for fault in self._played[fixture].faults:
                if fixture.deal < self._deals or fault.bot in self._out:
                    found[fault.bot].append((fixture, fault))
        return found

    def _problems(self, bot: int) -> Iterator[str]:
        """The first fault of each kind."""
        kinds: dict[str, list[tuple[Fixture, Fault]]] = defaultdict(list)
        for fixture, fault in self._faults[bot]:
            kinds[fault.kind].append((fixture, fault))
        for kind, found in kinds.items():
            fixture, fault = found[0]
            text = str(fault.text)
            text = text if text.endswith((".", "?")) else f"{text}."
            if kind == "load":
                yield tr("It did not load. {why}", why=text)
                continue
            yield text
            if fault.forfeits and fixture.second is not None:
                yield tr("That lost it {games}.", games=Counted(len(found), "game"))
            elif kind == "print":
                yield tr("That is hidden, and costs nothing.")
            else:
                yield tr("That is kept from the other bots.")
            if fixture.second is not None:
                yield tr(
                    "The first time: {first} against {second}, deal {deal}, seed {seed}.",
                    first=self._names[fixture.first],
                    second=self._names[fixture.second],
                    deal=fixture.deal + 1,
                    seed=self._schedule.seeds[fixture.deal],
                )
        if bot in self._out:
            yield tr("So it is out, and its games count for nobody.")

    def __repr__(self) -> str:
        kit, heading = self._kit, N_("A league of {game}: {bots}, {games} a pairing.")
        bots, games = Counted(len(self._names), "bot"), Counted(2 * self._deals, "game")
        size = tr(heading, game=kit.book.title, bots=bots, games=games)
        title = " ".join([size, *kit.book.changes(house_rules(kit, self._schedule.rules))])
        close = [sorted(map(self._ranked.index, self._close[bot])) for bot in self._ranked]
        return report(title, self._rows(), close, self.grid())
