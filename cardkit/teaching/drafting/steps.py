"""A step for each rule, in the order in which a newcomer meets them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import median
from typing import Any, NamedTuple

from ...engine import CardkitError, Move, Rule, in_words, shuffled
from ...formats.scenario import to_toml
from ...play import Deal
from ...text import ENGLISH, speaking, tr
from .. import runner
from ..exercise import Exercise, TableExercise, read_exercise, result_of
from ..goals import LEARNER
from ..moments import NAMES, POINTS, UNCITED, Moment, Survey, numbers_in
from ..puzzling import (
    Puzzle,
    Puzzler,
    choices_made,
    clearly_misses,
    is_fair,
    may_you,
    tempting,
    told,
    what_happens,
    which_may,
    which_move,
    why_refused,
)
from .positions import Keys, small_position

_CANDIDATES, _TRIED = 400, 25  # puzzles for a rule: drawn, and looked at closely
_MOST_TO_READ = 45  # words


class Step(NamedTuple):
    name: str
    rules: Sequence[Rule]  # that it brings in
    text: str  # of its file
    exercise: Exercise
    position: Keys
    moves: Sequence[Move] = ()  # for the chapter's code to try
    story: str = ""  # what they show


class Planner:
    def __init__(self, survey: Survey, taught: set[str]) -> None:
        self._survey, self._taught, self._book = survey, set(taught), survey.kit.book
        self._used: set[Moment] = set()

    def steps(self, on_rule: Callable[[float], None]) -> list[Step]:
        """A rule that no move shows is read, just before the next one in the book that one does."""
        due = [number for number in self._book.rules if number not in self._taught]
        is_first = not self._taught
        left = {n: self._candidates(n) for n in sorted(due, key=self._first_met)}
        left, played = {number: found for number, found in left.items() if found}, list[Step]()
        while left:
            on_rule(1 - len(left) / len(due))
            number = min(left, key=lambda n: min(self._untaught(p, n, left) for p in left[n]))
            ranked = sorted(left[number], key=lambda p: (self._untaught(p, number, left), _dull(p)))
            played += filter(
                None, [next(self._for_rule(number, ranked, left.keys() - {number}), None)]
            )
            del left[number]
        steps, numbers = list[Step](), list(self._book.rules)
        to_read = [n for n in due if all(n != each.rules[0].number for each in played)]
        for step in *played, None:
            limit = numbers.index(step.rules[0].number) if step else len(numbers)
            now = [n for n in to_read if numbers.index(n) < limit]
            about = self._book.about if is_first and not steps else ""
            steps += [*self._readings(now, about), *filter(None, [step])]
            to_read = [number for number in to_read if number not in now]
        return steps

    def _first_met(self, rule: str) -> float:
        """In about which round of a usual game. Of those that come together, the book decides."""
        first: dict[int, int] = {}
        met, cited = self._survey.meets(rule), self._survey.telling.get(rule, ())
        for moment in [m for m in met if tempting(m, rule)] or [m for m, _ in cited] or met:
            seed, moves = moment.start["seed"], len(moment.start["moves"])
            first[seed] = min(first.get(seed, moves), moves)
        return int(median(first.values() or [0]) // self._survey.kit.usual_players).bit_length()

    def _candidates(self, rule: str, practice: bool = False) -> list[Puzzle]:
        survey, rng = self._survey, Random(0)
        of_events: list[Puzzler] = [what_happens] if practice else [which_move, what_happens]
        ways: list[Puzzler] = [which_may if practice else may_you] * (rule in survey.refusing)
        with speaking(ENGLISH):
            ways = ways or of_events * (rule in survey.telling)
            found = (way(survey, rule, rng) for way in ways for _ in range(_CANDIDATES))
            return [each for each in found if each and len(each.options) != 1 and _tempts(each)]

    def _untaught(self, puzzle: Puzzle, rule: str, left: dict[str, Any]) -> int:
        """How many of the other rules that are `left` a learner would meet there."""
        moment = puzzle.moment
        met = {number for number in moment.refused if tempting(moment, number)}
        met |= {event.rule or "" for event in moment.events(puzzle.moves[-1])}
        return len(met & left.keys() - {rule})

    def _for_rule(self, number: str, puzzles: list[Puzzle], later: set[str]) -> Iterator[Step]:
        rule = self._book.rules[number]
        fair = (each for each in puzzles[: 8 * _TRIED] if is_fair(each, self._survey))
        for puzzle, _ in zip(fair, range(_TRIED), strict=False):
            keys = {"title": rule.called, "teaches": [number]}
            keys |= _to_play(puzzle, later) if _is_for_playing(puzzle) else _to_answer(puzzle)
            keys["task"] = f"{rule.in_plain_words} {keys['task']}"
            with suppress(CardkitError):
                yield self._step(number.lower(), [rule], keys, puzzle)

    def on_your_own(self, name: str, rules: Sequence[str]) -> Step | None:
        """A question like those of the check, in which no rule is stated."""
        survey = self._survey

        def how_often(rule: str) -> int:
            tempts = (bool(tempting(each, rule)) for each in survey.refusing.get(rule, ()))
            return sum(tempts) + len(survey.telling.get(rule, ()))

        for number in sorted(rules or [UNCITED], key=how_often, reverse=True):
            fresh = (
                p for p in self._candidates(number, practice=True) if p.moment not in self._used
            )
            puzzles = sorted(fresh, key=_dull)[:_TRIED]
            for puzzle in (each for each in puzzles if is_fair(each, self._survey)):
                keys = {"title": tr("On your own"), "teaches": [number] * (number != UNCITED)}
                with suppress(CardkitError):
                    return self._step(name, [], keys | _to_answer(puzzle), puzzle)
        return None

    def _step(self, name: str, rules: list[Rule], keys: Keys, puzzle: Puzzle) -> Step:
        position = small_position(puzzle, self._survey)
        if "answer" in keys:
            game = Deal(self._survey.kit, position)
            keys["assumes"] = [result_of(game, str(move)) for move in puzzle.moves]
        step = self._written(name, rules, keys, position)
        if isinstance(exercise := step.exercise, TableExercise):
            runner.solved(exercise)
            verdicts = {runner.verdict(exercise, each) for each in runner.some_endings(exercise)}
            if puzzle.event and "missed" not in verdicts:
                raise CardkitError("There is no way to miss the goal.")
        self._used.add(puzzle.moment)
        return step._replace(moves=puzzle.moves, story=_story(puzzle))

    def _written(self, name: str, rules: Sequence[Rule], keys: Keys, position: Keys) -> Step:
        seats = [{k: v for k, v in seat.items() if v} for seat in position.get("seats", ())]
        position = {key: value for key, value in position.items() if value not in ("", [])}
        position |= {"seats": seats} if seats else {}
        text = to_toml({"game": self._survey.kit.name, **keys, **position})
        return Step(name, rules, text, read_exercise(text), position)

    def _readings(self, numbers: list[str], about: str) -> Iterator[Step]:
        """As few as will fit a phone."""
        rules = [self._book.rules[number] for number in numbers]
        while rules or about:
            said, together = [about] * bool(about), list[Rule]()
            while rules and (not said or _fits([*said, rules[0].in_plain_words])):
                together.append(rules.pop(0))
                said.append(together[-1].in_plain_words)
            keys = {
                "title": tr("The aim" if about else "Good to know"),
                "teaches": [rule.number for rule in together],
                "task": " ".join(said),
                "just_read": True,
            }
            dealt = {"players": NAMES[: self._survey.kit.usual_players], "seed": 1}
            yield self._written(
                "aim" if about else together[0].number.lower(), together, keys, dealt
            )
            about = ""


def _fits(sentences: list[str]) -> bool:
    return len(" ".join(sentences).split()) <= _MOST_TO_READ


def _tempts(puzzle: Puzzle) -> bool:
    """A step on what is forbidden needs a wrong move, and a right one."""
    return bool(puzzle.event) or len(puzzle.moves) > 1


def _is_for_playing(puzzle: Puzzle) -> bool:
    """A goal can ask for an event, but not for its amount."""
    event = puzzle.event
    if event is None:
        return not puzzle.options
    moment, right = puzzle.moment, puzzle.moves[-1]

    def is_clear(move: Move) -> bool:
        brings_it = any((e.kind, e.seat) == (event.kind, event.seat) for e in moment.events(move))
        return brings_it or clearly_misses(moment, move, event, right)

    is_a_goal = _asks_for_a_move(puzzle) and not numbers_in(event)
    return is_a_goal and all(map(is_clear, moment.legal[:20]))


def _asks_for_a_move(puzzle: Puzzle) -> bool:
    return "event" in puzzle.asked.fields.get("question", puzzle.asked).fields


def _dull(puzzle: Puzzle) -> tuple[object, ...]:
    """Sorts first those that are played, where a guess would miss, and that are quickly seen."""
    moment, wrong = puzzle.moment, puzzle.moves[0]
    hand = len(moment.table().hand[LEARNER]) if "hand" in moment.kit.zones else 0
    if event := puzzle.event:
        is_best = _is_for_playing(puzzle) or (numbers_in(event) and not _asks_for_a_move(puzzle))
        return not is_best, event.kind == POINTS, event.seat != LEARNER, -len(puzzle.options), hand
    ways_round = sum(move.kind != wrong.kind for move in moment.legal) if wrong.cards else 0
    has_a_choice, moves = len(puzzle.options) > 2 or hand > 2, min(len(moment.legal), 3)
    before = replace(moment, state=moment.earlier or moment.state)
    has_been_dealt = len(before.hidden_cards - moment.hidden_cards) > 2
    is_far_off = wrong.kind not in moment.kinds
    return (
        is_far_off,
        not has_a_choice,
        has_been_dealt,
        ways_round,
        moves,
        -len(puzzle.options),
        hand,
    )


def _to_play(puzzle: Puzzle, later: set[str]) -> Keys:
    moment, event, spell = puzzle.moment, puzzle.event, puzzle.moment.reader.spell
    keys: Keys = {"task": tr("Now make a move that is allowed.")}
    keys |= {"if_done": tr("That move is allowed."), "goal": {"makes": "any"}}
    if puzzle.moves[0].kind == (kind := puzzle.moves[-1].kind) and len(moment.kinds) > 1:
        verb = in_words(Move(kind), moment.kit.forms)
        keys["task"] = tr("Now find a way to {move} that is allowed.", move=verb)
        keys["if_missed"] = tr("That is allowed, but the task was to {move}.", move=verb)
        keys["goal"] = {"makes": kind}
    if event:
        task = tr("Make this happen: “{event}”", event=told(event))
        keys = {"task": spell([*choices_made(moment), task]), "if_done": told(event)}
        keys["if_missed"] = tr("That is allowed, but it does not make this happen.")
        keys["goal"] = {"happens": event.kind, "who": NAMES[event.seat]}
    keys |= {"solution": [str(puzzle.moves[-1])], "aids": False}
    not_met = {move.kind for rule in later for move in moment.refused.get(rule, ())}
    not_met -= {*moment.kinds, *(move.kind for move in puzzle.moves)}
    return keys | {"not_met": sorted(not_met)} if not_met else keys


def _to_answer(puzzle: Puzzle) -> Keys:
    spell = puzzle.moment.reader.spell
    choices = [spell(each).rstrip(".") for each in shuffled(puzzle.options, _chance(puzzle))]
    keys = {"task": spell(puzzle.asked), "choices": choices}
    keys["answer"] = spell(puzzle.right).rstrip(".")
    return keys if puzzle.event else keys | {"if_done": spell(puzzle.why)}


def _chance(puzzle: Puzzle) -> Random:
    return Random(puzzle.moment.start["seed"])


def _story(puzzle: Puzzle) -> str:
    moment, (*wrong, right) = puzzle.moment, puzzle.moves
    refusals = [moment.reader.spell(why_refused(moment, move)) for move in wrong]
    events = [told(event) for event in moment.events(right) if event.kind != POINTS]
    if puzzle.event and told(puzzle.event) in events:
        events = events[: events.index(told(puzzle.event)) + 1]
    return " ".join(refusals or events[-3:])
