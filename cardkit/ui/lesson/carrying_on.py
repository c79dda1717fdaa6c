"""The home page's list of unfinished games and drafts. docs/formats.md describes the entries."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ...text import N_, tr, translated
from ..toolkit.links import relative_link
from ..toolkit.markup import Html, button, tag
from ..toolkit.page import Page

KEY_PREFIX = "work:"
_IN_SIGHT = 3
UNTITLED = N_("A saved game")  # the title that keep.js gives to a game that it migrates


def draw(page: Page) -> Html | None:
    stored = page.stored if page.host.keeps_work else {}
    works = {key: _read(text) for key, text in stored.items() if key.startswith(KEY_PREFIX)}
    listed = [(key, work) for key, work in works.items() if work.get("unfinished")]
    rows = [_row(*each) for each in sorted(listed, key=lambda each: -each[1]["at"])]
    if not rows:
        return None
    older = rows[_IN_SIGHT:]
    return tag(
        "section.ck-unfinished",
        tag("h2", tr("Not finished yet")),
        tag("ul", rows[:_IN_SIGHT]),
        older
        and tag("details", tag("summary", tr("{count} more", count=len(older))), tag("ul", older)),
        data_key="unfinished",
    )


def put_away(entry: str) -> str:
    """The entry, off the list. The work itself stays, so nothing is lost by a slip."""
    return json.dumps(work | {"unfinished": False}) if (work := _read(entry)) else ""


def _row(key: str, work: Mapping[str, Any]) -> Html:
    title = translated(work["title"])  # as its page showed it, so perhaps in another language
    # The browser noted the page as this host names it, so this is a link already.
    link = tag("a", title, dir="auto", href=relative_link(work["page"], saved=work["id"]))
    hide = button(
        "✕", "put_away", key, "quiet", aria_label=tr("Take off the list: {title}", title=title)
    )
    return tag("li", link, hide, data_key=key)


def _read(entry: str) -> dict[str, Any]:
    try:
        work = json.loads(entry)
    except (ValueError, RecursionError):
        return {}
    match work:
        case {"version": 1, "id": str(), "title": str(), "at": int(), "page": str(page)}:
            return dict(work) if re.fullmatch(r"[\w%.-]+", page) else {}
    return {}
