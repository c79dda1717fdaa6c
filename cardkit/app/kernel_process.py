"""What runs inside a page's kernel process: IPython, without what a page never uses."""

import contextlib
import importlib
import multiprocessing
import os
import sys
import threading

from cardkit.app.imports import DEBUGGER, leave_out

CLASS_CPU_SECONDS = 600
CLASS_MEMORY_BYTES = 1 << 30
OPTIONS = [
    "--HistoryManager.enabled=False",
    "--IPKernelApp.log_level=ERROR",
    "--IPKernelApp.capture_fd_output=False",  # what a kernel logs is for the terminal alone
]


def main(arguments: list[str]) -> None:
    if os.environ.get("CARDKIT_CLASS"):
        take_a_fair_share()
    leave_out(DEBUGGER)
    from ipykernel.kernelapp import IPKernelApp

    kernel = IPKernelApp.instance()
    kernel.initialize([*arguments, *OPTIONS])
    # Importing ipywidgets does this too, unless that happened before there was a kernel.
    importlib.import_module("ipywidgets").register_comm_target()
    sys.path.append("")  # a notebook may import a file beside it, but that hides no library
    kernel.start()


def take_a_fair_share() -> None:
    """Give way to the server, and stop at a limit rather than take the whole laptop."""
    if sys.platform == "win32":
        return
    import resource

    os.nice(5)
    limits = {resource.RLIMIT_CPU: CLASS_CPU_SECONDS, resource.RLIMIT_DATA: CLASS_MEMORY_BYTES}
    for kind, limit in limits.items():
        with contextlib.suppress(ValueError, OSError):  # lower already, or not on this system
            resource.setrlimit(kind, (limit, limit))


def forked_main(arguments: list[str], environment: dict[str, str], directory: str) -> None:
    """Do for a forked process what starting a new one would have done."""
    os.setpgid(0, 0)  # Ctrl-C is for the server, which then ends its kernels in good order
    os.environ.update(environment)
    os.chdir(directory)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    # A kernel that knows of no parent prints advice meant for someone who started it by hand.
    main([*arguments, f"--IPKernelApp.parent_handle={os.getppid()}"])


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


if __name__ == "__main__":
    main(sys.argv[1:])
