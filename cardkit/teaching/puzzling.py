"""Questions that suit any game. Each takes a moment of a survey, and may find nothing to ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

from ..engine import Event, Move, choose, in_words, show, shuffled, worded
from ..text import ENGLISH, Message, Seat, Seats, Sentence, Worded, capitalised, speaking
from .moments import UNCITED, Moment, Survey, numbers_in, rule_of

_MOST_OPTIONS = 4
_NEAR = 10  # amounts on each side of a true one
_LONGEST_OPTION, _LONGEST_QUESTION = 80, 170  # characters of English, to fit a phone
_SHORT_OPTION = 32  # of longer ones, a phone has room for only three
_HAS_CHOSEN = Sentence("{who} has chosen to {move}.")
told = Event.without_its_number


class Puzzle(NamedTuple):
    moment: Moment
    asked: Message
    right: object  # one of the options, or the move of a "May you ...?"
    options: Sequence[object]
    why: object
    holds: Callable[[Moment], bool]  # is its answer the right one there too?
    moves: Sequence[Move]  # that show the answer, if they are tried in turn
    event: Event | None = None  # that it is about


@dataclass(frozen=True, eq=False)
class _Later(Worded):
    """Worded when it is shown, so that a seed finds the same question in every language."""

    word: Callable[[], str]

    def in_words(self) -> str:
        return self.word()


def _doing(moment: Moment, move: Move) -> _Later:
    return _Later(lambda: in_words(move, moment.kit.forms, moment.reader.names))


def _label(moment: Moment, move: Move) -> _Later:
    return _Later(lambda: capitalised(_doing(moment, move).in_words()))


def _telling(*events: Event) -> _Later:
    return _Later(lambda: " ".join(map(told, events)))


def _stated(survey: Survey, rule: str) -> _Later:
    return _Later(lambda: survey.kit.book_under(survey.rules).rules[rule].in_plain_words)


def why_refused(moment: Moment, move: Move) -> _Later:
    def words() -> str:
        refusal = moment.kit.bare.refusal(moment.table(), move)
        return worded(refusal or moment.kit.not_among(moment.legal, move), moment.reader)

    return _Later(words)


def choices_made(moment: Moment) -> list[object]:
    """Where all choose at once, a move's result is known only with the others'."""
    made = ((seat, move) for seat, move in enumerate(moment.state.sealed) if move)
    return [Message(_HAS_CHOSEN, who=Seat(n), move=_doing(moment, move)) for n, move in made]


# What is allowed


def _refusing(survey: Survey, rule: str, rng: Random) -> tuple[Moment, list[Move], list[Move]]:
    """A moment, its wrong moves, and legal ones. Those that are alike come first."""
    moments = survey.refusing[rule]
    likely = [each for each in moments[:2000] if tempting(each, rule)] if rng.random() < 0.8 else []
    moment = choose(likely or moments, rng)
    wrong = list(shuffled(tempting(moment, rule) or moment.refused[rule], rng))
    legal = sorted(shuffled(moment.legal, rng), key=lambda move: move.kind != wrong[0].kind)
    return moment, wrong, legal


def tempting(moment: Moment, rule: str) -> list[Move]:
    """The wrong moves that look like right ones."""
    return [move for move in moment.refused.get(rule, ()) if move.kind in moment.kinds]


def _judged_alike(moment: Moment, moves: Sequence[Move]) -> Callable[[Moment], bool]:
    verdicts = list(map(moment.verdict, moves))
    return lambda other: list(map(other.verdict, moves)) == verdicts


def _odd_one_out(
    moment: Moment, asked: Message, moves: list[Move], wrong: Move, legal: Move
) -> Puzzle:
    """The first move is the answer."""
    options, why = [_label(moment, move) for move in moves], why_refused(moment, wrong)
    return Puzzle(
        moment, asked, options[0], options, why, _judged_alike(moment, moves), (wrong, legal)
    )


def which_may(survey: Survey, rule: str, rng: Random) -> Puzzle:
    moment, wrong, (legal, *_) = _refusing(survey, rule, rng)
    moves = list(dict.fromkeys([legal, *wrong, *chain(*moment.refused.values())]))
    asked = Message("Which of these may you do?")
    return _odd_one_out(moment, asked, moves[:_MOST_OPTIONS], wrong[0], legal)


def which_not(survey: Survey, rule: str, rng: Random) -> Puzzle:
    moment, (wrong, *_), legal = _refusing(survey, rule, rng)
    asked = Message("Which of these is against the rules?")
    return _odd_one_out(moment, asked, [wrong, *legal][:_MOST_OPTIONS], wrong, legal[0])


def may_you(survey: Survey, rule: str, rng: Random) -> Puzzle:
    """A yes is about the same kind of move as a no, even if that takes another moment."""
    moment, (wrong, *_), (legal, *_) = _refusing(survey, rule, rng)
    move, moves, is_a_yes = wrong, [wrong, legal], choose([False, True], rng)
    why: object = why_refused(moment, wrong)
    if is_a_yes and legal.kind == wrong.kind:
        move, why = legal, Message("That is allowed. {refusal}", refusal=why)
    elif is_a_yes and rule != UNCITED:
        moment = choose(survey.allowing[wrong.kind], rng)
        move = choose([each for each in moment.legal if each.kind == wrong.kind], rng)
        moves, why = [move], Message("That is allowed. {refusal}", refusal=_stated(survey, rule))
    asked = Message("May you {move}?", move=_doing(moment, move))
    return Puzzle(moment, asked, move, (), why, _judged_alike(moment, moves), moves)


def why_not(survey: Survey, rule: str, rng: Random) -> Puzzle | None:
    """Beside the reason stand rules that never forbid such a move, and forbid nothing here."""
    moment, (wrong, *_), (legal, *_) = _refusing(survey, rule, rng)
    kit = survey.kit

    def is_no_reason(other: str) -> bool:
        refused = (move for each in survey.refusing.get(other, ()) for move in each.refused[other])
        is_cited = other in survey.refusing or other in survey.telling
        return (
            is_cited and other not in moment.refused and wrong.kind not in {m.kind for m in refused}
        )

    if rule == UNCITED:
        return None
    others = shuffled(filter(is_no_reason, kit.book.rules), rng)
    options = [_stated(survey, number) for number in (rule, *others[:2])]
    asked = Message("You may not {move}. Which rule says so?", move=_doing(moment, wrong))
    why, holds = why_refused(moment, wrong), _judged_alike(moment, [wrong])
    return Puzzle(moment, asked, options[0], options, why, holds, (wrong, legal))


# What happens


def news(moment: Moment, move: Move) -> dict[str, Event]:
    """By sentence, the events that tell more than the move itself does."""
    events = {told(event): event for event in moment.events(move) if rule_of(moment.kit, event)}
    named = [show([card]) for card in move.named]
    return {words: each for words, each in events.items() if not any(c in words for c in named)}


def _happening(survey: Survey, rule: str, rng: Random) -> tuple[Moment, Move, Event | None]:
    moment, move = choose(survey.telling[rule], rng)
    events = [e for e in news(moment, move).values() if rule_of(survey.kit, e) == rule]
    return moment, move, choose(events, rng) if events else None


def _amounts_near(survey: Survey, event: Event, name: str, rng: Random) -> Sequence[Any]:
    """As a slip would give. So many are lower that the true one may stand anywhere among them."""
    true, seen = event.fields[name], {*survey.amounts[event.kind, name]}
    if len(seen) == 1:  # then those that other events have under this name
        alike = (amounts for (_, field), amounts in survey.amounts.items() if field == name)
        seen = {each for each in chain(*alike) if type(each) is type(true)}
    below = shuffled(sorted(each for each in seen if each < true)[-_NEAR:], rng)
    above = shuffled(sorted(each for each in seen if each > true)[:_NEAR], rng)
    lower = choose(range(_MOST_OPTIONS), rng)
    return shuffled([*below[:lower], *above, *below[lower:]][: _MOST_OPTIONS - 1], rng)


def _instead_of(survey: Survey, moment: Moment, event: Event, rng: Random) -> list[Event]:
    """The event with another amount, or for somebody else, or what other moves would bring."""
    if (names := numbers_in(event)) and (event.kind not in survey.of_others or rng.random() < 0.7):
        name = names[-1]  # any before it are what it is worked out from
        amounts = _amounts_near(survey, event, name, rng)
        return [replace(event, fields={**event.fields, name: each}) for each in amounts]
    table, found = moment.table(), []
    for seat in table.seats if event.kind in survey.of_others and event.other is None else ():
        sides = {k: table.team(seat) for k, v in event.fields.items() if isinstance(v, Seats)}
        found.append(replace(event, seat=int(seat), fields={**event.fields, **sides}))
    moves = shuffled(moment.legal, rng)[:12]
    others = (each for move in moves for each in news(moment, move).values())
    return found + [e for e in others if e.rule and e.kind != event.kind and e.seat != event.seat]


def what_happens(survey: Survey, rule: str, rng: Random) -> Puzzle | None:
    moment, move, event = _happening(survey, rule, rng)
    if event is None:
        return None

    def is_false(place: Moment, each: Event) -> bool:
        """Not in other words either, as a draw is worded differently for whoever draws."""
        rest = (e for e in place.events(move) if (e.kind, e.seat) != (event.kind, event.seat))
        is_alike = any((e.kind, e.seat) == (each.kind, each.seat) for e in rest)
        return not is_alike and told(each) not in news(place, move)

    false = {told(each): each for each in _instead_of(survey, moment, event, rng)}.values()
    wrong = list(islice((each for each in false if is_false(moment, each)), _MOST_OPTIONS - 1))
    shown = [event, *wrong[: 2 if len(told(event)) > _SHORT_OPTION else None]]

    def holds(other: Moment) -> bool:
        with speaking(ENGLISH):
            return told(event) in news(other, move) and all(is_false(other, e) for e in wrong)

    asked = Message("Suppose you {move}. Which of these happens?", move=_doing(moment, move))
    options = list(map(_telling, shown))
    why = _telling(event) if rule == UNCITED else _stated(survey, rule)
    return Puzzle(
        moment, _after_choices(moment, asked), options[0], options, why, holds, [move], event
    )


def _for_its_seat(moment: Moment, move: Move, event: Event) -> set[str]:
    about = (each for each in moment.events(move) if each.seat == event.seat)
    return {each.kind for each in about if each.rule or each.kind == event.kind}


def clearly_misses(moment: Moment, move: Move, event: Event, right: Move) -> bool:
    """It brings that seat neither the event, nor another that might mean the same."""
    brought = _for_its_seat(moment, move, event)
    return event.kind not in brought and brought <= _for_its_seat(moment, right, event)


def which_move(survey: Survey, rule: str, rng: Random) -> Puzzle | None:
    moment, move, event = _happening(survey, rule, rng)
    if event is None:
        return None

    misses = (m for m in shuffled(moment.legal, rng)[:12] if clearly_misses(moment, m, event, move))
    moves = [move, *islice(misses, _MOST_OPTIONS - 1)]

    def holds(other: Moment) -> bool:
        with speaking(ENGLISH):
            is_told = all(map(other.allows, moves)) and told(event) in news(other, move)
        return is_told and all(clearly_misses(other, each, event, move) for each in moves[1:])

    asked = Message("Which move makes this happen? “{event}”", event=_telling(event))
    options = [_label(moment, each) for each in moves]
    why = Message("If you {move}: {event}", move=_doing(moment, move), event=_telling(event))
    return Puzzle(
        moment, _after_choices(moment, asked), options[0], options, why, holds, [move], event
    )


def _after_choices(moment: Moment, asked: Message) -> Message:
    made = choices_made(moment)
    return Message("{choices} {question}", choices=made, question=asked) if made else asked


Puzzler = Callable[[Survey, str, Random], Puzzle | None]
OF_REFUSALS: list[Puzzler] = [which_may, which_not, why_not, may_you]
OF_EVENTS: list[Puzzler] = [what_happens, which_move]


def puzzlers(survey: Survey, rule: str) -> list[Puzzler]:
    """A refusal that cites no rule teaches little, so it serves only where none does."""
    refuses = rule in survey.refusing and (rule != UNCITED or len(survey.refusing) == 1)
    return OF_REFUSALS * refuses + OF_EVENTS * (rule in survey.telling)


def fair_puzzle(survey: Survey, rule: str, puzzler: Puzzler, rng: Random) -> Puzzle | None:
    with speaking(ENGLISH):
        found = puzzler(survey, rule, rng)
    if found and is_fair(found, survey):
        return found._replace(options=shuffled(found.options, rng))
    return None


@speaking(ENGLISH)
def is_fair(puzzle: Puzzle, survey: Survey) -> bool:
    """Does it fit a phone, and does its one right answer follow from what is on that?"""
    spell = puzzle.moment.reader.spell
    options = list(map(spell, puzzle.options))
    is_a_choice = len(set(options)) == len(options) != 1
    is_short = all(len(each) <= _LONGEST_OPTION for each in options)
    fits = is_a_choice and is_short and len(spell(puzzle.asked)) <= _LONGEST_QUESTION
    return fits and puzzle.moment.shows(puzzle.holds, survey)
