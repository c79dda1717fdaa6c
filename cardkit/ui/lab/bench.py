"""The editor's panel: the gallery, the cards, and what can be done with them."""

from collections.abc import Mapping
from dataclasses import replace

from ...analysis.arguments import whole
from ...engine.cards import card
from ...engine.errors import CardkitError
from ...engine.reading import at
from ...games import GAMES, kit_for
from ..fields import file_field
from ..forms import WithForm
from ..links import query, relative_link, share_link
from ..markup import Child, Html, button, choices, copy_box, join, link_box, tag
from ..page import About, Page, uploaded
from ..rulebook import house_rules_in_force
from ..setup import names_for, seated
from ..shelf import Shelf
from ..sitting import HUMAN
from ..table import Table
from . import keeping, layout, sources
from .draft import LONGEST_ZONE, Draft, Unknown, spell
from .keeping import MOST_UNDOS, Rivals
from .layout import Cursor
from .players import PlayersForm


class Bench(WithForm):
    _root_class = "cardkit-editor"
    _form_title = "Players and rules"

    def __init__(self, owner: Shelf, draft: Draft, name: str) -> None:
        super().__init__()
        self._owner, self._drafts, self._keep_as = owner, [draft], name
        self._given = draft  # by the notebook or the link
        self._rivals = Rivals()
        self._cursor: Cursor | None = None
        self._shelf = draft.kit.name  # whose gallery is on show
        self._drawer = ""
        self._show()

    @property
    def _draft(self) -> Draft:
        return self._drafts[-1]

    def _edit(self, draft: Draft, cursor: Cursor | None = None) -> None:
        if draft != self._draft:
            self._drafts = [*self._drafts[-MOST_UNDOS:], draft]
        self._cursor = cursor
        self._say(self._status())

    def _open(self, draft: Draft) -> None:
        self._edit(draft)
        self._shelf, self._drawer = draft.kit.name, ""
        self._stamp += 1

    def _replace(self, draft: Draft) -> None:
        """Open another position. A game played from the old one goes to the home page's list."""
        if self._owner._held and draft != self._draft:
            self._set_aside()
            self._owner._hold(None)
        self._open(draft)

    def __repr__(self) -> str:
        draft = self._draft
        zones = [f"  {place}: {spell(slots)}" for place, slots in draft.zones.items() if slots]
        return "\n".join([f"Editor: {self._title}", *zones, draft.keys["question"]]).strip()

    @property
    def _title(self) -> str:
        return ": ".join(filter(None, [self._draft.kit.book.title, self._draft.keys["title"]]))

    def _status(self) -> str:
        problem = self._draft.problem()
        return problem and f"This cannot be played yet. {problem}"

    def _open_link(self, asked: Mapping[str, str]) -> None:
        if "game" in asked:
            with at("The link could not be opened"):
                self._given = sources.from_text(asked["game"], asked.get("seat"))
            self._open(self._given)
            del self._drafts[:-1]
            self._on_arrival = ("felt", "title")

    def _keep(self) -> str:
        return keeping.save(self._drafts, self._rivals, playing=bool(self._owner._held))

    def _about(self) -> About:
        ready_made = [self._given, *sources.gallery(self._draft.kit.name).values()]
        if self._draft in ready_made and not self._owner._held:
            return About(topic="position")
        return About(f"What if? {self._title}", "position", unfinished=True)

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            with at("The position saved in this browser could not be opened"):
                self._drafts, self._rivals, playing = keeping.restore(page.kept)
            self._open(self._draft)
            if playing:  # any game will do, as the table then takes up the one it has kept
                self._owner._hold(Table(GAMES[self._shelf]()), resuming=True)

    # Drawing

    def _form_rows(self) -> Child:
        return PlayersForm(self._form, self._draft, self._rivals).rows()

    def _draw(self) -> Html:
        felt = layout.felt(self._draft, self._cursor)
        status = self._status()
        reason = status and tag("p.ck-refusal.ck-stuck", status, data_key="stuck")
        return join(self._gallery(), self._heading(), felt, reason, self._actions(bool(status)))

    def _gallery(self) -> Html:
        games = [(kit_for(name).book.title, name) for name in GAMES]
        titles = [(title, title) for title in sources.gallery(self._shelf)]
        return tag(
            "div.ck-gallery",
            tag("div.ck-buttons", choices("shelf", games, self._shelf), button("New deal", "deal")),
            choices("scenario", titles, self._draft.keys["title"]),
            role="group",
            aria_label="Gallery",
        )

    def _heading(self) -> Html:
        draft = self._draft
        changed = house_rules_in_force(draft.kit, draft.rules)
        return tag(
            "div.ck-title",
            tag("strong", self._title),
            changed and tag("span.ck-aside", " ".join(rule.when_changed for rule in changed)),
            draft.keys["question"] and tag("p", draft.keys["question"]),
            tag("p.ck-aside", "Press a card to change it, or + to add one."),
            data_key="title",
        )

    def _actions(self, stuck: bool) -> Html:
        draft = self._draft
        unknown = any(isinstance(slot, Unknown) for slot in draft.slots)
        known = not (unknown or (draft.rest and draft.left_over))

        def opener(label: str, name: str, disabled: bool = False) -> Html:
            expanded = str(self._drawer == name).lower()
            return button(label, "drawer", name, aria_expanded=expanded, disabled=disabled)

        return tag(
            "div.ck-stacked.ck-actions",
            tag(
                "div.ck-buttons",
                button("Play from here", "play", kind="primary", disabled=stuck),
                button("Undo", "undo", disabled=len(self._drafts) < 2, data_repeat=True),
                button("Players and rules", "form"),
                button("Show hidden cards", "reveal", disabled=stuck or known),
                button("Reshuffle them", "shuffle", disabled=stuck or known),
                (button(label, "drop", key) for key, label in draft.kit.drops(draft.keys).items()),
                opener("Share", "share", stuck),
                opener("Open a file", "open"),
            ),
            self._drawer and tag("div.ck-box", self._drawer_contents(stuck), data_key="drawer"),
            data_key="actions",
        )

    def _drawer_contents(self, stuck: bool) -> Child:
        if self._drawer == "open":
            box = self._form.lines("code", "Or a link, a share code or a file’s text", rows=2).html
            return [
                file_field("A scenario file", "upload"),
                tag("div.ck-running", box, button("Open", "paste", data_with="code")),
            ]
        if stuck:
            return tag("p", "There will be a link once the position can be played.")
        code = sources.to_code(self._draft)
        link = share_link(self._page.url, relative_link("what-if.ipynb", game=code))
        return [
            link_box("Link to this position", link),
            copy_box("Share code", code),
            tag("p.ck-aside", "Whoever has this or the file can work out the hidden cards too."),
            tag("div.ck-buttons", button("Download as a file", "download")),
        ]

    # Presses that open something

    def _do_shelf(self, game: str) -> None:
        self._shelf = kit_for(game).name

    def _do_scenario(self, title: str) -> None:
        if title in sources.gallery(self._shelf):
            self._replace(sources.gallery(self._shelf)[title])

    def _do_deal(self, arg: str) -> None:
        self._replace(sources.from_game(GAMES[self._shelf](names_for([HUMAN, "basic"]))))

    def _do_upload(self, file: str) -> None:
        self._do_paste(uploaded(file))

    def _do_paste(self, text: str) -> None:
        seat = query(text.strip()).get("seat") if "://" in text and "\n" not in text else None
        self._replace(sources.from_text(text, seat))
        self._form.clear("code")
        self._scroll_to("title")

    # Presses that edit

    def _do_select(self, key: str) -> None:
        place, _, index = key.partition("/")
        cursor = None
        if place in self._draft.zones:
            cursor = Cursor(place, whole("card", index, range(len(self._draft.zones[place]) + 1)))
        self._cursor = None if cursor == self._cursor else cursor
        self._scroll_to("picker")

    def _do_put(self, typed: str) -> None:
        if self._cursor is None:
            return
        draft, (place, index) = self._draft, self._cursor
        if index >= LONGEST_ZONE:
            raise CardkitError("There are more cards here than the pack holds.")
        adding = index == len(draft.zones[place])
        if typed == "?":
            draft = draft.with_slots(place, index, Unknown())
        elif card(typed) in draft.kit.pack(len(draft.names)):
            draft = draft.with_card(place, index, card(typed))
        self._edit(draft, Cursor(place, len(draft.zones[place])) if adding else None)
        if not adding:
            self._scroll_to(f"zone {place}")

    def _do_remove(self, arg: str) -> None:
        if cursor := self._cursor:
            self._edit(self._draft.with_slots(*cursor))

    def _do_turn(self, seat: str) -> None:
        self._edit(self._draft.with_keys(turn=whole("seat", seat, range(len(self._draft.names)))))

    def _do_rest(self, arg: str) -> None:
        self._edit(self._draft.with_rest(not self._draft.rest))

    def _do_return(self, arg: str) -> None:
        self._edit(replace(self._draft, out=()))

    def _do_drop(self, key: str) -> None:
        if key in self._draft.extras:
            self._edit(self._draft.without_key(key))

    def _do_reveal(self, arg: str) -> None:
        self._edit(self._playable().revealed())

    def _do_shuffle(self, arg: str) -> None:
        self._edit(self._playable().reshuffled())
        self._say("The hidden cards have been dealt again.")

    def _do_undo(self, arg: str) -> None:
        if len(self._drafts) > 1:
            undone = self._drafts.pop()
            if undone.kit is not self._draft.kit and self._owner._held:
                self._set_aside()
                self._owner._hold(None)
        self._open(self._draft)

    # Other presses

    def _apply(self) -> None:
        form = PlayersForm(self._form, self._draft, self._rivals)
        self._edit(form.draft())
        self._rivals = form.rivals()

    def _do_drawer(self, name: str) -> None:
        self._drawer = name if name in ("share", "open") and name != self._drawer else ""
        self._scroll_to("drawer")

    def _do_download(self, arg: str) -> None:
        self._download(f"{self._draft.kit.name}.toml", sources.to_file(self._playable()))

    def _do_play(self, arg: str) -> None:
        self._cursor, self._drawer = None, ""
        draft, rivals = self._playable(), self._rivals
        players = [
            HUMAN if seat == draft.seat else rivals.player for seat in range(len(draft.names))
        ]
        sitting = seated(draft.game(), players)
        self._owner._hold(Table(sitting.game, sitting.bots, open_hands=rivals.open_hands))

    def _playable(self) -> Draft:
        if status := self._status():
            raise CardkitError(status)
        return self._draft
