"""The editor's panel: the gallery, the cards, and what can be done with them."""

from collections.abc import Mapping
from dataclasses import replace

from ...analysis.comparison import shown_title
from ...authoring.game import face
from ...authoring.register import featured, kit_for, titles
from ...engine import CardkitError, at, card
from ...formats.layout import Layout
from ...formats.reading import whole
from ...formats.saved import SavedRecord
from ...formats.scenario import to_toml
from ...play import HUMAN, Bots, Deal
from ...text import N_, Message, tr, translated
from ..table.rulebook import in_force, shown_variant
from ..table.setup import names_for, seated
from ..table.table import Table
from ..toolkit.fields import file_field
from ..toolkit.forms import WithForm
from ..toolkit.links import query, relative_link
from ..toolkit.markup import Child, Html, button, button_row, choices, copy_box, join, link_box, tag
from ..toolkit.page import About, Page
from ..toolkit.shelf import Shelf
from ..toolkit.uploads import uploaded
from . import layout, sources
from .draft import LONGEST_ZONE, Draft, Unknown, spell
from .layout import Cursor
from .players import PlayersForm, Rivals

SAVED = SavedRecord(2, "draft earlier playing player open_hands", is_packed=True)
MOST_UNDOS, _UNDOS_KEPT = 200, 30
_NOT_YET_SEATED = "rivals changed"  # a note: any game below is against those chosen before


