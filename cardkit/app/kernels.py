"""How kernels start.

Every page has a kernel, and nearly all the cost of one is importing IPython. So on Linux one
process does the importing and each kernel is a fork of it. Elsewhere forking is not safe.
"""

import multiprocessing
import sys
from multiprocessing.process import BaseProcess
from typing import Any

from jupyter_client.connect import KernelConnectionInfo, port_names
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from cardkit.app import kernel_process, ports

CAN_FORK = sys.platform == "linux"
# Other programs can take a TCP port, but Windows has nothing else.
TRANSPORT = "tcp" if sys.platform == "win32" else "ipc"
LAUNCHER = [sys.executable, "-m", kernel_process.__name__]
LONGEST_VARIABLE = 32_000  # Windows starts no process with a much longer one


class ThisPython(KernelSpecManager):
    """Offers only the running interpreter: the one Python that is sure to have cardkit."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def warm_up() -> None:
    """Begin the importing now, so that the first visitor need not wait for it."""
    if CAN_FORK:
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(["cardkit.app.preload"])
        forkserver.ensure_running()


class PageKernel(ServerKernelManager):
    """Manages the kernel of one page."""

    # Jupyter Server looks for this here, and not where it lets it be configured.
    traceback_replacement_message = "Something went wrong. Reload the page to try again."

    @property
    def kernel_spec(self) -> KernelSpec:
        return KernelSpec(argv=[*LAUNCHER, "-f", "{connection_file}"], language="python")

    async def _async_pre_start_kernel(self, **options: Any) -> tuple[list[str], dict[str, Any]]:
        options["env"] = {
            # Some names are Voila's enums, and to receive one a fork would import all of Voila.
            str(name): value
            for name, value in options["env"].items()
            if len(value) <= LONGEST_VARIABLE  # Voila puts the page's address in two of them
        }
        if self.transport == "tcp":
            self.cache_ports = False  # or Jupyter would choose them again
            for name in port_names:
                setattr(self, name, ports.for_a_kernel())
        if CAN_FORK:
            self.provisioner = Forker(
                kernel_id=options["kernel_id"], kernel_spec=self.kernel_spec, parent=self
            )
        return await super()._async_pre_start_kernel(**options)


class Forker(LocalProvisioner):
    """Launches a kernel by forking."""

    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        process = multiprocessing.get_context("forkserver").Process(
            target=kernel_process.forked_main,
            args=(cmd[len(LAUNCHER) :], options["env"], options["cwd"]),
        )
        process.start()
        self.process = _AsPopen(process)  # type: ignore[assignment]
        return self.connection_info


class _AsPopen:
    """The part of `subprocess.Popen` that Jupyter uses to watch and end a kernel."""

    stdin = stdout = stderr = None

    def __init__(self, process: BaseProcess) -> None:
        self._process = process

    def poll(self) -> int | None:
        return self._process.exitcode

    wait = poll  # Jupyter only waits once polling has said that the process is over

    def send_signal(self, number: int) -> None:
        self._process.kill()  # a page's kernel is only ever signalled to end it
