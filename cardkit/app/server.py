"""Voila, set up for cardkit and run until Ctrl-C."""

import asyncio
import logging
import os
import signal
import socket
from collections.abc import Callable
from pathlib import Path

import zmq
from tornado.web import Application, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from cardkit.app import class_line, connections, environment, hosted, kernels
from cardkit.app.contents import Contents
from cardkit.app.door import Door
from cardkit.app.kernel_api import MAX_MESSAGE_BYTES
from cardkit.app.room import Room
from cardkit.app.routes import routes, use_versioned_scripts
from cardkit.authoring import material
from cardkit.classroom import database
from cardkit.languages import choosing
from cardkit.teaching import own

KERNELS_PER_PUPIL = 6
# Past this Tornado hangs up without a word. Chromium sends no address of over 2 MiB.
MAX_HEADER_BYTES = (2 << 20) + (64 << 10)
MAX_BODY_BYTES = 64 << 10


def serve(
    notebooks: Path,
    own_folder: Path | None,
    listener: socket.socket,
    door: Door,
    max_kernels: int,
    ready: Callable[[list[str]], None],
) -> None:
    """Serve notebooks: to a class if the door has a token, else to this computer."""
    remarks: list[str] = []
    file = hosted.class_file()  # while Jupyter's folders are still the user's
    with environment.of_our_own(own_folder or notebooks) as scratch:
        hosted.use_our_template()
        if own_folder:
            os.environ[material.FOLDER] = str(own_folder)
            remarks += own.warnings() + choosing.warnings()
        if door.token:
            settings, problem = class_line.open_the_class_file(file)
            os.environ.update(settings, CARDKIT_CLASS="1")
            remarks += [problem] * bool(problem)
        connections.allow_files_for(max_kernels)
        kernels.warm_up()
        choosing.available()  # now, so that no visitor waits for the catalogues to be read
        logging.basicConfig(level=logging.ERROR, format="%(asctime)s %(message)s", datefmt="%X")
        voila = Voila(
            config=_config(max_kernels, bool(door.token)),
            config_file_paths=[],
            log_level=logging.ERROR,
        )
        voila.initialize([str(Path.cwd())])
        voila.connection_dir = str(scratch)
        with asyncio.Runner(loop_factory=connections.new_event_loop) as runner:
            runner.run(_run(voila, notebooks, listener, door, lambda: ready(remarks)))


def _config(max_kernels: int, lan: bool) -> Config:
    config = Config()
    config.VoilaConfiguration.update(
        hosted.TEMPLATE,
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
    config.PageKernel.transport = kernels.TRANSPORT
    # Saved outputs are never shown, so there is no need to open the user's list of trusted ones.
    config.NotebookNotary.update(db_file=":memory:", secret=b"unused")
    return config


async def _run(
    voila: Voila, ours: Path, listener: socket.socket, door: Door, ready: Callable[[], None]
) -> None:
    settings = voila.init_settings() | {
        "identity_provider": door,
        "contents_manager": Contents(parent=voila, root_dir=str(Path.cwd()), ours=ours),
        "allow_remote_access": bool(door.token),  # without a token, answer only to a local name
        "websocket_max_message_size": MAX_MESSAGE_BYTES,
        "websocket_compression_options": hosted.SOCKET_COMPRESSION,
        "compress_response": True,
        "jinja_template_vars": hosted.FOR_PLAIN_PAGES,
        "log_function": _log_failure,
        "xsrf_cookies": True,
    }
    room: Room = voila.kernel_manager
    room.context.set(zmq.MAX_SOCKETS, room.context.get(zmq.SOCKET_LIMIT))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    await room.rehearse()

    application = Application(routes(voila, lan=bool(door.token)), **settings)
    http = connections.BoundedServer(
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
    tasks = [asyncio.create_task(room.keep_tidy())]
    if path := os.environ.get(database.PATH):
        tasks.append(asyncio.create_task(class_line.keep_in_touch(Path(path))))
    ready()
    await stop.wait()

    logging.disable()  # pages that are still loading would only complain of being cut off
    http.stop()
    for task in tasks:
        task.cancel()
    await asyncio.gather(*map(room.end, list(room.places)), return_exceptions=True)


def _log_failure(page: RequestHandler) -> None:
    """Tornado would also log each retry at a full room, with its token and its whole game."""
    if page.get_status() == 500:
        logging.error("Could not serve %s", page.request.path)
