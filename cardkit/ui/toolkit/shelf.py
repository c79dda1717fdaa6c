"""A panel that can have a second widget under it, such as the table for what it has built."""

from typing import Any

import ipywidgets as widgets

from .panel import Panel, as_metadata


class Shelf(widgets.VBox):  # type: ignore[misc]
    _held: Panel | None = None

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        super().__init__([panel])
        self.add_class("ck-shelf")

    def _hold(self, panel: Panel | None, resuming: bool = False, scroll: bool = True) -> None:
        """A panel starts afresh, unless it is `resuming` what was held before a refresh."""
        if panel is not None:
            panel._keep_as, panel._afresh = f"{self._panel._keep_as}-table", not resuming
            panel._on_arrival = ("title", "tools") if scroll and not resuming else ()
            panel._show()
        old, self._held = self._held, panel
        self.children = list(filter(None, [self._panel, panel]))
        if old is not None:  # a widget lives until it is closed, and so does its layout
            old.layout.close()
            old.close()

    def __repr__(self) -> str:
        return repr(self._panel)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        frames = self._panel._pictures()  # first, as its link may change what is held
        frames += self._held._pictures() if self._held else []
        # A stock widget would cut its text short, and the text is what nbval checks.
        return super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}, as_metadata(
            frames
        )
