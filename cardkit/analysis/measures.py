"""What an experiment can measure in each game."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..engine import Kit
from ..play import Scoring
from ..text import ENGLISH, Sense, current, default_name, shown_name, tr
from .simulation import Plan, Record

Key = int | str  # a seat, an ending, or all seats
ALL_SEATS = "all"
_ENDINGS = {
    "stalemate": Sense("Stalemate", "how a game ends"),
    "winner": Sense("Winner", "how a game ends"),
    "loser": Sense("Loser", "how a game ends"),
    "tie": Sense("Tie", "how a game ends"),
}


class Measure(NamedTuple):
    """Something to count in each game, for each of several keys."""

    name: str
    axis: str
    unit: str  # never translated
    of: str  # what its keys are
    keys: Callable[[Plan], Mapping[Key, str]]  # and their labels
    value: Callable[[Record, Key], float]
    about: Callable[[str], str]  # given a key's label, a phrase to put in a sentence
    which_setting: Callable[[str], str]  # given a key's label, a question
    about_each: str = ""  # these two are for comparing its keys with each other
    which_key: str = ""


def measures(kit: Kit) -> dict[str, Measure]:
    """Those that need only a game's record."""
    found = {
        "seats": _losses() if has_a_loser(kit) else _wins(),
        "points": Measure(
            name=tr("Points"),
            axis=tr("Average score a deal"),
            unit="points",
            of=tr("Seat"),
            keys=_seats,
            value=_points,
            about=lambda name: tr("{name}’s average score a deal", name=name),
            which_setting=lambda name: tr("Where will {name} score most?", name=name),
            about_each=tr("the average score a deal"),
            which_key=tr("Who will score most?"),
        ),
        "moves": Measure(
            name=tr("Length"),
            axis=tr("Moves in a game"),
            unit="moves",
            of=tr("Length"),
            keys=lambda plan: {"moves": tr("Average")},
            value=lambda record, key: record.moves,
            about=lambda key: tr("the average number of moves"),
            which_setting=lambda key: tr("Where will games be longest?"),
        ),
        "endings": Measure(
            name=tr("Endings"),
            axis=tr("Share of games with the ending"),
            unit="%",
            of=tr("Ending"),
            keys=lambda plan: ending_names(kit),
            value=lambda record, reason: record.outcome.reason == reason,
            about=lambda ending: tr("the share of games that end “{ending}”", ending=ending),
            which_setting=lambda ending: tr(
                "Where will the ending “{ending}” be most common?", ending=ending
            ),
            about_each=tr("the share of games with the ending"),
            which_key=tr("Which ending will be most common?"),
        ),
    }
    has_points = any(each.points for each in Scoring.of(kit).endings.values())
    return {key: each for key, each in found.items() if key != "points" or has_points}


def _losses() -> Measure:
    return Measure(
        name=tr("Who loses"),
        axis=tr("Share of games that the seat loses"),
        unit="%",
        of=tr("Seat"),
        keys=_seats,
        value=lambda record, seat: record.outcome.loser == seat,
        about=lambda name: tr("the share of games that {name} loses", name=name),
        which_setting=lambda name: tr("Where will {name} lose most often?", name=name),
        about_each=tr("the share of games that the seat loses"),
        which_key=tr("Who will lose most often?"),
    )


def _wins() -> Measure:
    return Measure(
        name=tr("Who wins"),
        axis=tr("Share of games that the seat wins"),
        unit="%",
        of=tr("Seat"),
        keys=_seats,
        value=lambda record, seat: seat in record.outcome.winners,
        about=lambda name: tr("the share of games that {name} wins", name=name),
        which_setting=lambda name: tr("Where will {name} win most often?", name=name),
        about_each=tr("the share of games that the seat wins"),
        which_key=tr("Who will win most often?"),
    )


def events_measure(name: str, of_all: bool) -> Measure:
    """How often something happens. A record has found that for each seat, after its group."""
    events = in_a_sentence(name)
    average = tr("the average number of {events} a game", events=events)
    for_all = Measure(
        name=name,
        axis=tr("Average number of {events} a game", events=events),
        unit="a game",
        of=tr("Seat"),
        keys=lambda plan: {ALL_SEATS: tr("All seats")},
        value=lambda record, key: sum(record.found[1:]),
        about=lambda key: average,
        which_setting=lambda key: tr("Where will there be most {events}?", events=events),
    )
    if of_all:
        return for_all
    return for_all._replace(
        keys=_seats,
        value=lambda record, seat: record.found[1 + int(seat)],
        about=lambda name: tr(
            "the average number of {events} a game for {name}", events=events, name=name
        ),
        which_setting=lambda name: tr(
            "Where will there be most {events} for {name}?", events=events, name=name
        ),
        about_each=average,
        which_key=tr("Who will have most {events}?", events=events),
    )


def own_measure(name: str, is_yes_or_no: bool) -> Measure:
    """What the reader's function has found."""
    axis = tr("Share of games with “{name}”" if is_yes_or_no else "Average of “{name}”", name=name)
    about = tr(
        "the share of games with “{name}”" if is_yes_or_no else "the average of “{name}”", name=name
    )
    return Measure(
        name=name,
        axis=axis,
        unit="%" if is_yes_or_no else "",
        of="",
        keys=lambda plan: {ALL_SEATS: tr("All games")},
        value=lambda record, key: record.found[1],
        about=lambda key: about,
        which_setting=lambda key: tr("Where will “{name}” be highest?", name=name),
    )


def in_a_sentence(name: str) -> str:
    """Another language may need its capitals, so there the name stays as it is."""
    return name.lower() if current().code == ENGLISH.code else name


def ending_names(kit: Kit) -> dict[Key, str]:
    names, endings = {**_ENDINGS, **Scoring.of(kit).names}, Scoring.of(kit).endings
    return {key: tr(names.get(key, key.replace("_", " ").capitalize())) for key in endings}


def seat_name(seat: int) -> str:
    return shown_name(default_name(seat))


def _points(record: Record, seat: Key) -> int:
    won = record.outcome.points * (record.outcome.winner == seat)
    return record.points[int(seat)] if record.points else won


def has_a_loser(kit: Kit) -> bool:
    return any(each.loser is not None for each in Scoring.of(kit).endings.values())


def _seats(plan: Plan) -> dict[Key, str]:
    return {seat: seat_name(seat) for seat in range(len(plan.bots))}
