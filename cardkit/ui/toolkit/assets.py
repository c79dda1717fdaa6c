"""The script and the styles of every panel, and how they reach a page.

A widget carries its own copy, so that it works in any host. The app's pages have one copy for all.
"""

from .host import app_address
from .markup import static

STYLES = static(
    "panel.css",
    "cards.css",
    "felt.css",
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
_SCRIPT = static(
    "host.js",
    "keep.js",
    "morph.js",
    "motion.js",
    "presses.js",
    "typing.js",
    "banner.js",
    "panel.js",
)


def page_script(for_a_pupil: bool) -> str:
    script = f"{_SCRIPT}\n{static('class.js')}" if for_a_pupil else _SCRIPT
    return f'(() => {{ "use strict";\n{script}\nwindow.cardkit = {{ render, picture }}; }})();'


def for_a_widget() -> tuple[str, str]:
    """What anywidget is to load: a module and a style sheet."""
    if app_address():
        return "export default { render: cardkit.render };", ""
    return f"{_SCRIPT}\nexport default {{ render }};", STYLES
