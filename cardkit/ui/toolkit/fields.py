"""Form fields. Each gives its value and its markup together, so that the two cannot disagree.

The browser owns what is typed: it keeps it across a refresh, and reports it as it changes.
"""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from .markup import AS_WRITTEN, Child, Html, tag

T = TypeVar("T")
_TICKED = "on"
_MOST_NUMBERED = 2000


class Field(NamedTuple, Generic[T]):
    value: T
    html: Html


class Form:
    """The fields of one panel, by name. A field that nobody has touched has its default."""

    def __init__(self) -> None:
        self.typed: dict[str, str] = {}
        self.to_send: dict[str, str | None] = {}  # changes that the browser has yet to make

    def fill(self, name: str, value: str) -> None:
        """Replace what is in a field. A name that no field has is a note, kept in the same way."""
        self.typed[name] = self.to_send[name] = value

    def clear(self, prefix: str = "") -> None:
        """Give their defaults back to the fields whose names start so."""
        for name in [name for name in self.typed if name.startswith(prefix)]:
            del self.typed[name]
            self.to_send[name] = None

    def text(self, name: str, label: str, default: object = "", **attributes: object) -> Field[str]:
        box = tag("input", type="text", name=name, value=default, autocomplete="off", **attributes)
        return Field(self.typed.get(name, str(default)), labelled(label, box, name))

    def lines(
        self,
        name: str,
        label: str,
        default: str = "",
        rows: int = 5,
        numbered: bool = False,
        prose: bool = False,
    ) -> Field[str]:
        """For codes, links and source text, unless it is for `prose`."""
        value = self.typed.get(name, default)
        if numbered:  # the box is as long as its text, so the numbers scroll with it
            rows = min(value.count("\n") + 4, _MOST_NUMBERED)
        plain = {"spellcheck": "false", "autocapitalize": "off", "wrap": numbered and "off"}
        attributes = plain if prose else plain | AS_WRITTEN
        # HTML drops a line break that comes first, so here is one for it to drop.
        box = tag("textarea", "\n", default, name=name, rows=rows, **attributes)
        if numbered:
            numbers = "\n".join(map(str, range(1, rows + 1)))
            box = tag("span.ck-numbered", tag("span", numbers, aria_hidden="true"), box, dir="ltr")
        return Field(value, labelled(label, box, name))

    def select(
        self, name: str, label: str, options: Mapping[T, object], default: T | None = None
    ) -> Field[T]:
        """`options` maps each value to what is shown. The first is the default, unless one is."""
        by_text = {str(value): value for value in options}
        usual = by_text.get(str(default), next(iter(options)))
        value = by_text.get(self.typed.get(name, str(usual)), usual)
        rows = (
            tag("option", str(shown), value=each, selected=each == value)
            for each, shown in options.items()
        )
        return Field(value, labelled(label, tag("select", rows, name=name), name))

    def tick(self, name: str, label: str, default: bool = False) -> Field[bool]:
        value = self.typed[name] == _TICKED if name in self.typed else default
        box = tag("input", type="checkbox", name=name, checked=value)
        return Field(value, tag("label.ck-tick", box, label, data_key=name))


def file_field(label: str, do: str, most: int | None = None) -> Html:
    """With no `accept`, because iOS greys out every file whose ending it does not know."""
    return labelled(label, tag("input", type="file", data_do=do, data_most=most), do)


def labelled(label: str, control: Child, key: str) -> Html:
    return tag("label.ck-field", tag("span", label), control, data_key=f"field {key}")
