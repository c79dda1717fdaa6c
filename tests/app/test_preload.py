import importlib
import pkgutil
import random

import ipywidgets

import cardkit


def test_importing_makes_nothing_that_forked_kernels_must_not_share():
    """A widget made before the fork has no kernel, and a generator would deal everyone alike."""
    names = [each.name for each in pkgutil.walk_packages(cardkit.__path__, "cardkit.")]
    modules = [importlib.import_module(name) for name in names if ".app" not in name]
    assert "cardkit.ui.table.table" in names
    shared = [
        f"{module.__name__}.{name}"
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, ipywidgets.Widget | random.Random)
    ]
    assert shared == []
