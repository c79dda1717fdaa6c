"""Which rule to practise next: any, but more often one that this learner has missed."""

from collections.abc import Mapping, Sequence
from random import Random

from ..engine import choose
from .course import courses, rules_of
from .owed import Standing
from .progress import Progress

_OWED, _MISSED_EARLIER = 10, 3  # times as likely as a rule that was never missed


def next_rule(
    rules: Sequence[str], standings: Mapping[str, Standing], progress: Progress, rng: Random
) -> str:
    missed = {rule for step, record in progress.items() if record.fails for rule in rules_of(step)}
    weights = dict.fromkeys(_only_in_extras(), 0) | dict.fromkeys(missed, _MISSED_EARLIER)
    weights |= {rule: _OWED if each.owed else _MISSED_EARLIER for rule, each in standings.items()}
    return choose([rule for rule in rules for _ in range(weights.get(rule, 1))] or rules, rng)


def _only_in_extras() -> set[str]:
    """A learner may never have met these."""
    taught = {rule for each in courses() for step in each.slots for rule in rules_of(step)}
    return taught - {rule for each in courses() for step in each.core for rule in rules_of(step)}
