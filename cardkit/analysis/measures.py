"""What an experiment can measure in each game."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..engine.kit import Kit
from ..engine.wording import default_name
from .simulation import Plan, Record

Key = int | str  # a seat, an ending, or all seats
ALL_SEATS = "all"


class Measure(NamedTuple):
    """Something to count in each game, for each of several keys. {} stands for a key's label."""

    name: str
    axis: str
    unit: str
    of: str  # what its keys are
    keys: Callable[[Plan], Mapping[Key, str]]  # and their labels
    value: Callable[[Record, Key], float]
    about: str
    which_setting: str
    which_key: str = ""


def measures(kit: Kit) -> dict[str, Measure]:
    """Those that need only a game's record."""
    role, verb = ("loser", "lose") if _has(kit, "loser") else ("winner", "win")
    endings: dict[Key, str] = {each: each.replace("_", " ").capitalize() for each in kit.endings}
    found = {
        "seats": Measure(
            name=f"Who {verb}s",
            axis=f"Share of games that the seat {verb}s",
            unit="%",
            of="Seat",
            keys=_seats,
            value=lambda record, seat: getattr(record.outcome, role) == seat,
            about=f"The share of games that {{}} {verb}s",
            which_setting=f"Where will {{}} {verb} most often?",
            which_key=f"Who will {verb} most often?",
        ),
        "points": Measure(
            name="Points",
            axis="Average score a deal",
            unit="points",
            of="Seat",
            keys=_seats,
            value=_points,
            about="{}’s average score a deal",
            which_setting="Where will {} score most?",
            which_key="Who will score most?",
        ),
        "moves": Measure(
            name="Length",
            axis="Moves in a game",
            unit="moves",
            of="Length",
            keys=lambda plan: {"moves": "Average"},
            value=lambda record, key: record.moves,
            about="The average number of moves",
            which_setting="Where will games be longest?",
        ),
        "endings": Measure(
            name="Endings",
            axis="Share of games with the ending",
            unit="%",
            of="Ending",
            keys=lambda plan: endings,
            value=lambda record, reason: record.outcome.reason == reason,
            about="The share of games that end “{}”",
            which_setting="Where will the ending “{}” be most common?",
            which_key="Which ending will be most common?",
        ),
    }
    return {key: each for key, each in found.items() if key != "points" or _has(kit, "points")}


def events_measure(name: str, of_all: bool) -> Measure:
    """How often something happens. A record has found that for each seat, after its group."""
    many, whose = name.lower(), "" if of_all else " for {}"
    return Measure(
        name=name,
        axis=f"Average number of {many} a game",
        unit="a game",
        of="Seat",
        keys=(lambda plan: {ALL_SEATS: "All seats"}) if of_all else _seats,
        value=lambda record, key: sum(record.found[1:]) if of_all else record.found[1 + int(key)],
        about=f"The average number of {many} a game{whose}",
        which_setting=f"Where will there be most {many}{whose}?",
        which_key="" if of_all else f"Who will have most {many}?",
    )


def own_measure(name: str, is_yes_or_no: bool) -> Measure:
    """What the reader's function has found."""
    about = f"share of games with “{name}”" if is_yes_or_no else f"average of “{name}”"
    return Measure(
        name=name,
        axis=about[0].upper() + about[1:],
        unit="%" if is_yes_or_no else "",
        of="",
        keys=lambda plan: {ALL_SEATS: "All games"},
        value=lambda record, key: record.found[1],
        about=f"The {about}",
        which_setting=f"Where will “{name}” be highest?",
    )


def _points(record: Record, seat: Key) -> int:
    won = record.outcome.points * (record.outcome.winner == seat)
    return record.points[int(seat)] if record.points else won


def _has(kit: Kit, field: str) -> bool:
    return any(getattr(e, field) != e._field_defaults[field] for e in kit.endings.values())


def _seats(plan: Plan) -> dict[Key, str]:
    return {seat: default_name(seat) for seat in range(len(plan.bots))}
