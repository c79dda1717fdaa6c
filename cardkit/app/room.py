"""Who has a kernel, how many there may be, and when one is taken back."""

import asyncio
import os
import time
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from jupyter_server.base.call_context import CallContext
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from tornado.web import HTTPError
from traitlets import Integer

from cardkit import CardkitError

ROOM_FULL = 503
ARRIVAL_SECONDS = 180  # for a new page to connect
AWAY_SECONDS = 30 * 60  # for a sleeping phone to come back
SWEEP_SECONDS = 10
REMINDER_SECONDS = 60  # between telling the teacher twice that the room is full


@dataclass
class Place:
    """One open page's claim on a kernel."""

    visitor: str
    held_until: float  # if the page is not connected by then, it is not coming back
    has_left: bool = False  # it was connected once, and lost that connection


class Room(AsyncMappingKernelManager):
    """Jupyter's list of kernels, with an owner for each and a limit on their number."""

    max_kernels = Integer(config=True)
    kernels_each = Integer(config=True, help="A visitor's next page ends one of their old ones.")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.places: dict[str, Place] = {}  # by kernel id, oldest first
        self._remind_at = 0.0

    async def rehearse(self) -> None:
        """Start a kernel as a page would, to learn now if none can."""
        kernel_id = str(uuid4())
        try:
            await super().start_kernel(kernel_id=kernel_id, path=ApiPath(""), env=dict(os.environ))
            client: Any = self.get_kernel(kernel_id).client()
            try:
                await client.wait_for_ready(timeout=ARRIVAL_SECONDS)
                reply = await client.execute(
                    "from cardkit import Table", reply=True, timeout=ARRIVAL_SECONDS
                )
            finally:
                client.stop_channels()
            if reply["content"]["status"] != "ok":
                raise RuntimeError("{ename}: {evalue}".format_map(reply["content"]))
        except Exception as error:
            raise CardkitError(
                f"Cannot start a kernel, the Python behind each page ({error}). "
                "Installing cardkit again in a new virtual environment may help."
            ) from error
        finally:
            if kernel_id in self:
                await self.shutdown_kernel(kernel_id, now=True)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        request = CallContext.get(CallContext.JUPYTER_HANDLER)
        visitor = request.current_user.username
        options["env"]["CARDKIT_TEACHER"] = str(int(request.identity_provider.is_teacher(request)))
        spare = self._spare_page(visitor)
        if spare is None and self._is_full:
            if time.monotonic() > self._remind_at:
                self._remind_at = time.monotonic() + REMINDER_SECONDS
                self.log.error("The room is full. To make more room, restart with --max-kernels.")
            raise HTTPError(ROOM_FULL)
        # The place is taken before any waiting, or a crowd would all find the last one free.
        kernel_id = request.kernel_id = str(uuid4())
        self.places[kernel_id] = Place(visitor, time.monotonic() + ARRIVAL_SECONDS)
        if spare:
            await self.end(spare)
        await super().start_kernel(kernel_id=kernel_id, **options)
        if kernel_id not in self.places:  # a newer page of the same visitor took it meanwhile
            await self.shutdown_kernel(kernel_id, now=True)
            raise HTTPError(ROOM_FULL)
        return kernel_id

    @property
    def _is_full(self) -> bool:
        return len(self.places) >= self.max_kernels

    def _spare_page(self, visitor: str) -> str | None:
        """The page of a visitor's own that must give way to their next, if one must."""
        own = [key for key, place in self.places.items() if place.visitor == visitor]
        if len(own) >= self.kernels_each:
            return min(own, key=self._is_connected)
        left = (key for key in own if self.places[key].has_left and not self._is_connected(key))
        return next(left, None) if self._is_full else None

    def belongs_to(self, kernel_id: str, visitor: str) -> bool:
        return kernel_id in self.places and self.places[kernel_id].visitor == visitor

    async def is_running(self, kernel_id: str) -> bool:
        return kernel_id in self and await self._kernels[kernel_id].is_alive()

    async def end(self, kernel_id: str) -> None:
        """End a kernel at once: it holds nothing to save. Asking twice is harmless."""
        if self.places.pop(kernel_id, None) and kernel_id in self:
            await self.shutdown_kernel(kernel_id, now=True)

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        if place := self.places.get(kernel_id):
            place.held_until = time.monotonic() + AWAY_SECONDS
            place.has_left = True

    async def keep_tidy(self) -> None:
        """For ever, take back the places of dead kernels and of pages that have gone."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for kernel_id, place in list(self.places.items()):
                gone = time.monotonic() > place.held_until and not self._is_connected(kernel_id)
                if gone or (kernel_id in self and not await self.is_running(kernel_id)):
                    await self.end(kernel_id)

    def _is_connected(self, kernel_id: str) -> bool:
        return bool(self._kernel_connections.get(kernel_id))
