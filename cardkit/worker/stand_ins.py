"""The few names that the widget libraries import from IPython, which would double the download."""

import sys
from collections.abc import Callable
from types import ModuleType


def install(display: Callable[..., None]) -> None:
    def nothing(*args: object, **options: object) -> None:
        """With no shell, ipywidgets does without one."""

    modules: dict[str, dict[str, object]] = {
        "IPython": {"get_ipython": nothing},
        "IPython.core": {},
        "IPython.core.interactiveshell": {"InteractiveShell": object},
        "IPython.display": {"display": display, "clear_output": nothing},
    }
    for name, contents in modules.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(contents, __path__=[])
