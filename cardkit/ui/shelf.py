"""A panel that can have a second widget under it, such as the table for what it has built."""

from typing import Any

import ipywidgets as widgets

from .panel import Panel


class Shelf(widgets.VBox):  # type: ignore[misc]
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._held: Panel | None = None
        super().__init__([panel])
        self.add_class("ck-shelf")

    def _hold(self, panel: Panel | None) -> None:
        old, self._held = self._held, panel
        self.children = list(filter(None, [self._panel, panel]))
        if old is not None:  # a widget lives until it is closed, and so does its layout
            old.layout.close()
            old.close()

    def __repr__(self) -> str:
        return repr(self._panel)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        picture = self._panel._picture()
        # A stock widget would cut its text short, and the text is what nbval checks.
        return super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}, picture
