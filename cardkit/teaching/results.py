"""Result codes: what a pupil hands in, and what a class's codes add up to.

docs/teaching.md describes the code. What is here for a released version must not change.
"""

import re
from collections import Counter
from typing import Any, NamedTuple

from ..engine.codes import seal, squeeze, unseal, unsqueeze
from ..engine.errors import CardkitError
from ..engine.reading import Fields, check_size
from ..engine.scenario import LONGEST_NAME, SEEDS
from ..games import GAMES
from . import progress
from .course import exercise, exercise_ids
from .progress import Progress

PREFIX, VERSION = "ckr", 1
MOST_CODES = 1000
MOST_HANDS = 3000
# Our own prefix even when a line break splits it, or any other kind of code after a gap.
_STARTS = re.compile(r"(?=c\s*k\s*r\s*1\s*[-\u2010-\u2015]|\bck[a-z]?\d+-)")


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
        return seal(PREFIX, VERSION, squeeze(fields))

    def merged(self, other: "Result") -> "Result":
        steps = {**other.progress, **self.progress}
        steps = {step: mine.merged(other.progress.get(step, mine)) for step, mine in steps.items()}
        counts = {game: max(self.count_in(game), other.count_in(game)) for game in GAMES}
        return self._replace(progress=steps, counts=counts)

    def count_in(self, game: str) -> Count:
        return self.counts.get(game, Count())

    def found_hard(self, steps: list[str]) -> bool | None:
        """Did any of these steps take a hint or a second try? None if none was tried."""
        records = [self.progress[step] for step in steps if step in self.progress]
        return any(r.hints or r.fails for r in records) if records else None


def read_result(text: str) -> Result:
    _, (part,) = unseal(text, PREFIX, VERSION, parts=1)
    match unsqueeze(part):
        case [name, seed, str(spelt), dict(counts)]:
            fields = Fields({"name": name, "seed": seed}, ["name", "seed"])
            return Result(
                fields.text("name", LONGEST_NAME),
                fields.number("seed", SEEDS),
                progress.read_spelling(spelt),
                {game: _count(counts[game]) for game in GAMES if game in counts},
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
        before, *pieces = _STARTS.split(pasted.lower())
        if len(pieces) > MOST_CODES:
            raise CardkitError(f"That is {len(pieces):,} codes: the limit is {MOST_CODES:,}.")
        self.problems: list[str] = []
        self.duplicates = 0
        by_pupil: dict[tuple[str, int], Result] = {}
        line = 1 + before.count("\n")
        for piece in pieces:
            try:
                result = read_result(piece)
            except CardkitError as error:
                why = error if piece.startswith(PREFIX) else "This is not a result code."
                self.problems.append(f"Line {line}: {why}")
            else:
                pupil = result.name.casefold(), result.seed
                self.duplicates += pupil in by_pupil
                by_pupil[pupil] = by_pupil.get(pupil, result).merged(result)
            line += piece.count("\n")
        self.pupils = [by_pupil[pupil] for pupil in sorted(by_pupil)]

    def repeated_seeds(self) -> list[list[str]]:
        """Groups of names that share a seed: one device, or one code copied."""
        seeds = Counter(pupil.seed for pupil in self.pupils)
        repeated = [seed for seed, times in seeds.items() if times > 1]
        return [[pupil.name for pupil in self.pupils if pupil.seed == seed] for seed in repeated]

    def pooled(self, game: str) -> Count:
        """The class's experiment. One seed deals the same hands, so its longest run counts once."""
        longest: dict[int, Count] = {}
        for pupil in self.pupils:
            longest[pupil.seed] = max(longest.get(pupil.seed, Count()), pupil.count_in(game))
        return Count(*map(sum, zip(*longest.values(), strict=True)))

    def difficulties(self) -> list[Difficulty]:
        """The rules that anybody tried, hardest first."""
        found = []
        for (game, rule), steps in _steps_by_rule().items():
            verdicts = Counter(pupil.found_hard(steps) for pupil in self.pupils)
            if tried := verdicts[True] + verdicts[False]:
                found.append(Difficulty(game, rule, verdicts[True], tried))
        return sorted(found, key=lambda each: (-each.hard / each.tried, -each.tried))

    def rows(self) -> list[dict[str, Any]]:
        """One dict a pupil, with a column for each rule."""
        repeated = Counter(pupil.seed for pupil in self.pupils)
        by_rule, words = _steps_by_rule(), {True: "hard", False: "fine", None: ""}
        return [
            {
                "name": pupil.name,
                "done": sum(record.done for record in pupil.progress.values()),
                "hints": sum(record.hints for record in pupil.progress.values()),
                "misses": sum(record.fails for record in pupil.progress.values()),
                "seed": pupil.seed,
                "seed_repeated": repeated[pupil.seed] > 1,
                **{f"{g}_{k}": n for g in GAMES for k, n in pupil.count_in(g)._asdict().items()},
                **{rule: words[pupil.found_hard(steps)] for (_, rule), steps in by_rule.items()},
            }
            for pupil in self.pupils
        ]


def _steps_by_rule() -> dict[tuple[str, str], list[str]]:
    """For each rule, the steps most nearly about it alone: a mixed one cannot say what was hard."""
    found = {}
    for game, kind in GAMES.items():
        for rule in kind._kit.book.rules:
            steps = {
                s: len(exercise(s).teaches) for s in exercise_ids() if rule in exercise(s).teaches
            }
            found[game, rule] = [s for s, rules in steps.items() if rules == min(steps.values())]
    return found
