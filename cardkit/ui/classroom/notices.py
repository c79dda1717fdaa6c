"""What a class's pages say when they have nothing to show."""

from ...text import tr
from ..toolkit.host import Host, expected_host
from ..toolkit.live import Live
from ..toolkit.markup import Child, Html, button_row, tag
from ..toolkit.page import Page, in_class


def notice(host: Host, title: str, words: str, more: Child = None) -> Html:
    home = tag("a.ck-button", tr("Home"), href=host.link("index.ipynb"))
    inside = tag("h1", title), tag("p", words), more, button_row(home)
    return tag("div.ck-box.ck-narrow", inside, data_key="notice")


def way_back(page: Page) -> Child:
    """To the step or the table from which the teacher sent for them."""
    link = tag("a.ck-button.ck-primary", tr("Back to what you were doing"), href=page.way_back)
    return page.way_back and link


def needs_a_class() -> Html | None:
    words = tr("This page is for a class server. To start one, run: cardkit serve --lan")
    return None if in_class() else notice(expected_host(), tr("A live class"), words)


class ForAPupil(Live):
    """A page that works only on a class server."""

    @property
    def _can_meet(self) -> bool:
        return super()._can_meet and in_class()

    def _elsewhere(self) -> Html:
        return needs_a_class() or Html()
