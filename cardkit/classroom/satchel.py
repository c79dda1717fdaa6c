"""The work that follows a pupil from phone to phone, as the entries that a browser keeps.

Taking entries in gives the same result in any order, so a phone that is weeks behind does no harm.
Only the teacher can set work back.
"""

from collections.abc import Mapping
from contextlib import suppress
from time import time

from ..engine import CardkitError
from ..teaching import attempt, experiment, owed, progress
from ..teaching.attempt import Attempt, read_attempt
from ..teaching.owed import Standing
from ..teaching.results import Result
from .pupils import MOST_STEPS, Pupil

Entries = Mapping[str, str]


def entries_of(pupil: Pupil) -> dict[str, str]:
    _, seed, steps, counts = pupil.result
    numbers = {"seed": seed}
    for game, (hands, lucky) in counts.items():
        numbers |= {game: hands, experiment.lucky(game): lucky} if hands else {}
    return (
        dict(progress.entry(*each) for each in steps.items())
        | dict(experiment.entry(*each) for each in numbers.items())
        | pupil.answers
    )


def taking_in(pupil: Pupil, entries: Entries) -> Pupil:
    answers, papers = dict(pupil.answers), list(pupil.papers)
    standings = owed.read_standings(answers)
    for rule, standing in owed.read_standings(entries).items():
        later = max(standing, standings.get(rule, standing), key=_turns_taken)
        answers.update([owed.entry(rule, later)])
    for key in (key for key in entries if key.startswith(attempt.KEY_PREFIX)):
        with suppress(CardkitError):
            new = read_attempt(entries[key])
            old = read_attempt(answers[key]) if key in answers else None
            if new.seed not in papers:
                answers[key], papers = new.entry(), [*papers[-MOST_STEPS:], new.seed]
            elif old and old.seed == new.seed:
                answers[key] = max(old, new, key=_presses_made).entry()
    seed, counts = experiment.read_counts(entries)
    work = Result("", seed, progress.read_progress(entries), counts)
    return pupil.with_work(work)._replace(answers=answers, papers=papers)


def _turns_taken(standing: Standing) -> tuple[int, bool]:
    """Each miss makes a rule owed, and only then can it be settled."""
    return standing.misses, not standing.owed


def _presses_made(attempt: Attempt) -> tuple[int, int]:
    return len(attempt.marks), attempt.place


def set_back(pupil: Pupil, shown: Pupil) -> Pupil:
    """Her phones have been `shown` other work. Whatever of it she lacks must not come back up."""
    hers, theirs = entries_of(pupil), entries_of(shown)
    when = max(int(time()), edition(pupil) + 1, edition(shown) + 1)
    withdrawn = {key: when for key in theirs if theirs[key] != hers.get(key)}
    return pupil._replace(withdrawn=shown.withdrawn | pupil.withdrawn | withdrawn)


def edition(pupil: Pupil) -> int:
    """A phone that has an earlier one has yet to hear that something was taken back."""
    return max(pupil.withdrawn.values(), default=0)


def without_step(pupil: Pupil, step: str) -> Pupil:
    """As if she had never tried it."""
    steps = {name: each for name, each in pupil.result.progress.items() if name != step}
    game, _, name = step.partition("/")
    paper = attempt.KEY_PREFIX + game if name == "check" else None
    answers = {key: each for key, each in pupil.answers.items() if key != paper}
    less = pupil._replace(result=pupil.result._replace(progress=steps), answers=answers)
    return set_back(less, pupil)
