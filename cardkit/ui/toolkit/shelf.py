"""A panel that can have a second widget under it, such as the table for what it has built."""

from typing import Any

import ipywidgets as widgets
import traitlets

from .panel import FRAMES, Panel, as_metadata


class Shelf(traitlets.HasTraits):
    """The place under a panel. The panel fills it with one that it has `_adopt`ed, or with None."""

    held = traitlets.Instance(Panel, allow_none=True)


class WithShelf(widgets.VBox):  # type: ignore[misc]
    """Shows a panel, and whatever is on its shelf."""

    def __init__(self, panel: Panel, shelf: Shelf) -> None:
        self._panel = panel
        super().__init__(list(filter(None, [panel, shelf.held])))
        self.add_class("ck-shelf")
        shelf.observe(self._swap, "held")

    def _swap(self, change: Any) -> None:
        self.children = list(filter(None, [self._panel, change.new]))
        if change.old:  # a widget lives until it is closed, and so does its layout
            change.old.layout.close()
            change.old.close()

    def __repr__(self) -> str:
        return repr(self._panel)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        frames = _frames(self._panel)  # first, as its link may change what is held
        frames += [frame for held in self.children[1:] for frame in _frames(held)]
        # A stock widget would cut its text short, and the text is what nbval checks.
        data = super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}
        return data, as_metadata(frames)


def _frames(panel: Panel) -> list[dict[str, Any]]:
    _, metadata = panel._repr_mimebundle_()
    return list(metadata.get(FRAMES, []))
