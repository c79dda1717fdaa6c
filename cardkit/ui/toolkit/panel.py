"""The widget that all of ours are built on: Python draws, and the browser reports presses.

Markup asks for behaviour through attributes:

    data-do, data-arg  a click calls `_do_<do>(arg)`. On a slider, so does a change, with the value;
                       on a file input, with the file, for `uploaded` to decode
    data-with          the argument is instead what is in the field with this `name`
    data-repeat        quick presses are meant, as on Undo. Elsewhere a double press counts once
    data-one-of        of early presses on it and its like, before Python is there, the last counts
    data-lingers       what takes its place must be read, so even a slow double press counts once
    data-key           identifies an element between frames, so that it keeps the focus
    data-focus         where the focus goes when its element has gone
    data-uncover       on a sticky element: scrolls it off the element with this key
    data-copy          copies the field beside it;  data-print  prints the page. Both wait until
                       what was typed has been answered, and then only if they are still on offer
    name               makes a field of `_form`

A panel with no such `_do_…` method passes the press to the `do_…` method of one of its `_parts`.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import anywidget
import traitlets

from ...classroom import database
from ...engine import CardkitError
from ...formats.reading import MOST_BYTES, too_big
from ...text import ENGLISH, N_, current, tr
from . import assets
from .browser import Browser
from .fields import Form
from .host import app_address
from .links import query
from .markup import Html, button, join, tag
from .page import About, Page, read_page, texts

FRAMES = "cardkit"  # in an output's metadata, where the app's page looks for them
_LONGEST_ARGUMENT = 2 * MOST_BYTES  # room for an upload in base 64
_MISHAP = N_("Something went wrong there, but nothing is lost. The cause is in the log.")

# The kernel's sys.stderr goes to a notebook cell, which in the app nobody sees.
_log = logging.getLogger("cardkit")
_log.addHandler(logging.StreamHandler(sys.__stderr__))
_log.propagate = False


def as_metadata(frames: list[dict[str, Any]]) -> dict[str, Any]:
    return {FRAMES: frames} if frames else {}


def _language() -> dict[str, str]:
    """For the panel's root element, as a notebook round it may be in another language."""
    language = current()
    return {} if language is ENGLISH else {"lang": language.code, "dir": language.direction}


