"""Running a tournament, and its standings for the projector."""

from ...authoring.register import titles
from ...classroom import tournament, watching
from ...classroom.tournament import DRAW, WIN, Tournament
from ...text import N_, Counted, tr
from ..table.game_fields import GameFields
from ..toolkit.markup import Child, Html, button, button_row, tag
from .desk import Part, section


def _scoring() -> str:
    return tr(
        "A win is {win} points and a draw {draw}. If a game has one loser, the rest have won.",
        win=WIN,
        draw=DRAW,
    )


class Rounds(Part):
    @property
    def _fields(self) -> GameFields:
        return GameFields(self._desk.form, seats=tr("Seats at a table"))

    @property
    def _now(self) -> Tournament | None:
        return tournament.of_class(self._desk.db, self._desk.now.id)

    def draw(self) -> Child:
        if now := self._now:
            return self._running(now)
        fields, here = self._fields, len(watching.present(self._desk.db, self._desk.now.id))
        who = tr(
            "One press seats everyone who is here and has given a name: {here} now.", here=here
        )
        rounds = tr("A round is one deal. Bots fill odd seats, and stand in for leavers.")
        return section(
            N_("A tournament"),
            tag("p", who),
            tag("div.ck-fields", fields.fields),
            fields.folded_rules,
            button(tr("Start the tournament"), "begin", kind="primary"),
            tag("p.ck-aside", rounds, " ", _scoring()),
        )

    def _running(self, now: Tournament) -> Html:
        desk, name = self._desk, now.start["game"]
        playing = len(tournament.unfinished(desk.db, now.class_id))
        standings = tournament.standings(desk.db, now.class_id)
        title = titles().get(name, name)
        ending = tr("End the tournament"), tr("Yes, end the tournament")
        if now.is_over:
            warning = tr("The standings will be deleted. The CSV under Results has them.")
            firsts = [desk.name(each.pupil) for each in standings if each.place == 1]
            state = tr(
                "Final standings. First place: {people}."
                if firsts
                else "Final standings. First place: nobody.",
                people=", ".join(firsts),
            )
            buttons = [desk.grave(tr("Clear it"), tr("Yes, clear it"), "clear", warning)]
        elif playing:
            state = tr("Still playing: {tables}.", tables=Counted(playing, "table"))
            warning = " ".join([state, tr("Bots will finish those games.")])
            buttons = [
                desk.grave(
                    tr("Next round"), tr("Yes, next round"), "next_round", warning, now.round
                ),
                desk.grave(*ending, "end", warning),
            ]
        else:
            state = tr("Every table has finished.")
            buttons = [
                button(tr("Next round"), "next_round", now.round, "primary"),
                desk.grave(*ending, "end", tr("There will be no more rounds.")),
            ]
        rows = (
            tag(
                "li",
                tag("span", each.place),
                tag("bdi", desk.name(each.pupil)),
                each.is_playing and tag("small", tr("playing")),
                tag("b", each.points),
                data_key=f"standing {each.pupil}",
            )
            for each in standings
        )
        return section(
            f"round {now.round}",
            button_row(tag("p.ck-state", state, role="status"), buttons),
            tag("ol.ck-standings", rows, aria_label=tr("Standings")),
            tag("p.ck-aside", _scoring()),
            title=tr("{game}, round {number}", game=title, number=now.round),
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
