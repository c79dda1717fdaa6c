"""The pages of the server: notebooks, and the few plain ones around them."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl, urlencode

import segno
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler
from voila.handler import BaseVoilaHandler, VoilaHandler

from cardkit.app.door import in_groups
from cardkit.app.made_pages import page_called

HOME = "/voila/render/index.ipynb"
CLASS = "/voila/render/class.ipynb"
LONGEST_ADDRESS = 100_000  # a browser follows no redirect that is much longer
TOO_LONG = 414
GATHERING_SECONDS = 0.01
# How Voila's sign of life begins, and a cell's outputs. Both come after the script that retries.
AFTER_THE_SCRIPT = "<script>window.voila_heartbeat()", '<template id="outputs-'


class Page(BaseVoilaHandler):  # type: ignore[misc]
    """Asks a stranger for the token, and takes it out of the address once it has been seen."""

    async def prepare(self) -> None:
        await super().prepare(_redirect_to_login=False)
        if len(self.request.uri) > LONGEST_ADDRESS:
            raise HTTPError(TOO_LONG)
        if self.current_user and "token" in self.request.query_arguments:
            self.redirect(self.with_query(self.request.path))

    def write_error(self, status_code: int, **details: Any) -> None:
        if status_code == 403 and self.token and not self.current_user:
            mistyped = "token" in self.request.query_arguments
            self.show("join.html", mistyped=mistyped, query=self.query_without_token())
        else:
            super().write_error(status_code, **details)

    def show(self, template: str, **values: object) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish(self.render_template(template, **values))

    def query_without_token(self) -> list[tuple[str, str]]:
        pairs = parse_qsl(self.request.query, keep_blank_values=True)
        return [(name, value) for name, value in pairs if name != "token"]

    def with_query(self, path: str) -> str:
        query = urlencode(self.query_without_token())
        return "/" + path.lstrip("/\\") + (f"?{query}" if query else "")  # "//x" is another host


class Home(Page):
    def get(self) -> None:
        self.redirect(self.with_query(HOME))


class Missing(Page):
    def get(self) -> None:
        raise HTTPError(404)


class Notebook(Page, VoilaHandler):  # type: ignore[misc]
    kernel_id = ""  # the room fills this in
    _reader_left = False
    _sending: asyncio.TimerHandle | None = None

    async def get(self, name: str) -> None:
        if not (self.contents_manager.notebook_called(name) or page_called(name)):
            raise HTTPError(404)
        async for html in self.get_generator(name):
            # Voila would wait for a lost kernel for ever, or show an error in each cell.
            is_lost = self.kernel_id not in self.kernel_manager.places
            if is_lost and html.lstrip().startswith(AFTER_THE_SCRIPT):
                return
            self.write(html)
            # Voila yields a few characters at a time, which would not compress.
            if not self._sending:
                self._sending = asyncio.get_running_loop().call_later(GATHERING_SECONDS, self._send)
        if self._reader_left:  # then no page knows of the kernel, and none will ask to end it
            await self.kernel_manager.end(self.kernel_id)

    def _send(self) -> None:
        self._sending = None
        self.flush()

    def on_finish(self) -> None:
        if self._sending:
            self._sending.cancel()

    def on_connection_close(self) -> None:
        self._reader_left = True


class Projector(Page):
    def get(self) -> None:
        link = f"http://{self.request.host}/?token={self.token}"
        code = segno.make_qr(link, error="m").svg_data_uri(light="white")
        is_teacher = self.identity_provider.is_teacher(self)
        typed, host = in_groups(self.token), self.request.host
        self.show("projector.html", code=code, host=host, typed=typed, is_teacher=is_teacher)


class Teach(Page):
    """The way to the teacher's view. The key is posted, so that no address bar ever shows it."""

    @allow_unauthenticated
    def get(self) -> None:
        door = self.identity_provider
        if door.let_teacher_in(self, ticket=self.get_query_argument("ticket", "")):
            self.redirect("/projector")
        elif door.is_teacher(self) and self.current_user:
            self.redirect(CLASS)
        else:
            self.show("teach.html", xsrf=self.xsrf_token.decode())

    @allow_unauthenticated
    def post(self) -> None:
        if self.identity_provider.let_teacher_in(self, key=self.get_body_argument("key", "")):
            self.redirect(CLASS, status=303)
        else:
            self.show("teach.html", xsrf=self.xsrf_token.decode(), mistyped=True)


class Check(Page):
    @allow_unauthenticated  # a device that refuses cookies must still be told so
    def get(self) -> None:
        self.show("check.html", host=self.request.host, for_a_class=bool(self.token))


class CheckSocket(WebSocketHandler):
    """Says one word and hangs up, to show that a websocket gets through."""

    def open(self, *args: str, **kwargs: str) -> None:
        self.write_message("hello")
        self.close()

    def on_message(self, message: str | bytes) -> None:
        """There is nothing to listen for."""
