"""Play with friends: opening a table or finding one, taking a seat, and playing there."""

from collections.abc import Mapping

from ...authoring.register import titles
from ...classroom import classes, tables
from ...classroom.names import LONGEST_NAME, tidy_name
from ...classroom.tables import Record, Seat
from ...engine import at
from ...games import open_text
from ...play import Bots, Deal
from ...text import Message, Sense, shown_name, tr
from ..table.game_fields import GameFields
from ..table.rulebook import in_force, shown_variant
from ..table.score_sheet import totals
from ..teacher.choices import level_choice
from ..toolkit.markup import Child, Html, button, button_row, sentence, tag
from ..toolkit.page import Page
from . import seats
from .table import AT_ANY_TIME, AtATable

_NAME = "name"  # the device's entry for the name that was last given


class Friends(AtATable):
    """A table for people on several devices, or the way to one."""

    _keep_as = "friends"
    _reads = (_NAME,)
    _at_any_time = AT_ANY_TIME | {"open", "find", "sit", "begin", "quit", "away"}

    def __init__(self) -> None:
        super().__init__()
        self._wanted = ""  # the code in the link
        self._sat_at = ""  # the code of the table at which this page took a seat
        self._like: Deal | None = None  # the game that the form starts from
        self._show()

    def __repr__(self) -> str:
        return tr("Open a table for friends on other devices, or join one by its code.")

    def _open_link(self, asked: Mapping[str, str]) -> None:
        with at(Message("The link could not be opened")):
            if "table" in asked:
                self._wanted = tables.read_code(asked["table"])
            elif "game" in asked:
                self._like = open_text(asked["game"])

    def _arrive(self, page: Page) -> None:
        if self._wanted and self._can_meet:
            self._do_find(self._wanted)

    # Drawing

    def _elsewhere(self) -> Html:
        alone = self._browser.host.link("play.ipynb")
        words = tr(
            "A table for several devices needs a class server, and this is not one. "
            "You can still play together on this device, passing it round: "
            "choose New game, and give each seat to a person."
        )
        return tag(
            "div.ck-box.ck-narrow",
            tag("h1", tr("Play with friends")),
            tag("p", words),
            button_row(tag("a.ck-button.ck-primary", tr("Play on one device"), href=alone)),
            tag("p.ck-aside", tr("A teacher starts one with: cardkit serve --lan")),
        )

    def _draw(self) -> Html:
        if self._match is None:
            if self._wanted and not self._greeted:
                return tag("p.ck-box.ck-narrow", tr("Finding the table…"))
            return self._door()
        if not self._match.record.deal:
            return self._lobby()
        code, deal = self._match.code, self._match.record.deal
        if self._match.kit.contest.is_a_match:  # which counts its own deals
            return self._table(tr("Table {code}", code=code), self._after_the_deal)
        title = tr("Table {code}, deal {number}", code=code, number=deal)
        return self._table(title, self._after_the_deal)

    def _after_the_deal(self) -> Child:
        match = self._here
        ways = self._seat_offer() if match.seat is None else [self._ways_on(), self._review()]
        return totals(match.game), ways

    def _door(self) -> Html:
        code = self._form.text(
            "code", tr("Table code"), autocapitalize="characters", spellcheck="false"
        )
        game = GameFields(self._form, self._like)
        return tag(
            "div.ck-narrow.ck-rules",
            tag("h1", tr("Play with friends")),
            self._lost and tag("p.ck-notice", self._lost),
            self._own_tables(),
            tag(
                "section.ck-box",
                tag("h2", tr("Join a table")),
                tag("div.ck-entry", code.html, button(tr("Find it"), "find", data_with="code")),
            ),
            tag(
                "section.ck-box",
                tag("h2", tr("Open a table")),
                self._name_field(),
                tag("div.ck-fields.ck-three", game.fields, level_choice(self._form, game.kit).html),
                self._form.tick("hints", tr("Allow hints")).html,
                game.folded_rules,
                button(tr("Open the table"), "open", kind="primary", data_with="name"),
                seats.sharing_a_launch(self._browser.host),
            ),
        )

    def _own_tables(self) -> Child:
        rows = [
            tag(
                "li",
                tag("p", seats.shown_code(code), " ", _summary(record)),
                button(tr("Go back"), "find", code, "primary"),
                seats.giving_up("quit", code),
                data_key=f"table {code}",
            )
            for code, record in tables.seating(self._db, self._me).items()
        ]
        return rows and tag("section.ck-box", tag("h2", tr("Your tables")), tag("ul.ck-list", rows))

    def _name_field(self) -> Html:
        pupil = self._pupil
        usual = (pupil.name if pupil else self._browser.page.stored.get(_NAME, ""))[:LONGEST_NAME]
        return self._form.text("name", tr("Your first name"), usual, maxlength=LONGEST_NAME).html

    def _seat_offer(self) -> Html:
        if not self._here.has_room:
            return tag("p.ck-aside", tr("Every seat is taken, so you are watching."))
        sit = button(tr("Take a seat"), "sit", kind="primary", data_with="name")
        return tag("div.ck-entry", self._name_field(), sit)

    def _lobby(self) -> Html:
        match, record = self._here, self._here.record
        named = match.kit.book.title, shown_variant(match.game.setting.variant)
        hints = tr("Hints are on." if record.hints else "Hints are off.")
        about = tag("p", tag("b", ": ".join(filter(None, named))), ". ", hints)
        if match.seat is None:
            action: Child = self._seat_offer()
        elif match.leads:
            action = button(tr("Start the game"), "begin", kind="primary")
        else:
            host = record.seats[record.seat_of(record.host) or 0].name
            words = sentence("Waiting for {name} to start…", name=tag("bdi", shown_name(host)))
            action = tag("p.ck-prompt", words)
        heading = sentence("Table {code}", code=seats.shown_code(match.code))
        title = tag("h1", heading, tabindex=-1, data_focus=True, data_key="title")
        was_removed = self._sat_at == match.code and match.seat is None
        return tag(
            "div.ck-lobby",
            tag(
                "section.ck-box",
                title,
                was_removed and tag("p.ck-notice", tr("The host has freed your seat.")),
                tag("div", about, in_force(match.kit, match.game.rules)),
                tag(
                    "ol.ck-list", map(self._place, range(len(record.seats))), aria_label=tr("Seats")
                ),
                action,
                match.seat is None and button(tr("Find another table"), "away", kind="quiet"),
            ),
            tag(
                "section.ck-box",
                tag("p", tr("Friends scan this, or press Play with friends and type the code.")),
                seats.invitation(match.code, self._browser.host),
            ),
        )

    def _place(self, number: int) -> Html:
        match, seat = self._here, self._here.record.seats[number]
        if not seat.who:
            return tag("li.ck-free", tag("p", tr("Free. If nobody comes, a bot plays.")))
        is_mine, name = number == match.seat, tag("b", tag("bdi", shown_name(seat.name)))
        note = (
            tr(Sense("you", "after one’s own name"))
            if is_mine
            else tr("away") * (number in match.away())
        )
        label = tr(
            Sense("Leave", "a table") if is_mine else Sense("Remove", "somebody from a table")
        )
        free = (is_mine or match.leads) and button(label, "free", f"{number} {seat.name}", "quiet")
        return tag("li", tag("p", name, " ", tag("small", note)), free)

    # Presses

    def _do_open(self, typed: str) -> None:
        if self._match or not self._me:
            return
        name, like = tidy_name(typed), GameFields(self._form, self._like).game()
        level = Bots.of(like.kit).level(level_choice(self._form, like.kit).value)
        places = [Seat(name, self._me), *(Seat() for _ in like.names[1:])]
        hints = self._form.tick("hints", "").value
        record = Record(places, like.scenario(), level, hints, host=self._me)
        self._do_find(tables.add(self._db, classes.current(self._db).id, record))
        self._browser.store(_NAME, name)

    def _do_find(self, typed: str) -> None:
        code = tables.read_code(typed)
        self._go_to(code, self._me)
        self._form.clear("code")
        self._browser.rename(seats.address(code))
        self._browser.scroll_to("title")

    def _do_sit(self, typed: str) -> None:
        if self._me:
            self._here.sit(typed)
            self._sat_at = self._here.code
            self._browser.store(_NAME, tidy_name(typed))

    def _do_begin(self, arg: str) -> None:
        self._here.begin()

    def _do_free(self, arg: str) -> None:
        """The name makes sure that it is still the person who was on show."""
        match, (number, _, name) = self._here, arg.partition(" ")
        seat, is_mine = self._seat_in(number), number == str(match.seat)
        if is_mine or match.record.seats[seat].name == name:
            match.free(seat)
        if is_mine:
            self._do_away("")

    def _do_quit(self, code: str) -> None:
        self._go_to(tables.read_code(code), self._me)
        if (seat := self._here.seat) is not None:
            self._here.free(seat)
        self._do_away("")

    def _do_away(self, arg: str) -> None:
        self._leave()
        self._sat_at = ""
        self._browser.rename("friends.ipynb")


def _summary(record: Record) -> str:
    name = record.start["game"]
    title = titles().get(name, name)
    return f"{title}: {', '.join(shown_name(seat.name) for seat in record.seats if seat.who)}"
