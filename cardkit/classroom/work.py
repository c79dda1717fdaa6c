"""The pages that a teacher can set as work, or send the class to."""

from ..games import kit_for
from ..teaching.course import Lesson, courses

_OTHERS = {
    "practice": "Practice",
    "play": "Play a game",
    "friends": "Play with friends",
    "hand-in": "The class experiment",
    "invent": "Invent a rule",
    "what-if": "What if?",
    "what-if-luck": "Watch a frequency settle",
    "what-if-red-jack": "How much does the red Jack matter?",
    "rules": "The rules",
    "index": "The home page",
}


def on_offer(own: list[Lesson]) -> dict[str, Lesson]:
    """By notebook, each under a title that needs no course round it."""
    ours = [
        lesson._replace(title=f"{kit_for(whole.game).book.title}: {lesson.title}")
        for whole in courses()
        for lesson in whole.lessons
    ]
    others = [Lesson(notebook, title, (), ()) for notebook, title in _OTHERS.items()]
    return {lesson.notebook: lesson for lesson in [*own, *ours, *others]}
