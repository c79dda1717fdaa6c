"""The few names that the widget libraries import from others, which are big or slow to load."""

import sys
import typing
from types import ModuleType, SimpleNamespace

from .outputs import bundle, clear_output, display


def install() -> None:
    def nothing(*args: object, **options: object) -> None:
        """With no shell, ipywidgets does without one."""

    shell = SimpleNamespace(display_formatter=SimpleNamespace(format=bundle))
    modules: dict[str, dict[str, object]] = {
        "IPython": {"get_ipython": nothing},
        "IPython.core": {},
        "IPython.core.interactiveshell": {
            "InteractiveShell": SimpleNamespace(instance=lambda: shell)
        },
        "IPython.display": {"display": display, "clear_output": clear_output},
        "psygnal": {"Signal": nothing},  # for watching a widget's files
        "typing_extensions": {"Protocol": typing.Protocol, "TypedDict": typing.TypedDict},
        "anywidget._version": {"__version__": "", "_ANYWIDGET_SEMVER_VERSION": "*"},
    }
    for name, contents in modules.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(contents, __path__=[])
