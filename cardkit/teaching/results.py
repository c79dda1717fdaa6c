"""Result codes: what a pupil hands in, and what a class's codes add up to.

docs/formats.md describes the code. What is here for a released version must not change.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Self

from ..authoring.register import featured, kit_for, titles
from ..engine import CardkitError
from ..formats.codes import ANY_END, ANY_START, seal, squeeze, tidy, unseal, unsqueeze
from ..formats.reading import Fields, check_size
from ..formats.scenario import LONGEST_NAME, SEEDS
from ..text import ENGLISH, Counted, speaking
from . import progress
from .course import Course, course, game_of, rules_of
from .progress import Progress, Record

PREFIX, VERSION = "ckr", 3
MOST_CODES = 1000
MOST_HANDS = 3000
_START = rf"(?:c\s*k\s*r\s*[123]\s*-|{ANY_START})"  # our own even where a line break splits it
# A whole code, or what is left of one that has lost either end.
_CODE = re.compile(rf"(?is){_START}(?:(?:(?!{_START}).)*?-(?:\s*[0-9a-f]){{8}})?|{ANY_END}")


class Count(NamedTuple):
    hands: int = 0
    lucky: int = 0


class Result(NamedTuple):
    name: str
    seed: int  # of the pupil's experiments; a browser keeps one until it is reset
    progress: Progress
    counts: dict[str, Count]  # by game

    def code(self) -> str:
        fields = [self.name, self.seed, progress.spell(self.progress), self.counts]
        named = progress.spell_by_name(self.progress)
        return seal(PREFIX, progress.version_for(named), squeeze(fields + [named] * bool(named)))

    def work(self) -> str:
        """All but the name."""
        return self._replace(name="").code()

    def merged(self, other: "Result") -> "Result":
        steps = {**other.progress, **self.progress}
        steps = {step: mine.merged(other.progress.get(step, mine)) for step, mine in steps.items()}
        counts = {game: max(self.count_in(game), other.count_in(game)) for game in featured()}
        return self._replace(progress=steps, counts=counts)

    def count_in(self, game: str) -> Count:
        return self.counts.get(game, Count())

    def check_in(self, game: str) -> Record | None:
        """How the course's check went, if it was ever finished. Each fail is a whole attempt."""
        return self.progress.get(Course(game).check)

    def found_hard(self, steps: list[str]) -> bool | None:
        """Did any of these steps take a hint or a second try? None if none was tried."""
        records = [self.progress[step] for step in steps if step in self.progress]
        return any(r.hints or r.fails for r in records) if records else None


def read_result(text: str) -> Result:
    version, (part,) = unseal(text, PREFIX, VERSION, parts=1)
    match unsqueeze(part):
        case [name, seed, str(spelt), dict(counts), *own] if len(own) == (version > 1):
            fields = Fields({"name": name, "seed": seed}, ["name", "seed"])
            return Result(
                fields.text("name", LONGEST_NAME),
                fields.number("seed", SEEDS),
                progress.read_spelling(spelt) | progress.read_by_name(own[0] if own else {}),
                {game: _count(counts[game]) for game in featured() if game in counts},
            )
    raise CardkitError("This code does not hold results that cardkit can read.")


def _count(pair: object) -> Count:
    match pair:
        case [int(hands), int(lucky)] if 0 <= lucky <= hands <= MOST_HANDS:
            return Count(hands, lucky)
    raise CardkitError("This code holds experiment counts that cannot be right.")


class Difficulty(NamedTuple):
    game: str
    rule: str
    hard: int  # pupils
    tried: int