class Bench(WithForm):
    _root_class = "cardkit-editor"
    _form_title = N_("Players and rules")

    def __init__(self, below: Shelf, draft: Draft, name: str) -> None:
        super().__init__()
        self._below, self._drafts, self._keep_as = below, [draft], name
        self._given = draft  # by the notebook or the link
        self._rivals = Rivals()
        self._cursor: Cursor | None = None
        self._shelf = draft.kit.name  # whose gallery is on show
        self._drawer = ""
        self._show()

    @property
    def draft(self) -> Draft:
        return self._drafts[-1]

    def _edit(self, draft: Draft, cursor: Cursor | None = None) -> None:
        if draft != self.draft:
            self._drafts = [*self._drafts[-MOST_UNDOS:], draft]
        self._cursor = cursor
        self._browser.say(self._status())

    def _open(self, draft: Draft) -> None:
        self._edit(draft)
        self._shelf, self._drawer = draft.kit.name, ""
        self._browser.stamp += 1

    def _replace(self, draft: Draft) -> None:
        """Open another position. The reader's own, and any game from it, stay on the home page."""
        if self._about().unfinished and draft != self.draft:
            self._set_aside()
            self._below.held = None
        self._open(draft)

    def __repr__(self) -> str:
        draft = self.draft
        zones = [f"  {place}: {spell(slots)}" for place, slots in draft.zones.items() if slots]
        heading = tr("Editor: {title}", title=self._title)
        return "\n".join([heading, *zones, translated(draft.keys["question"])]).strip()

    @property
    def _title(self) -> str:
        kit, keys = self.draft.kit, self.draft.keys
        parts = kit.book.title, shown_variant(keys["variant"]), shown_title(keys["title"])
        return ": ".join(filter(None, parts))

    @property
    def _hides_the_cards(self) -> bool:
        """People are playing from the position, and passing the device round."""
        are_people = self._rivals == Rivals(HUMAN, open_hands=False)
        return bool(self._below.held) and are_people and _NOT_YET_SEATED not in self._form.typed

    def _status(self) -> str:
        """Worded for an onlooker, as whoever edits a position holds none of its cards."""
        return str(self._unplayable() or "")

    def _unplayable(self) -> CardkitError | None:
        error = self.draft.error()
        return error and CardkitError("This cannot be played yet. {problem}", problem=error.message)

    def _open_link(self, asked: Mapping[str, str]) -> None:
        if "game" in asked:
            with at(Message("The link could not be opened")):
                self._given = sources.from_link(asked["game"], asked)
            self._open(self._given)
            del self._drafts[:-1]
            self._on_arrival = ("felt", "title")

    def _keep(self) -> str:
        *earlier, draft = (each.table() for each in self._drafts[-1 - _UNDOS_KEPT :])
        playing = bool(self._below.held)
        return SAVED.write(draft=draft, earlier=earlier, playing=playing, **self._rivals._asdict())

    def _about(self) -> About:
        ready_made = [self._given, *sources.gallery(self.draft.kit.name).values()]
        if self.draft in ready_made and not self._below.held:
            return About(topic="position")
        return About(tr("What if? {title}", title=self._title), "position", unfinished=True)

    def _arrive(self, page: Page) -> None:
        if page.kept is None:
            return
        with at(Message("The position saved in this browser could not be opened")):
            kept, usual = SAVED.read(page.kept), Rivals().player
            written = [*kept.items("earlier", _UNDOS_KEPT), kept.values.get("draft")]
            drafts = [Draft.of_data(each) for each in written]
            player = kept.choice("player", [*Bots.of(drafts[-1].kit).levels, usual, HUMAN], usual)
            rivals, playing = Rivals(player, kept.flag("open_hands")), kept.flag("playing")
        self._drafts, self._rivals = drafts, rivals
        self._open(self.draft)
        if playing:  # any game will do, as the table then takes up the one it has kept
            self._below.held = self._adopt(Table(face(self._fresh_deal())), resuming=True)

    # Drawing

    def _form_rows(self) -> Child:
        return PlayersForm(self._form, self.draft, self._rivals).rows()

    def _draw(self) -> Html:
        if self._hides_the_cards:
            words = tr("The position is put away, as it would show the players’ hands.")
            end = button(tr("End the game, and show the position"), "end_game")
            return tag("div.ck-box", tag("p", words), button_row(end))
        felt = layout.felt(self.draft, self._cursor)
        status = self._status()
        reason = status and tag("p.ck-refusal.ck-stuck", status, data_key="stuck")
        return join(self._gallery(), self._heading(), felt, reason, self._actions(bool(status)))

    def _gallery(self) -> Html:
        games = [(title, name) for name, title in titles().items()]
        scenarios = [(translated(title), title) for title in sources.gallery(self._shelf)]
        shelves = button_row(choices("shelf", games, self._shelf), button(tr("New deal"), "deal"))
        ready_made: Child = choices("scenario", scenarios, self.draft.keys["title"])
        host = self._browser.host
        if host.links_pages and self._shelf not in featured():
            link = host.link(f"{self._shelf}-experiments.ipynb")
            ready_made = tag("a.ck-button", tr("Experiments"), href=link)
        return tag("div.ck-gallery", shelves, ready_made, role="group", aria_label=tr("Gallery"))

    def _heading(self) -> Html:
        draft = self.draft
        return tag(
            "div.ck-title",
            tag("strong", self._title),
            in_force(draft.kit, draft.rules),
            draft.keys["question"] and tag("p", translated(draft.keys["question"])),
            tag("p.ck-aside", tr("Press a card to change it, or + to add one.")),
            data_key="title",
        )

    def _actions(self, stuck: bool) -> Html:
        draft = self.draft
        unknown = any(isinstance(slot, Unknown) for slot in draft.slots)
        known = not (unknown or (draft.rest and draft.left_over))
        drops = Layout.of(draft.kit).drops(draft.keys)

        def opener(label: str, name: str, disabled: bool = False) -> Html:
            is_open = self._drawer == name
            return button(label, "drawer", name, aria_expanded=is_open, disabled=disabled)

        return tag(
            "div.ck-stacked.ck-actions",
            button_row(
                button(tr("Play from here"), "play", kind="primary", disabled=stuck),
                button(tr("Undo"), "undo", disabled=len(self._drafts) < 2, data_repeat=True),
                button(tr("Players and rules"), "form"),
                button(tr("Show hidden cards"), "reveal", disabled=stuck or known),
                button(tr("Reshuffle them"), "shuffle", disabled=stuck or known),
                (button(label, "drop", key) for key, label in drops.items()),
                opener(tr("Share"), "share", stuck),
                opener(tr("Open a file"), "open"),
            ),
            self._drawer and tag("div.ck-box", self._drawer_contents(stuck), data_key="drawer"),
            data_key="actions",
        )

    def _drawer_contents(self, stuck: bool) -> Child:
        if self._drawer == "open":
            box = self._form.lines("code", tr("Or a link, a share code or a file’s text"), rows=2)
            return [
                file_field(tr("A scenario file"), "upload"),
                tag("div.ck-running", box.html, button(tr("Open"), "paste", data_with="code")),
            ]
        if stuck:
            return tag("p", tr("There will be a link once the position can be played."))
        code = sources.to_code(self.draft)
        link = self._browser.host.full_link(relative_link("what-if.ipynb", game=code))
        return [
            link_box(tr("Link to this position"), link),
            copy_box(tr("Share code"), code),
            tag(
                "p.ck-aside", tr("Whoever has this or the file can work out the hidden cards too.")
            ),
            button_row(button(tr("Download as a file"), "download")),
        ]

    # Presses that open something

    def _do_shelf(self, game: str) -> None:
        self._shelf = kit_for(game).name

    def _do_scenario(self, title: str) -> None:
        if title in sources.gallery(self._shelf):
            self._replace(sources.gallery(self._shelf)[title])

    def _do_deal(self, arg: str) -> None:
        self._replace(sources.from_game(self._fresh_deal()))

    def _fresh_deal(self) -> Deal:
        kit = kit_for(self._shelf)
        players = [HUMAN, *["basic"] * (kit.players[0] - 1)]
        return Deal.dealt(kit, names_for(players), kit.house_rules)

    def _do_upload(self, file: str) -> None:
        self._do_paste(uploaded(file))

    def _do_paste(self, text: str) -> None:
        asked = query(text.strip()) if "://" in text and "\n" not in text.strip() else {}
        self._replace(sources.from_link(text, asked))
        self._form.clear("code")
        self._browser.scroll_to("title")

    # Presses that edit

    def _do_select(self, key: str) -> None:
        place, _, index = key.partition("/")
        cursor = None
        if place in self.draft.zones:
            cursor = Cursor(place, whole("card", index, range(len(self.draft.zones[place]) + 1)))
        self._cursor = None if cursor == self._cursor else cursor
        self._browser.scroll_to("picker")

    def _do_put(self, typed: str) -> None:
        if self._cursor is None:
            return
        draft, (place, index) = self.draft, self._cursor
        if index >= LONGEST_ZONE:
            raise CardkitError("There are more cards here than the pack holds.")
        adding = index == len(draft.zones[place])
        if typed == "?":
            draft = draft.with_slots(place, index, Unknown())
        elif card(typed) in draft.pack:
            draft = draft.with_card(place, index, card(typed))
        self._edit(draft, Cursor(place, len(draft.zones[place])) if adding else None)
        if not adding:
            self._browser.scroll_to(f"zone {place}")

    def _do_remove(self, arg: str) -> None:
        if cursor := self._cursor:
            self._edit(self.draft.with_slots(*cursor))

    def _do_turn(self, seat: str) -> None:
        self._edit(self.draft.with_keys(turn=whole("seat", seat, range(len(self.draft.names)))))

    def _do_rest(self, arg: str) -> None:
        self._edit(self.draft.with_rest(not self.draft.rest))

    def _do_return(self, arg: str) -> None:
        self._edit(replace(self.draft, out=()))

    def _do_drop(self, key: str) -> None:
        if key in self.draft.extras:
            self._edit(self.draft.without_key(key))

    def _do_reveal(self, arg: str) -> None:
        self._edit(self._playable().revealed())

    def _do_shuffle(self, arg: str) -> None:
        self._edit(self._playable().reshuffled())
        self._browser.say(tr("The hidden cards have been dealt again."))

    def _do_undo(self, arg: str) -> None:
        if len(self._drafts) > 1:
            undone = self._drafts.pop()
            if undone.kit is not self.draft.kit and self._below.held:
                self._set_aside()
                self._below.held = None
        self._open(self.draft)

    # Other presses

    def _apply(self) -> None:
        form = PlayersForm(self._form, self.draft, self._rivals)
        self._edit(form.draft())
        self._form.fill(_NOT_YET_SEATED, "yes")
        self._rivals = form.rivals()

    def _do_end_game(self, arg: str) -> None:
        self._below.held = None
        self._browser.stamp += 1

    def _do_drawer(self, name: str) -> None:
        self._drawer = name if name in ("share", "open") and name != self._drawer else ""
        self._browser.scroll_to("drawer")

    def _do_download(self, arg: str) -> None:
        self._browser.download(f"{self.draft.kit.name}.toml", to_toml(self._playable().table()))

    def _do_play(self, arg: str) -> None:
        self._cursor, self._drawer = None, ""
        self._browser.stamp += 1
        self._form.clear(_NOT_YET_SEATED)
        draft, rivals = self._playable(), self._rivals
        against = rivals.player if rivals.player in (HUMAN, *Bots.of(draft.kit).levels) else "basic"
        players = [HUMAN if seat == draft.seat else against for seat in range(len(draft.names))]
        match = seated(draft.game(), players).match
        table = Table(face(match.game), match.bots, open_hands=rivals.open_hands)
        self._below.held = self._adopt(table)

    def _playable(self) -> Draft:
        if error := self._unplayable():
            raise error
        return self.draft
