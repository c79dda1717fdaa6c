"""Pages that meet in one class file, as their browsers would work them."""

import re

from tests.classroom.seating import secret
from tests.ui.pressing import APP, hello, press, type_in


def opened(kind, name, address="page.ipynb", **page):
    url = f"http://laptop/voila/render/{address}"
    hello(panel := kind(), url=url, host=APP, device=secret(name), **page)
    return panel


def look(*panels):
    """What their kernels do a few times a second."""
    for panel in panels:
        panel._receive(panel, {"do": "pulse"}, [])
        panel._look()


def enter(panel, do, field, typed):
    type_in(panel, {field: typed})
    press(panel, do, typed)


def on_offer(panel):
    """The names of the presses that are drawn, and not disabled."""
    buttons = re.findall("<button[^>]*data-do[^>]*>", panel._frame["html"])
    return {re.search('data-do="(.*?)"', each)[1] for each in buttons if " disabled" not in each}
