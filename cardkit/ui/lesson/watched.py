"""A panel that a pupil's teacher can see, as it stands."""

from time import monotonic
from typing import Any

from ...classroom import database, watching
from ...engine import CardkitError
from ..toolkit.page import in_class
from ..toolkit.panel import Panel

_RETRY_SECONDS = 60


class Watched(Panel):
    """It reports after its own frame has gone, and a failure never reaches the pupil."""

    _screen_name = ""  # a step's id, if it is one
    _shown_to_teacher = ""
    _retry_at = 0.0

    def _refusals(self, count: int) -> int | None:
        """Of those since the last report, how many the teacher is to add. None starts afresh."""
        return count

    def _receive(self, widget: object, message: Any, buffers: object) -> None:
        super()._receive(widget, message, buffers)
        browser, html = self._browser, str(self._html)
        count, browser.refusals = browser.refusals, 0
        is_news = count or html != self._shown_to_teacher
        if not (in_class() and browser.page.device and is_news and monotonic() > self._retry_at):
            return
        self._shown_to_teacher = html
        screen = watching.Screen(self._screen_name, browser.host.notebook, self._root_class, html)
        pressed = isinstance(message, dict) and "stamp" in message
        try:
            device, refused = browser.page.device, self._refusals(count)
            watching.show(database.shared(), device, screen, pressed, refused)
        except CardkitError:
            self._retry_at = monotonic() + _RETRY_SECONDS
