"""Exercise files, which docs/write-lessons.md describes. A released version must stay readable."""

from copy import copy
from dataclasses import dataclass
from os import PathLike
from typing import Any, NamedTuple

from ..engine import CardkitError, IllegalMove, Kit, Move, at, read_move
from ..engine.cards import Cards, cards, holds, words
from ..formats import codes, scenario
from ..formats.house_rules import house_rules
from ..formats.reading import Fields, check_version, read_file, read_toml
from ..games import kit_named_in, open_position
from ..play import Deal
from ..text import N_, Counted, Message, quote, translated, unknown
from . import goals, numbers
from .goals import Goal, read_goal

VERSION = 3
CODE_PREFIX, CODE_VERSION = "cke", 1
MOST_CHARACTERS = 20_000
MOST_MOVES = 40
MOST_CARDS = 20
MOST_OPTIONS = 6
_COMMON_KEYS = ("version", "game", "title", "task", "teaches", "hint", "if_done", "if_missed")
_HELP_KEYS = ("aids", "not_met")
_TABLE_KEYS = (
    "goal",
    "within",
    "solution",
    "replies",
    "predict",
    "misses",
    "house_rule",
    *_HELP_KEYS,
)
_CARDS_KEYS = ("choose_from", "answers", "in_order")
_QUESTION_KEYS = ("answer", "choices", "tolerance", "show", "just_read", "assumes")
_OTHER_KIND = N_("{key} is for another kind of exercise, so it cannot go with {other}.")


class Option(NamedTuple):
    """Words that hold if a goal comes true: an answer to a prediction, or why a try missed."""

    written: str
    goal: Goal

    @property
    def say(self) -> str:
        return translated(self.written)


class Written(NamedTuple):
    """The author's own words. Keys and decisions go by these, which no language changes."""

    title: str
    task: str
    hint: str
    if_done: str
    if_missed: str
    question: str = ""  # of a prediction


class _Translated:
    """The part of `Written` that has the same name, in the reader's language."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, exercise: "Exercise", owner: type) -> str:
        return translated(getattr(exercise.written, self._name))


@dataclass(frozen=True, kw_only=True)
class Exercise:
    kit: Kit
    written: Written
    teaches: tuple[str, ...]  # rule numbers

    title = _Translated()
    task = _Translated()
    hint = _Translated()
    if_done = _Translated()
    if_missed = _Translated()


@dataclass(frozen=True, kw_only=True)
class TableExercise(Exercise):
    """Reach a goal by playing."""

    start: Deal  # never played on: a try works on a copy
    goal: Goal
    within: int  # how many moves the learner has
    solution: tuple[Move, ...]  # the learner's moves only
    replies: tuple[Move, ...]
    options: tuple[Option, ...]
    misses: tuple[Option, ...]  # the first that is true is said in place of `if_missed`
    aids: bool  # with none, nothing is lit or labelled, and an illegal move is a miss
    not_met: tuple[str, ...]  # kinds of move that are offered only if legal, until they are taught
    house_rule: str  # one that is worth trying in this position

    question = _Translated()


@dataclass(frozen=True, kw_only=True)
class CardsExercise(Exercise):
    """Choose some of a row of cards, perhaps in order."""

    cards: Cards
    answers: tuple[Cards, ...]
    in_order: bool

    def accepts(self, chosen: Cards) -> bool:
        arranged = tuple if self.in_order else sorted
        return any(arranged(chosen) == arranged(answer) for answer in self.answers)


@dataclass(frozen=True, kw_only=True)
class QuestionExercise(Exercise):
    """Choose an answer, type a number or, with no answer, just read."""

    start: Deal | None  # a table to look at
    cards: Cards  # or a row of cards
    choices: tuple[str, ...]
    answer: str  # as the author wrote it, like the choices
    number: numbers.Wanted | None  # unless there are choices

    @property
    def shown_answer(self) -> str:
        return numbers.shown(self.answer) if self.number else translated(self.answer)


def load_exercise(path: str | PathLike[str]) -> Exercise:
    text = read_file(path)
    with at(str(path)):
        return read_exercise(text)


def read_exercise(text: str) -> Exercise:
    if len(text) > MOST_CHARACTERS:
        limit = Counted(MOST_CHARACTERS, "character")
        raise CardkitError("This is too long: the limit is {limit}.", limit=limit)
    table = read_toml(text)
    check_version(table, VERSION)
    kit = kit_named_in(table)
    kinds = *_CARDS_KEYS, *_QUESTION_KEYS, *_TABLE_KEYS
    fields = Fields(table, (*_COMMON_KEYS, *kinds, *scenario.keys(kit)))
    is_question = any(key in fields for key in _QUESTION_KEYS)  # a sum may be about no rule
    _require(fields, "task", *(["teaches"] if kit.book.rules and not is_question else []))
    texts = {key: fields.text(key) for key in ("task", "hint", "if_done", "if_missed")}
    rules = _rules(fields, kit) if fields.values.get("teaches") else ()
    common = {"kit": kit, "written": Written(fields.text("title", 200), **texts), "teaches": rules}
    if any(key in fields for key in _CARDS_KEYS):
        return _cards_exercise(fields, common)
    if is_question:
        return _question_exercise(fields, kit, common)
    return _table_exercise(fields, kit, common)


def exercise_code(text: str) -> str:
    """An exercise file's text, fit to go in a link."""
    return codes.seal(CODE_PREFIX, CODE_VERSION, codes.squeeze(text))


