"""Exercise files, which docs/exercises.md describes. What version 1 reads must stay readable."""

from dataclasses import dataclass
from os import PathLike
from typing import Any, NamedTuple

from ..engine import codes, scenario
from ..engine.cards import Cards, cards, holds, words
from ..engine.errors import CardkitError, quote, unknown
from ..engine.history import History
from ..engine.kit import Kit
from ..engine.moves import Move, read_move
from ..engine.reading import Fields, at, check_version, read_file, read_toml
from ..engine.wording import Counted, Message
from ..games import kit_named_in, open_position
from . import goals
from .goals import Goal, read_goal

VERSION = 1
CODE_PREFIX = "cke"
MOST_CHARACTERS = 20_000
MOST_MOVES = 40
MOST_CARDS = 20
MOST_OPTIONS = 6
_COMMON_KEYS = ("version", "game", "title", "task", "teaches", "hint", "if_done", "if_missed")
_TABLE_KEYS = ("goal", "within", "solution", "replies", "predict", "house_rule")
_CARDS_KEYS = ("choose_from", "answers", "in_order")


class Option(NamedTuple):
    """One answer to a prediction. It is the right one if its goal comes true."""

    say: str
    goal: Goal


@dataclass(frozen=True, kw_only=True)
class Exercise:
    kit: Kit
    title: str
    task: str
    teaches: tuple[str, ...]  # rule numbers
    hint: str
    if_done: str
    if_missed: str


@dataclass(frozen=True, kw_only=True)
class TableExercise(Exercise):
    """Reach a goal by playing."""

    start: History  # never played on: a try works on a copy
    goal: Goal
    within: int  # how many moves the learner has
    solution: tuple[Move, ...]  # the learner's moves only
    replies: tuple[Move, ...]
    question: str
    options: tuple[Option, ...]
    house_rule: str  # one that is worth trying in this position


@dataclass(frozen=True, kw_only=True)
class CardsExercise(Exercise):
    """Choose some of a row of cards, perhaps in order."""

    cards: Cards
    answers: tuple[Cards, ...]
    in_order: bool

    def accepts(self, chosen: Cards) -> bool:
        arranged = tuple if self.in_order else sorted
        return any(arranged(chosen) == arranged(answer) for answer in self.answers)


def load_exercise(path: str | PathLike[str]) -> Exercise:
    text = read_file(path)
    with at(str(path)):
        return read_exercise(text)


def read_exercise(text: str) -> Exercise:
    if len(text) > MOST_CHARACTERS:
        raise CardkitError(
            "This is too long: the limit is {limit}.", limit=Counted(MOST_CHARACTERS, "character")
        )
    table = read_toml(text)
    check_version(table, VERSION)
    kit = kit_named_in(table)
    fields = Fields(table, (*_COMMON_KEYS, *_CARDS_KEYS, *_TABLE_KEYS, *scenario.keys(kit)))
    _require(fields, "task", *(["teaches"] if kit.book.rules else []))
    common = {key: fields.text(key) for key in ("task", "hint", "if_done", "if_missed")}
    about = {"kit": kit, "title": fields.text("title", 200), "teaches": _rules(fields, kit)}
    if any(key in fields for key in _CARDS_KEYS):
        return _cards_exercise(fields, common | about)
    return _table_exercise(fields, kit, common | about)


def exercise_code(text: str) -> str:
    """An exercise file's text, fit to go in a link."""
    return codes.seal(CODE_PREFIX, VERSION, codes.squeeze(text))


def text_in_code(code: str) -> str:
    _, (part,) = codes.unseal(code, CODE_PREFIX, VERSION, parts=1)
    return str(codes.unsqueeze(part))


def _require(fields: Fields, *keys: str) -> None:
    for key in keys:
        if fields.values.get(key) in (None, "", []):
            raise CardkitError("{key} is missing.", key=key)


def _texts(fields: Fields, key: str) -> list[str]:
    """A list of texts. A list of one may be written without its brackets."""
    if isinstance(fields.values.get(key), str):
        return [fields.text(key)]
    found = fields.items(key, MOST_MOVES)
    if not all(isinstance(each, str) for each in found):
        raise fields.wrong(key, "a list of texts in quotes")
    return found


def _rules(fields: Fields, kit: Kit) -> tuple[str, ...]:
    numbers = words(" ".join(_texts(fields, "teaches")).upper())
    known = kit.book_under(scenario.house_rules(kit, fields.values.get("rules", {}))).rules
    for number in numbers or ([""] if known else []):
        if number not in known:
            problem = unknown(Message("rule"), number, known)
            raise CardkitError("teaches: {problem}", problem=problem)
    return tuple(dict.fromkeys(numbers))


def _cards_exercise(fields: Fields, common: dict[str, Any]) -> CardsExercise:
    if stray := [key for key in fields.values if key not in (*_COMMON_KEYS, *_CARDS_KEYS)]:
        raise CardkitError(
            "{key} is for play on a table, so it cannot go with choose_from.", key=stray[0]
        )
    _require(fields, "choose_from", "answers")
    with at("choose_from"):
        row = cards(" ".join(_texts(fields, "choose_from")))
        if not 2 <= len(row) <= MOST_CARDS:
            raise CardkitError(
                "Give 2 to {most}, not {given}.", most=Counted(MOST_CARDS), given=len(row)
            )
    answers = []
    for typed in _texts(fields, "answers"):
        with at("answers"):
            answers.append(cards(typed))
            if not answers[-1] or not holds(row, answers[-1]):
                raise CardkitError(
                    "{typed} cannot be made from the cards in choose_from.", typed=quote(typed)
                )
    return CardsExercise(
        **common, cards=row, answers=tuple(answers), in_order=fields.flag("in_order")
    )


def _table_exercise(fields: Fields, kit: Kit, common: dict[str, Any]) -> TableExercise:
    _require(fields, "goal", "solution")
    position = {key: fields.values[key] for key in scenario.keys(kit) if key in fields}
    start = open_position(position | {"version": None})
    with at("goal"):
        goal = read_goal(fields.values["goal"], start)
    with at("predict"):
        question, options = _prediction(fields.values.get("predict"), start)
    solution = _moves(fields, "solution", kit)
    offered = "house_rule" in fields
    return TableExercise(
        **common,
        start=start,
        goal=goal,
        within=fields.number("within", range(len(solution), MOST_MOVES + 1), len(solution)),
        solution=solution,
        replies=_moves(fields, "replies", kit),
        question=question,
        options=options,
        house_rule=fields.choice("house_rule", kit.book.house_rules) if offered else "",
    )


def _moves(fields: Fields, key: str, kit: Kit) -> tuple[Move, ...]:
    typed = _texts(fields, key)
    with at(key):
        return tuple(read_move(text, kit.forms) for text in typed)


def _prediction(table: object, start: History) -> tuple[str, tuple[Option, ...]]:
    if table is None:
        return "", ()
    fields = Fields(table, ("question", "options"))
    _require(fields, "question", "options")
    options = []
    for number, written in enumerate(fields.items("options", MOST_OPTIONS), start=1):
        with at(Message("Option {number}", number=number)):
            option = Fields(written, ("say", *goals.KEYS))
            _require(option, "say")
            clause = {key: value for key, value in option.values.items() if key != "say"}
            options.append(Option(option.text("say", 100), read_goal(clause, start)))
    return fields.text("question"), tuple(options)
