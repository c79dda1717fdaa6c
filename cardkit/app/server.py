"""Voila, set up for cardkit and run until Ctrl-C."""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import zmq
from tornado.httpserver import HTTPServer
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila

from cardkit.app import kernels
from cardkit.app.door import Door
from cardkit.app.hosted import SOCKET_COMPRESSION, use_our_template
from cardkit.app.kernel_api import MAX_MESSAGE_BYTES
from cardkit.app.room import Room
from cardkit.app.routes import routes, use_versioned_scripts

KERNELS_PER_PUPIL = 6
FILES_PER_KERNEL = 64  # sockets and pipes, with room to spare
# Past this Tornado hangs up without a word. Chromium sends no address of over 2 MiB.
MAX_HEADER_BYTES = (2 << 20) + (64 << 10)
MAX_BODY_BYTES = 64 << 10


def serve(
    notebooks: Path,
    listener: socket.socket,
    token: str,
    max_kernels: int,
    ready: Callable[[], None],
) -> None:
    """Serve a folder of notebooks: to a class if there is a token, else to this computer."""
    # The path of a Unix socket must be short, and the usual folder on macOS is not.
    short = "/tmp" if sys.platform == "darwin" else None
    with tempfile.TemporaryDirectory(prefix="cardkit-", dir=short) as scratch:
        use_our_template()
        os.environ["IPYTHONDIR"] = scratch  # no start-up scripts of the user's in our kernels
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a kernel uses one core at most
        if token:
            os.environ["CARDKIT_CLASS"] = "1"
        _allow_open_files(max_kernels * FILES_PER_KERNEL + 1024)
        kernels.warm_up()
        logging.basicConfig(level=logging.ERROR, format="%(asctime)s %(message)s", datefmt="%X")
        voila = Voila(
            config=_config(max_kernels, bool(token)), config_file_paths=[], log_level=logging.ERROR
        )
        voila.initialize([str(notebooks)])
        voila.connection_dir = scratch
        asyncio.run(_run(voila, listener, token, ready))


def _config(max_kernels: int, lan: bool) -> Config:
    config = Config()
    config.VoilaConfiguration.update(
        template="cardkit",
        allow_template_override="NO",
        allow_theme_override="NO",
        kernel_spec_manager_class=kernels.ThisPython,
        multi_kernel_manager_class=Room,
        http_keep_alive_timeout=2,
        page_config_hook=use_versioned_scripts,
    )
    config.Room.update(
        max_kernels=max_kernels,
        kernels_each=KERNELS_PER_PUPIL if lan else max_kernels + 1,
        kernel_manager_class="cardkit.app.kernels.PageKernel",
        allow_tracebacks=False,
    )
    # A restarted kernel would be empty. A dead one lets the page notice and offer a reload.
    config.PageKernel.autorestart = False
    # Kernels that start together can race for a TCP port.
    config.PageKernel.transport = "tcp" if sys.platform == "win32" else "ipc"
    # Saved outputs are never shown, so there is no need to open the user's list of trusted ones.
    config.NotebookNotary.update(db_file=":memory:", secret=b"unused")
    return config


async def _run(
    voila: Voila, listener: socket.socket, token: str, ready: Callable[[], None]
) -> None:
    settings = voila.init_settings() | {
        "identity_provider": Door(token=token),
        "allow_remote_access": bool(token),  # without a token, answer only to a local name
        "websocket_max_message_size": MAX_MESSAGE_BYTES,
        "websocket_compression_options": SOCKET_COMPRESSION,
        "compress_response": True,
        "xsrf_cookies": True,
    }
    room: Room = voila.kernel_manager
    room.context.set(zmq.MAX_SOCKETS, room.context.get(zmq.SOCKET_LIMIT))
    application = Application(routes(voila, lan=bool(token)), **settings)
    http = HTTPServer(
        application,
        max_header_size=MAX_HEADER_BYTES,
        max_body_size=MAX_BODY_BYTES,
        idle_connection_timeout=30,
    )
    listener.setblocking(False)
    http.add_socket(listener)

    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    tidying = asyncio.create_task(room.keep_tidy())
    ready()
    await stop.wait()

    logging.disable()  # pages that are still loading would only complain of being cut off
    http.stop()
    tidying.cancel()
    await asyncio.gather(*map(room.end, list(room.places)), return_exceptions=True)


def _allow_open_files(count: int) -> None:
    """The usual allowance, 256 on macOS and 1,024 on Linux, runs out before a class is seated."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
