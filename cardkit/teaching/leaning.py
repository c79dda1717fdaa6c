"""Which rule to practise next: any, but more often one that this learner has missed."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from ..engine import choose
from .course import Course, rules_of
from .owed import Standing
from .progress import Progress

_OWED, _MISSED_EARLIER = 10, 3  # times as likely as a rule that was never missed


def next_rule(
    whole: Course,
    rules: Sequence[str],
    standings: Mapping[str, Standing],
    progress: Progress,
    rng: Random,
) -> str:
    missed = _taught_by(step for step in whole.steps if step in progress and progress[step].fails)
    only_in_extras = _taught_by(whole.steps) - _taught_by(whole.core)  # perhaps never met
    weights = dict.fromkeys(only_in_extras, 0) | dict.fromkeys(missed, _MISSED_EARLIER)
    weights |= {rule: _OWED if each.owed else _MISSED_EARLIER for rule, each in standings.items()}
    return choose([rule for rule in rules for _ in range(weights.get(rule, 1))] or rules, rng)


def _taught_by(steps: Iterable[str]) -> set[str]:
    return {rule for step in steps for rule in rules_of(step)}
