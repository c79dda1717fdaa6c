"""All that a browser may do with a kernel: ask after its own, work its widgets, and end it."""

import asyncio
import json
import time
from typing import Any

from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from tornado.web import HTTPError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from cardkit.app.room import Room

WIDGET_MESSAGES = {"comm_msg", "comm_close", "comm_info_request", "kernel_info_request"}
MAX_MESSAGE_BYTES = 4 << 20  # once inflated; a million characters of any kind fit
MAX_PARTS = 64
# Far beyond what playing needs, and little enough that one page cannot swamp the server.
BURST_SECONDS, BURST_MESSAGES, BURST_BYTES = 5, 2000, 2 * MAX_MESSAGE_BYTES
POLICY_VIOLATION = 1008


def room_with_own(handler: JupyterHandler, kernel_id: str) -> Room:
    """The room, if this kernel is the visitor's. Anyone else's is as good as missing."""
    room: Room = handler.settings["kernel_manager"]
    if not room.belongs_to(kernel_id, handler.current_user.username):
        raise HTTPError(404)
    return room


class KernelStatus(APIHandler):
    async def get(self, kernel_id: str) -> None:
        room = room_with_own(self, kernel_id)
        if not await room.is_running(kernel_id):
            raise HTTPError(404)
        self.finish(room.kernel_model(kernel_id))


class KernelShutdown(APIHandler):
    async def post(self, kernel_id: str) -> None:
        await room_with_own(self, kernel_id).end(kernel_id)
        self.set_status(204)


class WidgetSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """Passes on widget messages and drops the rest."""

    _burst_ends = 0.0
    _messages = _bytes = 0

    async def pre_get(self) -> None:
        if not await room_with_own(self, self.kernel_id).is_running(self.kernel_id):
            raise HTTPError(404)
        await super().pre_get()

    def write_error(self, status_code: int, **details: Any) -> None:
        self.finish()  # nobody reads a page here, and Jupyter's needs files that we do not serve

    async def on_message(self, message: str | bytes) -> None:
        self._count(message)
        if self._messages > BURST_MESSAGES:
            self.close(POLICY_VIOLATION, "Too many messages")
        elif isinstance(message, bytes) == bool(self.selected_subprotocol) and is_allowed(message):
            super().on_message(message)
        if self._bytes > BURST_BYTES:  # editing a long text can do this, so only stop reading
            await asyncio.sleep(self._burst_ends - time.monotonic())

    def _count(self, message: str | bytes) -> None:
        if time.monotonic() > self._burst_ends:
            self._burst_ends = time.monotonic() + BURST_SECONDS
            self._messages = self._bytes = 0
        self._messages += 1
        self._bytes += len(message)


def is_allowed(message: str | bytes) -> bool:
    try:
        channel, header, content = _read(message)
        if header["msg_type"] == "comm_open":
            # This target lists the page's widgets. The other would build any widget asked for.
            return channel == "shell" and content["target_name"] == "jupyter.widget.control"
        return channel == "shell" and header["msg_type"] in WIDGET_MESSAGES
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def _read(message: str | bytes) -> tuple[str, Any, Any]:
    """The channel, header and content, from either form of Jupyter's websocket protocol."""
    if isinstance(message, str):
        whole = json.loads(message)
        return whole["channel"], whole["header"], whole["content"]
    if int.from_bytes(message[:8], "little") > MAX_PARTS:  # Jupyter would believe any count
        raise ValueError("too many parts")
    channel, parts = deserialize_msg_from_ws_v1(message)
    return channel, json.loads(parts[0]), json.loads(parts[3])
