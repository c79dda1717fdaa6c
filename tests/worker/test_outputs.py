"""Where a site's Python shows things. It runs here too, with no Pyodide."""

import re
import sys

import ipywidgets
import pytest
from ipywidgets.widgets import interaction, widget_output
from nbformat.v4 import new_output

from cardkit.app.site import pages
from cardkit.worker import outputs
from cardkit.worker.outputs import MOST_OUTPUTS, MOST_PRINTED, Cell, display, shown_in

MORE = "\n… and more, which is left out."


@pytest.fixture(autouse=True)
def as_on_a_site(monkeypatch):
    for name in "__enter__", "__exit__":
        monkeypatch.setattr(ipywidgets.Output, name, None)
    for module in interaction, widget_output:
        monkeypatch.setattr(module, "clear_output", outputs.clear_output)
    monkeypatch.setattr(interaction, "display", display)
    outputs.let_capture(ipywidgets.Output)


def shown(place):
    return [each.get("text") or each["data"]["text/plain"] for each in place.outputs]


def test_moving_a_slider_replaces_what_its_function_showed():
    def halve(x):
        print("x is", x)
        return 10 // x

    with shown_in(cell := Cell()):
        slider, out = ipywidgets.interactive(halve, {"auto_display": True}, x=(0, 10)).children
        assert shown(out) == ["x is 5\n", "2"]
        slider.value = 0
        assert shown(out)[0] == "x is 0\n" and shown(out)[1].startswith("ZeroDivisionError")
        slider.value = 1
        assert shown(out) == ["x is 1\n", "10"]
    assert shown(cell) == []


def test_each_place_keeps_its_own_output_and_both_streams_show():
    outer, inner = ipywidgets.Output(), ipywidgets.Output()
    with shown_in(cell := Cell()):
        with outer:
            print("gone")
            outer.clear_output()
            with inner:
                print("inner")
            outer.append_stdout("a")
            print("b")
        print("out")
        print("err", file=sys.stderr)
    assert (shown(outer), shown(inner), shown(cell)) == (["ab\n"], ["inner\n"], ["out\n", "err\n"])
    assert [each["name"] for each in cell.outputs] == ["stdout", "stderr"]


def test_what_passes_a_limit_is_said_to_be_left_out():
    with shown_in(printed := Cell()):
        for _ in range(3):
            print("x" * (MOST_PRINTED - 1), end="")
    assert shown(printed) == ["x" * MOST_PRINTED + MORE]
    with shown_in(displayed := Cell()):
        display(*range(MOST_OUTPUTS + 5))
    assert shown(displayed) == [*map(str, range(MOST_OUTPUTS)), MORE]


def test_what_a_cell_prints_is_one_box_however_the_kernel_cuts_it_up():
    pieces = [new_output("stream", text=text) for text in ("a", "\n", "  <b>\n", "c")]
    pieces.insert(3, new_output("execute_result", {"text/plain": "1"}))
    html = pages.render("outputs.html.j2", cell={"outputs": pieces})
    assert re.findall(r"(?s)<pre.*?>(.*?)</pre>", html) == ["a\n  &lt;b&gt;\n", "1", "c"]
