"""The editor's panel: the gallery, the cards, and what can be done with them."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ...analysis.arguments import whole
from ...engine import codes
from ...engine.cards import card
from ...engine.errors import CardkitError
from ...engine.reading import Fields, at, check_version
from ...games import GAMES, kit_for
from ..links import query, relative_link, share_link
from ..markup import Child, Html, button, choices, copy_box, join, tag
from ..panel import Page, uploaded
from ..rulebook import house_rules_in_force
from ..setup import names_for
from ..sitting import HUMAN
from . import layout, sources
from .draft import LONGEST_ZONE, Draft, Unknown, spell
from .layout import Cursor
from .parts import LabPanel

if TYPE_CHECKING:
    from .editor import Editor

MOST_UNDOS = 200
KEPT_VERSION = 2
LONGEST_LINK = 7000  # web servers commonly refuse more


class Bench(LabPanel):
    _root_class = "cardkit-editor"

    def __init__(self, owner: "Editor", draft: Draft, name: str) -> None:
        super().__init__()
        self._owner, self._drafts, self._keep_as = owner, [draft], name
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

    def _keep(self) -> str:
        playing = self._owner._held["table"] is not None
        data = {"version": KEPT_VERSION, "draft": self._draft.to_data(), "playing": playing}
        return codes.squeeze(data)

    def _arrive(self, page: Page) -> None:
        asked = query(page.url)
        if page.kept is not None:
            with at("The position saved in this browser could not be opened"):
                check_version(data := codes.unsqueeze(page.kept), KEPT_VERSION)
                kept = Fields(data, ["version", "draft", "playing"])
                self._open(Draft.of_data(kept.values.get("draft")))
                if kept.flag("playing"):
                    self._owner._resume()
        elif "game" in asked:
            with at("The link could not be opened"):
                self._open(sources.from_text(asked["game"], asked.get("seat")))
            self._scroll_to("felt")
        del self._drafts[:-1]

    # Drawing

    def _draw(self) -> Html:
        if self._frames and self._owner._in_form:
            return tag("h2.ck-form-title", "Players and rules", data_key="top")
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
            data_key="top",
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
                button("Undo", "undo", disabled=len(self._drafts) < 2),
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
            file = tag("input", type="file", data_do="upload")
            box = tag("label.ck-field", "Or a link or share code", tag("input", name="code"))
            return [
                tag("label.ck-field", "A scenario file", file),
                tag("div.ck-running", box, button("Open", "paste", data_with="code")),
            ]
        if stuck:
            return tag("p", "There will be a link once the position can be played.")
        code = sources.to_code(self._draft)
        link = share_link(self._page.url, relative_link("what-if.ipynb", game=code))
        too_long = tag("p", "This position is too long for a link. Send it as a file instead.")
        return [
            too_long
            if len(link) > LONGEST_LINK
            else link and copy_box("Link to this position", link),
            copy_box("Share code", code),
            tag("p.ck-aside", "Whoever has this or the file can work out the hidden cards too."),
            tag("div.ck-buttons", button("Download as a file", "download")),
        ]

    # Presses that open something

    def _do_shelf(self, game: str) -> None:
        self._shelf = kit_for(game).name

    def _do_scenario(self, title: str) -> None:
        if title in sources.gallery(self._shelf):
            self._open(sources.gallery(self._shelf)[title])

    def _do_deal(self, arg: str) -> None:
        self._open(sources.from_game(GAMES[self._shelf](names_for([HUMAN, "basic"]))))

    def _do_upload(self, file: str) -> None:
        self._do_paste(uploaded(file))

    def _do_paste(self, text: str) -> None:
        seat = query(text.strip()).get("seat") if "://" in text and "\n" not in text else None
        self._open(sources.from_text(text, seat))
        self._scroll_to("top")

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
            self._drafts.pop()
        self._open(self._draft)

    # Other presses

    def _do_form(self, arg: str) -> None:
        self._owner._change()

    def _do_drawer(self, name: str) -> None:
        self._drawer = name if name in ("share", "open") and name != self._drawer else ""
        self._scroll_to("drawer")

    def _do_download(self, arg: str) -> None:
        self._download(f"{self._draft.kit.name}.toml", sources.to_file(self._playable()))

    def _do_play(self, arg: str) -> None:
        self._cursor, self._drawer = None, ""
        self._owner._play(self._playable().game())

    def _playable(self) -> Draft:
        if status := self._status():
            raise CardkitError(status)
        return self._draft
