"""The widget that all of ours are built on: Python draws, and the browser reports presses.

Markup asks for behaviour through attributes:

    data-do, data-arg  a click calls `_do_<do>(arg)`. On a select or input, so does a change, with
                       the value; on a file input, with the file, for `uploaded` to decode
    data-with          the argument is instead the value of the field with this `name`
    data-key           identifies an element between frames, so that it keeps the focus
    data-focus         where the focus goes when its element has gone
    data-copy          copies the field beside it;  data-print  prints the page
"""

import base64
import logging
import os
import sys
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import anywidget
import traitlets

from ..engine.errors import CardkitError
from ..engine.reading import MOST_BYTES, decode
from .markup import Html, button, join, static, tag

_LONGEST_ARGUMENT = 2 * MOST_BYTES  # room for an upload in base 64
_MISHAP = "Something went wrong there, but nothing is lost. The cause is in the server’s log."

# The kernel's sys.stderr goes to a notebook cell, which under Voila nobody sees.
_log = logging.getLogger("cardkit")
_log.addHandler(logging.StreamHandler(sys.__stderr__))
_log.propagate = False


class Page(NamedTuple):
    """What the browser says about itself. A visitor can make it say anything."""

    url: str = ""  # with no token
    voila: bool = False
    kept: str | None = None  # what `_keep` last returned on this page
    stored: Mapping[str, str] = {}  # the device's entries under `_reads`
    storage_works: bool = True


def in_class() -> bool:
    """Is one laptop doing the work of thirty pupils?"""
    return os.environ.get("CARDKIT_CLASS") == "1"


def uploaded(arg: str) -> str:
    """The text of a file chosen in a file input."""
    try:
        return decode(base64.b64decode(arg, validate=True))
    except CardkitError:
        raise
    except ValueError:
        raise CardkitError("The file did not arrive whole. Please choose it again.") from None


class Panel(anywidget.AnyWidget):
    """Subclasses write `_draw` and `_do_…` methods, and call `_show` once they are set up."""

    _esm = static("host.js", "morph.js", "motion.js", "panel.js")
    _css = static("panel.css", "cards.css", "felt.css", "table.css")
    _root_class: ClassVar[str] = ""
    _frame = traitlets.Dict().tag(sync=True)

    _keep_as: str | None = None  # set it to have `_keep` saved, and handed back after a refresh
    _keep_on_device = False  # hand it to new tabs too?
    _reads: str | None = None  # set it to be told of the device's entries with this prefix

    def __init__(self) -> None:
        super().__init__()
        self._page = Page()
        self._greeted = False
        self._problem = ""
        self._frames = 0
        self._stamp = 0  # add one whenever presses on the old picture would mean something else
        self._html = Html()
        self._last_kept: str | None = None
        self._once: dict[str, Any] = {}
        self.on_msg(self._receive)

    def _draw(self) -> Html:
        raise NotImplementedError

    def _arrive(self, page: Page) -> None:
        """The first browser has shown this panel: take up its link, or what it has kept."""

    def _keep(self) -> str | None:
        """Text to come back in `Page.kept` after a refresh."""
        return None

    def _next_tick(self) -> int | None:
        """In how many milliseconds `_tick` should run, if at all."""
        return None

    def _tick(self) -> None:
        """A slice of timed or long work. The browser asks for each, so a page stays alive."""

    def _say(self, text: str) -> None:
        """Tell a screen reader."""
        self._once["say"] = f"{self._once.get('say', '')} {text}".strip()

    def _scroll_to(self, key: str) -> None:
        """Bring the element with this `data-key` into view."""
        self._once["scrollTo"] = key

    def _store(self, key: str, value: str) -> None:
        """Write an entry on the device. Every panel that reads it is told."""
        self._once.setdefault("store", {})[key] = value
        # The browser will report it back, but the next press may come sooner.
        self._page = self._page._replace(stored={**self._page.stored, key: value})

    def _forget_all(self) -> None:
        """Remove everything that cardkit has stored on the device."""
        self._once["forget"] = True

    def _download(self, name: str, text: str) -> None:
        mark = "\ufeff" if name.endswith(".csv") else ""  # tells a spreadsheet that it is UTF-8
        self._once["download"] = {"name": name, "text": mark + text}

    def _do_dismiss(self, arg: str) -> None:
        """Any press clears the problem."""

    def set_state(self, sync_data: object) -> None:
        """Ignore the browser's writes: nothing in a trait is its to change."""

    def _receive(self, widget: object, message: Any, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        if message.get("do") == "tick" and message.get("frame") != self._frames:
            return  # a newer frame is on its way, and brings its own tick
        failed = True
        try:
            self._act(message)
            failed = False
        except CardkitError as error:
            self._problem = str(error)
        except Exception:
            _log.exception("cardkit: a press on %s failed", type(self).__name__)
            self._problem = _MISHAP
        # A tick that has failed would fail for ever, so it waits for the next press.
        self._show(ticking=not (failed and message.get("do") == "tick"))

    def _act(self, message: dict[str, Any]) -> None:
        do, arg = message.get("do"), message.get("arg", "")
        if do == "hello":
            self._page = _read_page(message.get("page"))
            if not self._greeted:
                self._greeted = True
                try:
                    self._arrive(self._page)
                finally:  # leave what is kept alone until there is something new to keep
                    self._last_kept = self._keep() if sys.exception() else self._page.kept
        elif do == "tick":
            if self._next_tick() is not None:
                self._tick()
        elif message.get("stamp") == self._stamp and isinstance(arg, str):
            self._problem = ""
            if len(arg) > _LONGEST_ARGUMENT:
                raise CardkitError(f"This is too big: the limit is {MOST_BYTES:,} bytes.")
            if isinstance(do, str) and (handler := getattr(self, f"_do_{do}", None)):
                handler(arg)

    def _show(self, ticking: bool = True) -> None:
        """Send the browser a new frame."""
        tick = None
        try:
            self._html = self._draw()
            tick = self._next_tick() if ticking else None
            if self._greeted and (kept := self._keep()) != self._last_kept:
                self._once["keep"] = self._last_kept = kept
        except Exception:
            if not self._frames:
                raise
            _log.exception("cardkit: drawing %s failed", type(self).__name__)
            self._problem = _MISHAP
        self._frames += 1
        once, self._once = self._once, {}
        self._frame = {
            "number": self._frames,
            "stamp": self._stamp,
            "root": self._root_class,
            "html": str(join(self._html, self._alert())),
            "tick": tick,
            "keepAs": self._keep_as,
            "keepOnDevice": self._keep_on_device,
            "reads": self._reads,
            "greeted": self._greeted,
            "once": once,
        }

    def _alert(self) -> Html | None:
        if not self._problem:
            return None
        words = tag("p", self._problem, role="alert")
        return tag("div.ck-alert", words, button("OK", "dismiss"), data_key="alert")


def _read_page(said: Any) -> Page:
    said = said if isinstance(said, dict) else {}
    url, kept, stored = said.get("url"), said.get("kept"), said.get("stored")
    entries = stored.items() if isinstance(stored, dict) and len(stored) <= 5000 else ()
    return Page(
        url=url if isinstance(url, str) and len(url) <= MOST_BYTES else "",
        voila=said.get("voila") is True,
        kept=kept if isinstance(kept, str) and len(kept) <= MOST_BYTES else None,
        stored={key: value for key, value in entries if isinstance(value, str)},
        storage_works=said.get("storageWorks") is not False,
    )
