"""The pages that a teacher can set as work, or send the class to."""

from ..authoring.register import titles
from ..teaching.course import Lesson, courses
from ..text import N_, tr

_OTHERS = {
    "practice": N_("Practice"),
    "play": N_("Play a game"),
    "friends": N_("Play with friends"),
    "hand-in": N_("The class experiment"),
    "invent": N_("Invent a rule"),
    "what-if": N_("What if?"),
    "what-if-luck": N_("Watch a frequency settle"),
    "what-if-red-jack": N_("How much does the red Jack matter?"),
    "rules": N_("The rules"),
    "index": N_("The home page"),
}


def on_offer(own: list[Lesson]) -> dict[str, Lesson]:
    """By notebook, each under a title that needs no course round it."""
    games = titles()
    ours = [
        lesson._replace(title=f"{games[whole.game]}: {lesson.title}")
        for whole in courses()
        for lesson in whole.lessons
    ]
    others = [Lesson(notebook, tr(title), (), ()) for notebook, title in _OTHERS.items()]
    return {lesson.notebook: lesson for lesson in [*own, *ours, *others]}