def text_in_code(code: str) -> str:
    _, (part,) = codes.unseal(code, CODE_PREFIX, CODE_VERSION, parts=1)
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
    known = kit.book_under(house_rules(kit, fields.values.get("rules", {}))).rules
    for number in numbers or ([""] if known else []):
        if number not in known:
            problem = unknown(Message("rule"), number, known)
            raise CardkitError("teaches: {problem}", problem=problem)
    return tuple(dict.fromkeys(numbers))


def _cards_exercise(fields: Fields, common: dict[str, Any]) -> CardsExercise:
    if stray := [key for key in fields.values if key not in (*_COMMON_KEYS, *_CARDS_KEYS)]:
        other = next(key for key in _CARDS_KEYS if key in fields)
        raise CardkitError(_OTHER_KIND, key=stray[0], other=other)
    _require(fields, "choose_from", "answers")
    row = _row(fields, "choose_from", least=2)
    answers = []
    for typed in _texts(fields, "answers"):
        with at("answers"):
            answers.append(cards(typed))
            if not answers[-1] or not holds(row, answers[-1]):
                raise CardkitError(
                    "{typed} cannot be made from the cards in choose_from.", typed=quote(typed)
                )
    in_order = fields.flag("in_order")
    return CardsExercise(**common, cards=row, answers=tuple(answers), in_order=in_order)


def _row(fields: Fields, key: str, least: int) -> Cards:
    with at(key):
        row = cards(" ".join(_texts(fields, key)))
        if not least <= len(row) <= MOST_CARDS:
            problem = N_("Give {least} to {most}, not {given}.")
            raise CardkitError(problem, least=least, most=Counted(MOST_CARDS), given=len(row))
    return row


def _position(fields: Fields, kit: Kit) -> Deal:
    return open_position({key: fields.values[key] for key in scenario.keys(kit) if key in fields})


def _question_exercise(fields: Fields, kit: Kit, common: dict[str, Any]) -> QuestionExercise:
    if not (is_read := fields.flag("just_read")):
        _require(fields, "answer")
    elif stray := [key for key in ("answer", "choices", "tolerance") if key in fields]:
        raise CardkitError(_OTHER_KIND, key=stray[0], other="just_read")
    if stray := [key for key in _TABLE_KEYS if key in fields]:
        raise CardkitError(
            "{key} is for play on a table, so it cannot go with answer.", key=stray[0]
        )
    has_table = any(key not in (*_COMMON_KEYS, *_QUESTION_KEYS, "rules") for key in fields.values)
    if has_table and "show" in fields:
        raise CardkitError("Give show for a row of cards or seats for a table, not both.")
    choices = tuple(_as_text("choices", each) for each in fields.items("choices", MOST_OPTIONS))
    answer, number = _as_text("answer", fields.values.get("answer", "")), None
    if "choices" in fields:
        answer = _among(choices, answer)
        if "tolerance" in fields:
            raise CardkitError("tolerance is for a number, so it cannot go with choices.")
    elif not is_read:
        number = numbers.wanted(answer, _as_text("tolerance", fields.values.get("tolerance", "")))
    start = _position(fields, kit) if has_table or "assumes" in fields else None
    for was in _texts(fields, "assumes"):
        if start and (now := result_of(start, was.partition(":")[0])) != was:
            raise CardkitError(
                "assumes: The game has changed, and now gives {now}. "
                "Correct the answer if need be, and then put that in place of {was}.",
                now=quote(now, 300),
                was=quote(was, 300),
            )
    return QuestionExercise(
        **common,
        start=start,
        cards=_row(fields, "show", least=1) if "show" in fields else (),
        choices=choices,
        answer=answer,
        number=number,
    )


