"""The what-if lab's widgets. docs/what-if.md describes them."""

from typing import TYPE_CHECKING

from ...lazy import on_first_use

if TYPE_CHECKING:
    from .editor import Editor
    from .experiment import Experiment
    from .frequency import Frequency
    from .replay import Replay

__all__ = ["Editor", "Experiment", "Frequency", "Replay"]
__getattr__ = on_first_use("cardkit.lab", {name: f"ui.lab.{name.lower()}" for name in __all__})


def __dir__() -> list[str]:
    return __all__
