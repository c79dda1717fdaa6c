"""Voila, cut down to the routes that our pages need."""

import asyncio
import logging
import signal
import socket
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from cardkit.app import network
from cardkit.app.hosted import use_our_template


def serve(notebooks: Path, *, port: int | None = None, open_browser: bool = False) -> None:
    """Serve a folder of notebooks until Ctrl-C."""
    with network.listen(network.LOOPBACK, port) as listener, tempfile.TemporaryDirectory() as tmp:
        asyncio.run(_run(notebooks, listener, tmp, open_browser))


async def _run(notebooks: Path, listener: socket.socket, scratch: str, open_browser: bool) -> None:
    use_our_template()
    config = Config()
    config.VoilaConfiguration.template = "cardkit"
    config.VoilaConfiguration.kernel_spec_manager_class = "cardkit.app.kernels.ThisPython"
    config.MappingKernelManager.cull_idle_timeout = 3600
    voila = Voila(config=config, config_file_paths=[], log_level=logging.WARNING)
    voila.initialize([str(notebooks)])
    voila.connection_dir = scratch
    settings: dict[str, Any] = voila.init_settings()
    home = (r"/", RedirectHandler, {"url": "/voila/render/index.ipynb", "permanent": False})
    listener.setblocking(False)
    HTTPServer(Application([home, *voila.init_handlers()], **settings)).add_socket(listener)

    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    url = f"http://{network.LOOPBACK}:{listener.getsockname()[1]}/"
    print(f"cardkit is running at {url}\nPress Ctrl-C to stop.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    await stop.wait()
    await voila.kernel_manager.shutdown_all(now=True)
