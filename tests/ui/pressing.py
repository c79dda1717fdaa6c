"""Working a panel with the messages that a browser would send."""

import html
import json
import re

APP = {"keepsWork": True, "linksPages": True, "prints": True, "reconnects": True}  # as a host


def press(panel, do, arg=""):
    panel._receive(panel, {"do": do, "arg": str(arg), "stamp": panel._frame["stamp"]}, [])


def type_in(panel, fields):
    """True ticks a box, and False clears it."""
    words = {True: "on", False: ""}
    typed = {k: words[v] if isinstance(v, bool) else str(v) for k, v in fields.items()}
    panel._receive(panel, {"do": "type", "typed": typed}, [])


def reopened(panel, fresh, **page):
    """`fresh`, after it has been handed all that a browser kept of `panel`."""
    type_in(fresh, panel._form.typed)
    hello(fresh, kept=panel._keep(), **page)
    return fresh


def hello(panel, **page):
    panel._receive(panel, {"do": "hello", "page": page}, [])


def tick_until_still(panel):
    while panel._frame["tick"] is not None:
        panel._receive(panel, {"do": "tick", "frame": panel._frame["number"]}, [])


def without_word_buttons(html):
    tappable = '<span class="ck-unbroken">(.*?)<button.*?>(.*?)</button>(.*?)</span>'
    return re.sub(tappable, r"\1\2\3", html)


def text(panel):
    plain = without_word_buttons(panel._frame["html"])
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", plain)).split())


def sent(panel):
    """Everything that the browser is given, apart from the script and the style sheet."""
    state = {key: value for key, value in panel.get_state().items() if key not in ("_esm", "_css")}
    return json.dumps(state, ensure_ascii=False).replace('\\"', '"')
