"""Stock ipywidgets: rows for forms, and closing them."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

from ..engine.protocol import Kit
from .markup import tag

_FULL = {"width": "auto"}


def heading(text: str) -> widgets.HTML:
    return widgets.HTML(tag("h3", text))


def dropdown(label: str, options: Iterable[object], value: object = None) -> widgets.Dropdown:
    return widgets.Dropdown(description=label, options=list(options), value=value, layout=_FULL)


def text_box(label: str, value: str = "", placeholder: str = "") -> widgets.Text:
    return widgets.Text(value, description=label, placeholder=placeholder, layout=_FULL)


def checkbox(label: str, value: bool) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False, layout=_FULL)


def rule_boxes(kit: Kit, rules: Any) -> dict[str, widgets.Checkbox]:
    return {
        key: checkbox(f"{rule.name} ({', '.join(rule.changes)})", getattr(rules, key))
        for key, rule in kit.book.house_rules.items()
    }


def discard(widget: widgets.Widget) -> None:
    """A widget lives until it is closed, and so do its parts."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in filter(None, [*getattr(widget, "children", ()), *parts]):
        discard(part)
    widget.close()
