"""Who has a kernel, how many there may be, and when one is taken back."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from jupyter_server.base.call_context import CallContext
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError
from traitlets import Integer

ROOM_FULL = 503
ARRIVAL_SECONDS = 180  # for a new page to connect
AWAY_SECONDS = 30 * 60  # for a sleeping phone to come back
SWEEP_SECONDS = 10


@dataclass
class Place:
    """One open page's claim on a kernel."""

    visitor: str
    held_until: float  # if the page is not connected by then, it is not coming back


class Room(AsyncMappingKernelManager):
    """Jupyter's list of kernels, with an owner for each and a limit on their number."""

    max_kernels = Integer(config=True)
    kernels_each = Integer(config=True, help="A visitor's next page ends one of their old ones.")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.places: dict[str, Place] = {}  # by kernel id, oldest first

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        request = CallContext.get(CallContext.JUPYTER_HANDLER)
        visitor = request.current_user.username
        own = [key for key, place in self.places.items() if place.visitor == visitor]
        spare = min(own, key=self._is_connected) if len(own) >= self.kernels_each else None
        if spare is None and len(self.places) >= self.max_kernels:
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
