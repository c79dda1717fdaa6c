"""Widgets' messages to the page and from it, through the seam that the `comm` package offers."""

from base64 import b64decode, b64encode
from typing import Any

import comm
from comm.base_comm import BaseComm

_outbox: list[dict[str, Any]] = []


class _ToThePage(BaseComm):
    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
    ) -> None:
        packed = [b64encode(each).decode() for each in buffers or ()]
        _outbox.append({"kind": msg_type, "id": self.comm_id, "data": data, "buffers": packed})


def install() -> None:
    comm.create_comm = _ToThePage


def collect() -> list[dict[str, Any]]:
    """What widgets have said since the last time."""
    said, _outbox[:] = _outbox[:], []
    return said


def deliver(id: str, data: dict[str, Any], buffers: list[str]) -> None:
    if found := comm.get_comm_manager().comms.get(id):
        found.handle_msg({"content": {"data": data}, "buffers": list(map(b64decode, buffers))})
