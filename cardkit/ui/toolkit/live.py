"""A panel that follows what other pages write to the class file."""

import asyncio
import math
from contextlib import suppress
from time import monotonic
from typing import Any

from ...classroom import classes, database, signing
from ...classroom.database import Database
from ...engine import CardkitError
from ...text import tr
from .markup import Html, button_row, tag
from .panel import Panel

PULSE_MS = 4000
_SILENCE_SECONDS = 30  # then the phone is asleep, and its kernel rests too
_RETRY_SECONDS = 5


class Live(Panel):
    """The browser sends a pulse, so a kernel whose page has gone is not taken for a person.

    While pulses come, the kernel looks for changes on a timer of its own loop. No message passes
    unless there is one.
    """

    _look_seconds = 1.0

    def __init__(self) -> None:
        super().__init__()
        self._heard = -math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._is_failing = False

    @property
    def _db(self) -> Database:
        return database.shared()

    @property
    def _me(self) -> str:
        return signing.who_holds(self._db, classes.current(self._db).id, self._browser.page.device)

    @property
    def _can_meet(self) -> bool:
        return database.is_offered()

    def _elsewhere(self) -> Html:
        """What to draw where pages cannot meet."""
        raise NotImplementedError

    def _catch_up(self) -> bool:
        """Take up what has changed. Is there something new to draw?"""
        return self._face() != self._html

    def _check_in(self) -> None:
        """The page is open."""

    def _face(self) -> Html:
        if not self._can_meet:
            return self._elsewhere()
        try:
            return super()._face()
        except CardkitError as error:
            home = tag("a.ck-button", tr("Home"), href=self._browser.host.link("index.ipynb"))
            words = tag("p.ck-refusal", str(error), role="alert")
            return tag("div.ck-box.ck-narrow", words, button_row(home))

    def _frame_extras(self) -> dict[str, Any]:
        return {"pulse": PULSE_MS} if self._can_meet else {}

    def _act(self, message: dict[str, Any]) -> None:
        if self._can_meet or message.get("do") == "hello":
            super()._act(message)

    def _receive(self, widget: object, message: Any, buffers: object) -> None:
        if message == {"do": "pulse"}:
            self.send({})
            with suppress(CardkitError):  # the next look will say what is wrong
                self._check_in()
        else:
            super()._receive(widget, message, buffers)
        self._heard = monotonic()
        if self._timer is None and self._can_meet and self._greeted:
            self._look_in(self._look_seconds)

    def _look_in(self, seconds: float) -> None:
        with suppress(RuntimeError):  # no loop, so no kernel and no page
            self._timer = asyncio.get_running_loop().call_later(seconds, self._keep_looking)

    def _keep_looking(self) -> None:
        self._timer = None
        if monotonic() - self._heard < _SILENCE_SECONDS:
            self._look()
            self._look_in(_RETRY_SECONDS if self._is_failing else self._look_seconds)

    def _look(self) -> None:
        news: list[bool] = []
        was_failing = self._is_failing
        self._is_failing = not self._safely(lambda: news.append(self._catch_up()))
        if was_failing and not self._is_failing:
            self._problem = ""
        if any(news) or was_failing != self._is_failing:
            self._show()
