"""Building HTML in which text stays text."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path

from ...text import tr

LONGEST_LINK = 7000  # web servers commonly refuse more
AS_WRITTEN = {"translate": "no", "dir": "ltr"}  # the attributes of a code, a link or notation
_STATES = "aria_pressed", "aria_expanded"


class Html(str):
    """Markup that is ready for the page. Any other string is escaped on its way in."""


Child = str | int | None | Iterable["Child"]


def join(*children: Child) -> Html:
    return Html("".join(map(_markup, children)))


def _markup(child: Child) -> str:
    if isinstance(child, Html):
        return child
    if child is None or child is False:
        return ""
    if isinstance(child, str | int):
        return escape(str(child), quote=False)
    return "".join(map(_markup, child))


def tag(selector: str, *children: Child, **attributes: object) -> Html:
    """An element: `tag("p.note.big", "Hello", aria_live="off")`.

    None and False leave a child or an attribute out. True writes an attribute with no value.
    The `_STATES` are spelt out instead, as "true" or "false".
    """
    name, *classes = selector.split(".")
    opening = f'<{name} class="{" ".join(classes)}"' if classes else f"<{name}"
    for key, value in attributes.items():
        if key in _STATES:
            value = str(value).lower()
        if value is not None and value is not False:
            text = "" if value is True else escape(str(value))
            opening += f' {key.strip("_").replace("_", "-")}="{text}"'
    if name in ("input", "img", "br"):
        return Html(opening + ">")
    return Html(f"{opening}>{''.join(map(_markup, children))}</{name}>")


def sentence(template: str, **fields: Child) -> Html:
    """As `tr`, for a sentence whose fields may be markup."""
    parts = re.split(r"{(\w+)}", tr(template))
    return join(fields[part] if n % 2 else part for n, part in enumerate(parts))


def button(label: Child, do: str, arg: object = None, kind: str = "", **attributes: object) -> Html:
    """A button that calls its panel's `_do_<do>(arg)`. `kind` is `primary`, `quiet` or nothing."""
    selector = f"button.ck-button.ck-{kind}" if kind else "button.ck-button"
    key = do if arg is None else f"{do} {arg}"
    return tag(selector, label, type="button", data_do=do, data_arg=arg, data_key=key, **attributes)


def button_row(*buttons: Child, **attributes: object) -> Html:
    return tag("div.ck-buttons", buttons, **attributes)


def group(selector: str, label: str, *inside: Child, **attributes: object) -> Html:
    """An element that a screen reader calls by its `label`."""
    return tag(selector, inside, role="group", aria_label=label, **attributes)


def choices(do: str, options: Iterable[tuple[str, object]], chosen: object) -> Html:
    """Buttons of which one is pressed in. An option is a label and a value."""
    return button_row(
        button(label, do, value, aria_pressed=value == chosen) for label, value in options
    )


def copy_box(label: str, text: str) -> Html:
    """A code or a link to be copied, with a button that does it."""
    box = tag("input", type="text", readonly=True, value=text, aria_label=label, **AS_WRITTEN)
    spoken = tr("Copy: {label}", label=label)
    copy = tag("button.ck-button", tr("Copy"), type="button", data_copy=True, aria_label=spoken)
    return tag("div.ck-field", tag("span", label), tag("div.ck-copy", box, copy))


def link_box(label: str, link: str) -> Html | None:
    """As `copy_box`, for a link that this host may have been unable to make, or is too long."""
    if len(link) > LONGEST_LINK:
        return tag("p", tr("This is too long for a link. Send it as a file instead."))
    return copy_box(label, link) if link else None


def grid(heads: Iterable[Child], rows: Iterable[Iterable[Child]], caption: Child = None) -> Html:
    """A table of data."""
    return tag(
        "table.ck-grid",
        caption and tag("caption", caption),
        tag("thead", tag("tr", (tag("th", head, scope="col") for head in heads))),
        tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows)),
    )


@cache
def static(*names: str) -> str:
    """Files of `static/`, one after another. A widget takes one script and one style sheet."""
    folder = Path(__file__).parent / "static"
    whole = "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
    return re.sub(r"(?s)/\*.*?\*/", "", whole)  # or comments would travel inside every page
