"""The script and the styles of every panel, and how they reach a page.

A widget carries its own copy, so that it works in any host. The app's pages have one copy for all.
"""

import json

from ...text import IN_A_SCRIPT, Language, current, key_of
from .host import app_address
from .markup import static

_STYLES = (
    "panel.css",
    "cards.css",
    "felt.css",
    "tricks.css",
    "table.css",
    "forms.css",
    "teacher.css",
    "screen.css",
    "lesson.css",
    "quiz.css",
    "coach.css",
    "lab.css",
    "invent.css",
    "friends.css",
    "class.css",
)
_SCRIPTS = (
    "host.js",
    "people.js",
    "keep.js",
    "morph.js",
    "motion.js",
    "presses.js",
    "typing.js",
    "banner.js",
    "panel.js",
)


def styles() -> str:
    return static(*_STYLES)


def script() -> str:
    return static(*_SCRIPTS)


def script_words(language: Language) -> dict[str, str]:
    prefix = key_of("", IN_A_SCRIPT)
    return {k.removeprefix(prefix): v for k, v in language.texts.items() if k.startswith(prefix)}


def words_for_scripts(language: Language) -> str:
    """It gives `tr` to the scripts that follow it."""
    words = json.dumps(script_words(language)).replace("<", "\\u003c")
    return f"{static('words.js')}scriptWords = {words};"


def page_script(for_a_pupil: bool) -> str:
    whole = f"{script()}\n{static('class.js')}" if for_a_pupil else script()
    offered = "window.cardkit = { render, picture, coverTheEcho };"
    return f'(() => {{ "use strict";\n{whole}\n{offered} }})();'


def for_a_widget() -> tuple[str, str]:
    """What anywidget is to load: a module and a style sheet."""
    if app_address():
        return "export default { render: cardkit.render };", ""
    return f"{words_for_scripts(current())}\n{script()}\nexport default {{ render }};", styles()