def result_of(game: Deal, move: str) -> str:
    """In no language: its refusal, or whom each cited event is about, and then the points."""
    after = copy(game)
    try:
        events = after.play(move)
    except IllegalMove as refusal:
        return f"{move}: refused {refusal.rule or ''}".strip()
    said: list[object] = []
    for event in (each for each in events if each.rule or each.kind == "trick"):
        amounts = (getattr(each, "number", each) for each in event.fields.values())
        said += [event.kind, game.names[event.seat], *(n for n in amounts if type(n) is int)]
    return " ".join(map(str, [f"{move}:", *said, "points", *after.state.points]))


def _as_text(key: str, value: object) -> str:
    """A number may be written with or without quotes."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return Fields({key: str(value) if is_number else value}, [key]).text(key, 100)


def _among(choices: tuple[str, ...], answer: str) -> str:
    by_spelling = {each.casefold(): each for each in choices if each}
    if len(by_spelling) < max(2, len(choices)):
        raise CardkitError("choices: Give 2 to {most} that are all different.", most=MOST_OPTIONS)
    if answer.casefold() not in by_spelling:
        raise CardkitError("answer: {problem}", problem=unknown(Message("choice"), answer, choices))
    return by_spelling[answer.casefold()]


def _table_exercise(fields: Fields, kit: Kit, common: dict[str, Any]) -> TableExercise:
    _require(fields, "goal", "solution")
    start = _position(fields, kit)
    with at("goal"):
        goal = read_goal(fields.values["goal"], start)
    with at("predict"):
        question, options = _prediction(fields.values.get("predict"), start)
    with at("misses"):
        misses = _options(fields.items("misses", goals.MOST_CLAUSES), start, longest=2000)
    solution = _moves(fields, "solution", kit)
    offered = "house_rule" in fields
    common = common | {"written": common["written"]._replace(question=question)}
    return TableExercise(
        **common,
        start=start,
        goal=goal,
        within=fields.number("within", range(len(solution), MOST_MOVES + 1), len(solution)),
        solution=solution,
        replies=_moves(fields, "replies", kit),
        options=options,
        misses=misses,
        aids=fields.flag("aids", default=True),
        not_met=_kinds(fields, "not_met", kit),
        house_rule=fields.choice("house_rule", kit.book.house_rules) if offered else "",
    )


def _kinds(fields: Fields, key: str, kit: Kit) -> tuple[str, ...]:
    return tuple(Fields({key: kind}, [key]).choice(key, kit.forms) for kind in _texts(fields, key))


def _moves(fields: Fields, key: str, kit: Kit) -> tuple[Move, ...]:
    typed = _texts(fields, key)
    with at(key):
        return tuple(read_move(text, kit.forms) for text in typed)


def _prediction(table: object, start: Deal) -> tuple[str, tuple[Option, ...]]:
    if table is None:
        return "", ()
    fields = Fields(table, ("question", "options"))
    _require(fields, "question", "options")
    return fields.text("question"), _options(fields.items("options", MOST_OPTIONS), start, 100)


def _options(tables: list[Any], start: Deal, longest: int) -> tuple[Option, ...]:
    options = []
    for number, written in enumerate(tables, start=1):
        with at(Message("Option {number}", number=number)):
            option = Fields(written, ("say", *goals.KEYS))
            _require(option, "say")
            clause = {key: value for key, value in option.values.items() if key != "say"}
            options.append(Option(option.text("say", longest), read_goal(clause, start)))
    return tuple(options)
