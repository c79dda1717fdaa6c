"""Imported once by the process that kernels are forked from, so that they share its memory."""

import contextlib
import gc
import importlib
import pkgutil

from cardkit import ui
from cardkit.app.imports import DEBUGGER, leave_out
from cardkit.languages import choosing

JUPYTER = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
]

leave_out(DEBUGGER)
ours = [each.name for each in pkgutil.walk_packages(ui.__path__, "cardkit.ui.")]
for name in [*JUPYTER, *ours]:
    with contextlib.suppress(Exception):  # the notebook that needs it will report what is wrong
        importlib.import_module(name)
choosing.available()
gc.freeze()  # a collection would write to every object, and a written page is no longer shared
