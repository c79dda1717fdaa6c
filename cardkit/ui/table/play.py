"""The page for whole games: a live table, and a form to set up another."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ...authoring.game import face
from ...authoring.register import featured, kit_for
from ...engine import Kit, at
from ...play import HUMAN, Deal, Match
from ...text import N_, Message, tr
from ..toolkit.forms import WithForm
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, button, tag
from ..toolkit.page import About
from ..toolkit.uploads import uploaded
from . import surround
from .saving import describe
from .setup import Setup, bots_among, names_for, shared_side
from .side import Side
from .table import Table

FIRST = featured()[0]


def _first_match(name: str) -> Match:
    kit = kit_for(name)
    players = [HUMAN, "easy", *["basic"] * 8][: kit.usual_players]
    return Match(Deal.dealt(kit, names_for(players), kit.house_rules), bots_among(players))


@lru_cache(maxsize=1)
def _bare(kit: Kit, players: int, rules: Any, variant: str) -> str:
    """A share code that says only which game it is, and by which rules."""
    return Deal.dealt(kit, players, rules, 0, variant).code()


class Play(WithForm, Table):
    """A table that opens on the game in progress, the game in the page's link, or a new one."""

    _form_title = N_("New game")

    def __init__(self, game: str = FIRST) -> None:
        first = _first_match(game)
        super().__init__(face(first.game), first.bots)

    def __repr__(self) -> str:
        return f"A table with a new game of {self._side.kit.book.title}"

    def _name_to_keep_as(self, game: Deal) -> str:
        return "play"

    def _about(self) -> About:
        return describe(self._match, self._moves_given)

    def _open_link(self, asked: Mapping[str, str]) -> None:
        with at(Message("The link could not be opened, so here is a new game")):
            if "game" in asked:
                self._seat(shared_side(asked["game"], asked.get("seats", "")))
            elif "new" in asked:
                self._seat(Side(_first_match(asked["new"])))
        self._moves_given = len(self._match.game.steps)

    def _heading(self) -> Html:
        game, host = self._match.game, self._browser.host
        like = _bare(game.kit, len(game.names), game.rules, game.setting.variant)
        link = host.link(relative_link("friends.ipynb", game=like))
        friends = tag("a.ck-button.ck-quiet", tr("Play with friends"), href=link)
        return surround.heading(self._match, host.links_pages and friends)

    def _form_rows(self) -> Child:
        return Setup(self._form, self._side).rows()

    def _form_buttons(self) -> Child:
        action = Setup(self._form, self._side).action()
        return button(action, "apply", kind="primary"), button(tr("Back to the game"), "leave")

    def _next_tick(self) -> int | None:
        return None if self._in_form else super()._next_tick()

    def _do_drawer(self, name: str) -> None:
        if name == "new":
            self._do_form("")
        else:
            self._tools.do_drawer(name)

    def _apply(self) -> None:
        self._begin(Setup(self._form, self._side).side())

    def _do_upload(self, file: str) -> None:
        self._begin(shared_side(uploaded(file)))

    def _begin(self, side: Side) -> None:
        """The game that was on the table stays among the unfinished ones."""
        self._do_cancel("")
        self._set_aside()
        self._seat(side)
        self._moves_given = len(self._match.game.steps)
        self._announce(tr("New game."))