class Panel(anywidget.AnyWidget):
    """Subclasses write `_draw` and `_do_…` methods, and call `_show` once they are set up."""

    _root_class: ClassVar[str] = ""
    _frame = traitlets.Dict().tag(sync=True)

    _keep_as: str | None = None  # set it to have `_keep` and `_form` kept, and handed back
    _reads: tuple[str, ...] = ()  # to be told of the drawer's entries that have these prefixes
    _at_any_time: ClassVar[frozenset[str]] = frozenset()  # presses that no stamp outdates
    _parts: tuple[object, ...] = ()  # such as a table's board and its tools

    def __init__(self) -> None:
        self._esm, self._css = assets.for_a_widget()
        super().__init__()
        self._browser = Browser()
        self._form = Form()
        self._afresh = False  # set it to pass over what was kept
        self._on_arrival: tuple[str, ...] = ()  # what to scroll to, once there is a page
        self._followed = False  # the page's link
        self._greeted = False
        self._problem = ""
        self._frames = 0
        self._html = Html()
        self._last_kept: tuple[str | None, About] = None, About()
        self.on_msg(self._receive)

    def _draw(self) -> Html:
        raise NotImplementedError

    def _face(self) -> Html:
        """What is on show: the drawing, unless something has taken its place."""
        return self._draw()

    def _open_link(self, asked: Mapping[str, str]) -> None:
        """Take up the query of the page's address. This comes first, and only once."""

    def _arrive(self, page: Page) -> None:
        """The first browser has shown this panel: take up what it has kept."""

    def _keep(self) -> str | None:
        """Text to come back in `Page.kept` after a refresh."""
        return None

    def _about(self) -> About:
        return About()

    def _set_aside(self) -> None:
        """Leave the page's work as it was last kept, and keep what comes next beside it."""
        self._browser.once["setAside"], self._form.to_send = self._form.to_send, {}

    def _adopt(self, panel: Panel, resuming: bool = False, scroll: bool = True) -> Panel:
        """Keep another panel's work beside this one's. It starts afresh, unless `resuming`."""
        panel._keep_as, panel._afresh = f"{self._keep_as}-table", not resuming
        panel._browser.code = self._browser.code
        panel._on_arrival = ("title", "tools") if scroll and not resuming else ()
        panel._show()
        return panel

    def _next_tick(self) -> int | None:
        """In how many milliseconds `_tick` should run, if at all."""
        return None

    def _frame_extras(self) -> dict[str, Any]:
        return {}

    def _tick(self) -> None:
        """A slice of timed or long work. The browser asks for each, so a page stays alive."""

    def _do_dismiss(self, arg: str) -> None:
        """Any press clears the problem."""

    def set_state(self, sync_data: object) -> None:
        """Ignore the browser's writes: nothing in a trait is its to change."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        frames = self._pictures()
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data, metadata | as_metadata(frames)

    def _pictures(self) -> list[dict[str, Any]]:
        """The frame from which the app's page draws this panel, long before it is live."""
        if not app_address():
            return []
        self._safely(self._follow_link)
        self._show()
        return [self._frame]

    def _receive(self, widget: object, message: Any, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        is_tick = message.get("do") == "tick"
        if is_tick and message.get("frame") != self._frames:
            return  # a newer frame is on its way, and brings its own tick
        self._form.typed |= texts(message.get("typed"))
        if isinstance(message.get("id"), str):
            self._browser.once["answers"] = message["id"][:40]
        worked = self._safely(lambda: self._act(message))
        # A tick that has failed would fail for ever, so it waits for the next press.
        self._show(ticking=worked or not is_tick)

    def _safely(self, work: Callable[[], None]) -> bool:
        """Do it, or else have the page say what went wrong."""
        try:
            work()
            return True
        except CardkitError as error:
            self._problem = str(error)
        except Exception:
            _log.exception("cardkit: a press on %s failed", type(self).__name__)
            self._problem = tr(_MISHAP)
        return False

    def _act(self, message: dict[str, Any]) -> None:
        do, arg = str(message.get("do")), message.get("arg", "")
        if do == "hello":
            self._greet(read_page(message.get("page")), new_view=message.get("first") is True)
        elif do == "tick":
            if self._next_tick() is not None:
                self._tick()
        elif message.get("stamp") == self._browser.stamp or do in {"dismiss", *self._at_any_time}:
            self._problem = ""
            arg = self._form.typed.get(str(message.get("field")), arg)
            if isinstance(arg, str) and (handler := self._handler(do)):
                if len(arg) > _LONGEST_ARGUMENT:
                    raise too_big(MOST_BYTES)
                handler(arg)

    def _handler(self, do: str) -> Callable[[str], None] | None:
        of_parts = (getattr(part, f"do_{do}", None) for part in self._parts)
        return getattr(self, f"_do_{do}", None) or next(filter(None, of_parts), None)

    def _follow_link(self) -> None:
        if not self._followed:
            self._followed = True
            self._open_link(query(self._browser.host.url))

    def _greet(self, page: Page, new_view: bool) -> None:
        self._browser.page = page
        if new_view:  # it may lack what was filled in here, or typed in another view
            self._browser.once["offer"] = dict(self._form.typed)
        if self._greeted:
            return
        self._safely(self._follow_link)
        self._greeted = True
        if self._on_arrival and (self._afresh or page.kept is None):
            self._browser.scroll_to(*self._on_arrival)
        if page.kept is not None:
            self._problem = ""  # they have been told of a broken link, and have gone on from there
        if self._safely(lambda: self._arrive(page._replace(kept=None) if self._afresh else page)):
            self._last_kept = page.kept, About()
        else:  # leave what is kept alone until there is something new to keep
            self._last_kept = self._keep(), self._about()

    def _show(self, ticking: bool = True) -> None:
        """Send the browser a new frame."""
        tick = None
        try:
            self._html = self._face()
            tick = self._next_tick() if ticking else None
            if self._greeted and (now := (self._keep(), self._about())) != self._last_kept:
                self._last_kept = now
                if len(now[0] or "") > MOST_BYTES:  # it could not be read back
                    self._problem = tr("This has grown too big to save, so download what you need.")
                else:
                    self._browser.once |= {"keep": now[0], "about": now[1]._asdict()}
        except Exception:
            if not self._frames:
                raise
            _log.exception("cardkit: drawing %s failed", type(self).__name__)
            self._problem = tr(_MISHAP)
        self._frames += 1
        once, self._browser.once = self._browser.once, {}
        if self._form.to_send:
            once["fill"], self._form.to_send = self._form.to_send, {}
        self._frame = {
            "panel": self.model_id,
            "number": self._frames,
            "stamp": self._browser.stamp,
            "root": self._root_class,
            "html": str(join(self._html, self._alert())),
            "tick": tick,
            "keepAs": self._keep_as and self._keep_as + self._browser.code,
            "reads": list(self._reads),
            "greeted": self._greeted,
            "once": once,
            "meets": database.is_offered(),
            **_language(),
        } | self._frame_extras()

    def _alert(self) -> Html | None:
        if not self._problem:
            return None
        words = tag("p", self._problem, role="alert")
        return tag("div.ck-alert", words, button(tr("OK"), "dismiss"), data_key="alert")
