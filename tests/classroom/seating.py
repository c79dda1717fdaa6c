"""Tables and pupils to test with."""

from random import Random

from cardkit.authoring.register import kit_for
from cardkit.classroom import classes, signing, tables, watching
from cardkit.classroom.names import device_of
from cardkit.classroom.shared_match import SharedMatch
from cardkit.classroom.tables import Record, Seat
from cardkit.play.bots import Bots
from cardkit.play.deal import Deal
from tests.playing import inside

SECRET = "2580"


def secret(name):
    """What the browser of the pupil with this name keeps."""
    return name.encode().hex()[:64].ljust(24, "0")


def device(name):
    return device_of(secret(name))


def like(game="dwala", players=2):
    return Deal.dealt(kit := kit_for(game), players, kit.house_rules, 0)


def table_of(db, game, *names, hints=False, deal=1):
    """The code of a table at which `game` is under way. An empty name is a bot's seat."""
    seats = [Seat(name, device(name)) if name else Seat("Tiger") for name in names]
    start = inside(game).scenario()
    for seat, keys in zip(seats, start.get("seats", ()), strict=False):
        keys["name"] = seat.name
    record = Record(seats, start, "basic", hints, host=seats[0].who, deal=deal)
    record.moved_at = tables.time()
    return tables.add(db, classes.current(db).id, record)


def visit(db, code, *names):
    matches = [SharedMatch(db, code, device(name)) for name in names]
    for each in matches:
        each.check_in()
    return matches


def good_move(match):
    game = match.on_table
    return Bots.of(game.kit).named("basic")(game.view(game.turn), Random(0))


def arrive(db, *names, page="index.ipynb"):
    """The ids of pupils who have joined, if they had not, and are here now."""
    now = classes.current(db).id
    for name in names:
        watching.check_in(db, now, device(name), page, 0)
    return [signing.join(db, now, device(name), name, SECRET).id for name in names]
