"""The what-if lab's widgets. docs/what-if.md describes them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .editor import Editor
    from .experiment import Experiment
    from .frequency import Frequency
    from .replay import Replay

__all__ = ["Editor", "Experiment", "Frequency", "Replay"]


def __getattr__(name: str) -> Any:
    """Each widget has a module of its name, imported only by the pages that use it."""
    if name not in __all__:
        raise AttributeError(f"module 'cardkit.lab' has no attribute {name!r}")
    return getattr(import_module(f".{name.lower()}", __name__), name)


def __dir__() -> list[str]:
    return __all__
