"""A browser without the browser: it loads a page and speaks the widget protocol to its kernel."""

import json
import re
from uuid import uuid4

import requests
import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

PROTOCOL = "v1.kernel.websocket.jupyter.org"
PATIENCE = 60


class Visitor:
    """One device, with its own cookies."""

    def __init__(self, url: str, token: str = ""):
        self.url = url
        self.http = requests.Session()
        self.http.trust_env = False  # no proxy
        self.http.cookies["_xsrf"] = self.http.headers["X-XSRFToken"] = uuid4().hex
        if token:
            self.get(f"?token={token}", allow_redirects=False)

    def get(self, path: str, **options) -> requests.Response:
        return self.http.get(self.url + path, timeout=PATIENCE, **options)

    def open(self, notebook: str) -> "Tab":
        response = self.get(f"voila/render/{notebook}")
        response.raise_for_status()
        return Tab(self, response.text)

    def status_of(self, kernel_id: str) -> int:
        return self.get(f"api/kernels/{kernel_id}").status_code

    def end(self, kernel_id: str) -> int:
        return self.http.post(f"{self.url}voila/api/shutdown/{kernel_id}").status_code

    def socket_to(self, kernel_id: str, protocols=(PROTOCOL,), **options) -> websocket.WebSocket:
        path = f"api/kernels/{kernel_id}/channels?session_id={uuid4()}"
        return self._socket(path, subprotocols=protocols, **options)

    def line(self) -> websocket.WebSocket:
        return self._socket("class/socket")

    def teach(self, key: str) -> requests.Response:
        return self.http.post(f"{self.url}teach", {"key": key}, allow_redirects=False)

    def _socket(self, path: str, **options) -> websocket.WebSocket:
        return websocket.create_connection(
            f"ws{self.url[4:]}{path}",
            cookie="; ".join(f"{name}={value}" for name, value in self.http.cookies.items()),
            timeout=PATIENCE,
            skip_utf8_validation=True,
            http_no_proxy=["*"],
            **options,
        )


class Tab:
    """One loaded page. `widgets` holds each widget's state by id, kept up as messages arrive."""

    def __init__(self, visitor: Visitor, html: str):
        self.visitor = visitor
        self.html = html
        self.kernel_id = re.search(r'"kernelId": "([^"]+)"', html)[1]
        self.widgets: dict[str, dict] = {}
        self.socket = None
        self.on_change = lambda: None

    def connect(self) -> "Tab":
        self.socket = self.visitor.socket_to(self.kernel_id)
        control = uuid4().hex
        opening = {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", opening, metadata={"version": "1.0.0"})
        self.ask("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        return self

    def send(self, kind: str, content: dict, channel: str = "shell", metadata=None) -> str:
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": "", "version": "5.3"}
        parts = [
            json.dumps(part, ensure_ascii=False).encode()
            for part in (header, {}, metadata or {}, content)
        ]
        self.socket.send_binary(serialize_msg_to_ws_v1(parts, channel))
        return header["msg_id"]

    def ask(self, kind: str, content: dict) -> list[tuple[str, dict]]:
        """Send a message. Return the kind and content of all that arrives until it is done."""
        asked = self.send(kind, content)
        heard = []
        while True:
            kind, parent, body = self.receive()
            if kind != "status":
                heard.append((kind, body))
            elif parent.get("msg_id") == asked and body["execution_state"] == "idle":
                return heard

    def receive(self) -> tuple[str, dict, dict]:
        """The next message's kind, what it answers, and its content."""
        return self.take(self.socket.recv())

    def take(self, message: bytes) -> tuple[str, dict, dict]:
        _, parts = deserialize_msg_from_ws_v1(message)
        header, parent, _, body = map(json.loads, parts[:4])
        self._follow(header["msg_type"], body)
        return header["msg_type"], parent, body

    def tell(self, widget: str, content: dict) -> list[tuple[str, dict]]:
        """Send a widget a custom message, as its script would."""
        data = {"method": "custom", "content": content}
        return self.ask("comm_msg", {"comm_id": widget, "data": data})

    def find(self, trait: str, value=None) -> str:
        """The id of the first widget that has a trait, or has it with a given value."""
        return next(
            key
            for key, state in self.widgets.items()
            if trait in state and value in (None, state[trait])
        )

    def leave(self) -> None:
        self.visitor.end(self.kernel_id)
        if self.socket:
            self.socket.close()

    def _follow(self, kind: str, body: dict) -> None:
        data = body.get("data", {})
        if kind == "comm_open":
            self.widgets[body["comm_id"]] = data["state"]
        elif kind == "comm_close":
            self.widgets.pop(body["comm_id"], None)
        elif kind == "comm_msg" and data["method"] == "update_states":
            self.widgets = {key: model["state"] for key, model in data["states"].items()}
        elif kind == "comm_msg" and data["method"] == "update":
            self.widgets[body["comm_id"]].update(data["state"])
            self.on_change()
