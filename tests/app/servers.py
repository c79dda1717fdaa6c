"""Real servers on loopback, for tests and benchmarks to visit."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

ROOT = Path(__file__).parents[2]
CARDKIT = Path(sys.executable).with_name("cardkit")
LAUNCHERS = {"cardkit.app.kernel_process", "ipykernel_launcher"}
# Windows, as far as Linux can be: kernels on TCP, and only a select() that takes 512 sockets.
AS_ON_WINDOWS = """
import select, selectors
from cardkit.app import kernels

def select_as_on_windows(_, readers, writers, __, timeout):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    poll = select.poll()  # Linux's own select() has another limit, on a descriptor's number
    for number in {*readers, *writers}:
        wanted = select.POLLIN * (number in readers) | select.POLLOUT * (number in writers)
        poll.register(number, wanted)
    ready = poll.poll(None if timeout is None else 1000 * timeout)
    readable = [number for number, event in ready if event & ~select.POLLOUT]
    return readable, [number for number, event in ready if event & select.POLLOUT], []

selectors.SelectSelector._select = select_as_on_windows
selectors.DefaultSelector = selectors.SelectSelector
kernels.TRANSPORT = "tcp"
"""


@dataclass
class Server:
    process: subprocess.Popen
    url: str  # ends with a slash
    log: Path

    @property
    def token(self) -> str:
        found = re.search(r"token=(\w+)", self.log.read_text("utf-8"))
        return found[1] if found else ""

    @property
    def key(self) -> str:
        return (self.log.parent / "data/cardkit-teacher-key").read_text("utf-8")

    @property
    def class_file(self) -> Path:
        return self.log.parent / "data/cardkit-class.sqlite"

    def kernels(self) -> list[psutil.Process]:
        found = []
        for process in self.descendants():
            with suppress(psutil.NoSuchProcess):
                command = process.cmdline()
                is_forked = "forkserver" in str(command) and process.ppid() != self.process.pid
                is_started = bool(LAUNCHERS & set(command))
                # On Windows, a venv's python.exe is the parent of the real one.
                found += [process] * ((is_forked or is_started) and not process.children())
        return found

    def descendants(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)


def missing_tool(how_to_get_it: str) -> None:
    """Skip the test, except in CI, where everything must run."""
    (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(how_to_get_it)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition: Callable[[], object], what: str, seconds: float = 60):
    """Return the first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


def is_listening(url: str) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def private_environment(home: Path) -> dict[str, str]:
    """An environment that neither reads nor writes the developer's own Jupyter settings."""
    return os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
        "PYTHONUNBUFFERED": "1",
        "PYTHONIOENCODING": "utf-8",
        "PYTHONDONTWRITEBYTECODE": "",  # or every server would compile Jupyter afresh
    }


@contextmanager
def running(
    command: Sequence[object], home: Path, ready: str = r"http://127\.0\.0\.1:\d+/", **environment
) -> Iterator[Server]:
    """Run a server in `home`. It is up once it prints an address that matches `ready`."""
    log = home / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [str(word) for word in command],
            cwd=home,
            env=private_environment(home) | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def address():
        assert process.poll() is None, f"The server stopped:\n{log.read_text('utf-8')}"
        found = re.search(ready, log.read_text("utf-8"))
        return found and is_listening(found[0]) and found  # Jupyter prints it before it listens

    server = Server(process, "", log)
    try:
        server.url = wait_for(address, "the server to start")[0]
        yield server
    finally:
        family = server.descendants() if process.poll() is None else []
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        process.kill()
        for each in family:  # on Windows it has had no chance to end them
            with suppress(psutil.NoSuchProcess):
                each.kill()


def cardkit_serve(
    home: Path, *flags: object, notebooks: Path | None = None, setup: str = "", **environment
):
    """`cardkit serve`, where even --lan stays on loopback. `setup` is Python to run first."""
    script = [
        "import pathlib",
        "from cardkit.app import cli, imports, network, serve",
        "imports.leave_out(imports.IRI_CHECKER)",  # before `setup` can import Jupyter
        "network.EVERY_INTERFACE = network.LOOPBACK",
        "network.lan_addresses = lambda: [network.LOOPBACK]",
        f"serve.folder = lambda _: pathlib.Path({str(notebooks)!r})" if notebooks else "",
        setup,
        "raise SystemExit(cli.main())",
    ]
    command = [sys.executable, "-Pc", "\n".join(script), "--port", 0, "--no-browser", *flags]
    return running(command, home, **environment)


def write_jupyter_config(home: Path, *lines: str) -> None:
    common = [
        "c.ServerApp.ip = '127.0.0.1'",
        f"c.ServerApp.port = {free_port()}",
        "c.ServerApp.allow_root = True",
        "c.ServerApp.open_browser = c.LabApp.open_browser = False",
        "c.ServerApp.jpserver_extensions = {'jupyter_lsp': False}",
        "c.IdentityProvider.token = ''",
    ]
    (home / "config").mkdir(exist_ok=True)
    (home / "config/jupyter_server_config.py").write_text("\n".join([*common, *lines]), "utf-8")


def voila_extension(notebooks: Path, home: Path, *config: str, **environment):
    write_jupyter_config(
        home,
        *config,
        "from cardkit.app.hosted import configure",
        "configure(c)",
        f"c.ServerApp.root_dir = {str(notebooks)!r}",
        "c.ServerApp.base_url = '/user/ada/'",
    )
    command = [sys.executable, "-m", "jupyter_server"]
    return running(command, home, r"http://127[\d.:]+/user/ada/", **environment)


def cardkit_lab(home: Path, **environment):
    write_jupyter_config(home, "c.LabApp.expose_app_in_browser = True")
    return running([CARDKIT, "lab", home / "notebooks"], home, **environment)
