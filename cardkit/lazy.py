"""Importing a public name on first use, so that a page pays only for what it shows."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def on_first_use(public: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """A `__getattr__` for the module `public`. By name, `homes` has its module within cardkit."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {public!r} has no attribute {name!r}")
        home = import_module(f"cardkit.{homes[name]}")
        return getattr(home, name, home)  # or else the name is the module's own

    return find