class ClassResults:
    """Every result code in a text, however it was pasted together."""

    def __init__(self, pasted: str) -> None:
        check_size(pasted)
        self.problems: list[str] = []
        sent = list(self._read(tidy(pasted)))
        # The very same work under a new name is a correction. The old name is kept beside it.
        last_name = {result.work(): result.name for result in sent}
        by_pupil: dict[tuple[str, int], Result] = {}
        self._names: dict[tuple[str, int], dict[str, str]] = {}
        for result in sent:
            renamed = result._replace(name=last_name[result.work()])
            pupil = _identity(renamed)
            by_pupil[pupil] = by_pupil.get(pupil, renamed).merged(renamed)
            self._names.setdefault(pupil, {}).setdefault(result.name.casefold(), result.name)
        self.pupils = [by_pupil[pupil] for pupil in sorted(by_pupil)]
        self.duplicates = len(sent) - len(self.pupils)

    @classmethod
    def of(cls, pupils: Iterable[Result]) -> Self:
        """Of a live class, whose pupils are known to be different people."""
        found = cls("")
        found.pupils = sorted(pupils, key=_identity)
        return found

    def _read(self, text: str) -> Iterator[Result]:
        found = list(_CODE.finditer(text))
        if len(found) > MOST_CODES:
            count, limit = Counted(len(found), "code"), MOST_CODES
            raise CardkitError("That is {count}: the limit is {limit:,}.", count=count, limit=limit)
        for code in found:
            try:
                yield read_result(code[0])
            except CardkitError as error:
                line = 1 + text.count("\n", 0, code.start())
                placed = CardkitError("Line {line}: {problem}", line=line, problem=error.message)
                self.problems.append(str(placed))

    def other_names(self, pupil: Result) -> list[str]:
        """The names under which this pupil's work came earlier."""
        names = self._names.get(_identity(pupil), {})
        return [name for folded, name in names.items() if folded != pupil.name.casefold()]

    def repeated_seeds(self) -> list[list[str]]:
        """Groups of names that share a seed: a corrected name, one device, or one code copied."""
        names: dict[int, list[str]] = {}
        for pupil in self.pupils:
            names.setdefault(pupil.seed, []).extend([pupil.name, *self.other_names(pupil)])
        return [list(dict.fromkeys(group)) for group in names.values() if len(group) > 1]

    def devices(self) -> list[Result]:
        """One result a seed. Until a device is reset, its later codes repeat its earlier work."""
        by_seed: dict[int, Result] = {}
        for pupil in self.pupils:
            by_seed[pupil.seed] = by_seed.get(pupil.seed, pupil).merged(pupil)
        return list(by_seed.values())

    def pooled(self, game: str) -> Count:
        """The class's experiment."""
        counts = [device.count_in(game) for device in self.devices()]
        return Count(*map(sum, zip(*counts, strict=True)))

    def checks(self, game: str) -> list[Record]:
        """One for each device on which the course's check was finished."""
        return [record for device in self.devices() if (record := device.check_in(game))]

    def other_games(self) -> list[str]:
        """Those beyond the featured ones whose course somebody has begun."""
        begun = {game_of(step) for pupil in self.pupils for step in pupil.progress}
        return [game for game in titles() if game in begun and game not in featured()]

    def difficulties(self) -> list[Difficulty]:
        """The rules that anybody tried, first those that the most pupils found hard."""
        found, devices = [], self.devices()
        for (game, rule), steps in _steps_by_rule([*featured(), *self.other_games()]).items():
            verdicts = Counter(device.found_hard(steps) for device in devices)
            if tried := verdicts[True] + verdicts[False]:
                found.append(Difficulty(game, rule, verdicts[True], tried))
        return sorted(found, key=lambda each: (-each.hard, each.tried))

    @speaking(ENGLISH)
    def rows(self, more: Callable[[Result], dict[str, Any]] = lambda _: {}) -> list[dict[str, Any]]:
        """One dict a pupil. New columns go last, so that scripts find the old ones in place."""
        by_rule, words = _steps_by_rule(featured()), {True: "hard", False: "fine", None: ""}
        games = self.other_games()
        by_other_rule = _steps_by_rule(games).items()
        seeds = Counter(pupil.seed for pupil in self.pupils)
        rows = []
        for pupil in self.pupils:
            verdicts = {rule: words[pupil.found_hard(steps)] for rule, steps in by_rule.items()}
            counts = {game: pupil.count_in(game)._asdict() for game in featured()}
            records, others = pupil.progress.values(), self.other_names(pupil)
            row = {
                "name": pupil.name,
                "done": sum(record.done for record in records),
                "hints": sum(record.hints for record in records),
                "misses": sum(record.fails for record in records),
                "seed": pupil.seed,
                "seed_repeated": seeds[pupil.seed] > 1 or bool(others),
                **{f"{game}_{key}": n for game in featured() for key, n in counts[game].items()},
                **{rule: verdict for (_, rule), verdict in verdicts.items()},
                "other_names": ", ".join(others),
                **{_heading(*rule): verdict for rule, verdict in verdicts.items()},
                **{key: cell for game in featured() for key, cell in _check_cells(pupil, game)},
                **more(pupil),
                **{key: cell for game in games for key, cell in _check_cells(pupil, game)},
                **{" ".join(rule): words[pupil.found_hard(each)] for rule, each in by_other_rule},
            }
            rows.append(row)
        return rows


def _identity(result: Result) -> tuple[str, int]:
    return result.name.casefold(), result.seed


def _check_cells(pupil: Result, game: str) -> Iterator[tuple[str, object]]:
    record = pupil.check_in(game)
    yield f"{game}_check", "" if record is None else "passed" if record.done else "not yet"
    yield f"{game}_check_fails", "" if record is None else record.fails


def _heading(game: str, rule: str) -> str:
    return f"{rule} {kit_for(game).book.rules[rule].name}"


def _steps_by_rule(games: list[str]) -> dict[tuple[str, str], list[str]]:
    """For each rule, the steps most nearly about it alone: a mixed one cannot say what was hard."""
    found = {}
    for game in games:
        teaches = {step: rules_of(step) for step in course(game).exercises}
        for rule in kit_for(game).book.rules:
            steps = {step: len(rules) for step, rules in teaches.items() if rule in rules}
            found[game, rule] = [s for s, rules in steps.items() if rules == min(steps.values())]
    return found
