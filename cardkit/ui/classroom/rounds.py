"""Running a tournament, and its standings for the projector."""

from ...classroom import tournament, watching
from ...classroom.tournament import DRAW, WIN, Tournament
from ...engine.cards import how_many
from ...games import GAMES
from ..table.game_fields import GameFields
from ..toolkit.markup import Child, Html, button, tag
from .desk import Desk, section

_SCORING = f"A win is {WIN} points and a draw {DRAW}. If a game has one loser, the rest have won."


class Rounds:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @property
    def _fields(self) -> GameFields:
        return GameFields(self._desk.form, seats="Seats at a table")

    @property
    def _now(self) -> Tournament | None:
        return tournament.of_class(self._desk.db, self._desk.now.id)

    def draw(self) -> Child:
        if now := self._now:
            return self._running(now)
        fields, here = self._fields, len(watching.present(self._desk.db, self._desk.now.id))
        return section(
            "A tournament",
            tag("p", f"One press seats everyone who is here and has given a name: {here} now."),
            tag("div.ck-fields", fields.fields),
            fields.folded_rules,
            button("Start the tournament", "begin", kind="primary"),
            tag(
                "p.ck-aside",
                f"A round is one deal. Bots fill odd seats, and stand in for leavers. {_SCORING}",
            ),
        )

    def _running(self, now: Tournament) -> Html:
        desk, name = self._desk, now.start["game"]
        playing = len(tournament.unfinished(desk.db, now.class_id))
        standings = tournament.standings(desk.db, now.class_id)
        title = GAMES[name].book.title if name in GAMES else name
        if now.is_over:
            warning = "The standings will be deleted. The CSV under Results has them."
            firsts = [desk.name(each.pupil) for each in standings if each.place == 1]
            state = f"Final standings. First place: {', '.join(firsts) or 'nobody'}."
            buttons = [desk.grave("Clear it", "clear", warning)]
        elif playing:
            state = f"Still playing: {how_many(playing, 'table')}."
            warning = f"{state} Bots will finish those games."
            buttons = [
                desk.grave("Next round", "next_round", warning, now.round),
                desk.grave("End the tournament", "end", warning),
            ]
        else:
            state = "Every table has finished."
            buttons = [
                button("Next round", "next_round", now.round, "primary"),
                desk.grave("End the tournament", "end", "There will be no more rounds."),
            ]
        rows = (
            tag(
                "li",
                tag("span", each.place),
                tag("bdi", desk.name(each.pupil)),
                each.is_playing and tag("small", "playing"),
                tag("b", each.points),
                data_key=f"standing {each.pupil}",
            )
            for each in standings
        )
        return section(
            f"{title}, round {now.round}",
            tag("div.ck-buttons", tag("p.ck-state", state, role="status"), buttons),
            tag("ol.ck-standings", rows, aria_label="Standings"),
            tag("p.ck-aside", _SCORING),
        )

    def do_begin(self, arg: str) -> None:
        tournament.begin(self._desk.db, self._desk.now.id, self._fields.game())

    def do_next_round(self, after: str) -> None:
        if (now := self._now) and str(now.round) == after:
            tournament.next_round(self._desk.db, now)

    def do_end(self, arg: str) -> None:
        tournament.end(self._desk.db, self._desk.now.id)

    def do_clear(self, arg: str) -> None:
        if (now := self._now) and now.is_over:
            tournament.clear(self._desk.db, now.class_id)
