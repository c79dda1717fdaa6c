"""The top of a lesson: which steps are done, and the ways from one to another.

In the app the page shows only the elements whose `data-at` is the screen that the reader is on.
"""

from ...authoring.register import kit_for
from ...teaching import course
from ...teaching.course import FINISH, Lesson
from ...teaching.progress import HINT_STAGES
from ...text import N_, tr
from ..toolkit.markup import Child, Html, join, tag
from ..toolkit.panel import Panel
from .tracker import EVERYTHING, Tracker

_SAID = {"done": N_("{step}, done"), "owed": N_("{step}, to repeat")}


class Trail(Panel):
    _root_class = "cardkit-trail"
    _reads = EVERYTHING

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        super().__init__()
        self._tracker = Tracker(self._browser, lesson.game)
        self._show()

    def __repr__(self) -> str:
        return f"{len(self._lesson.steps)} steps. To play them, choose Run All Cells."

    def _draw(self) -> Html:
        steps = list(enumerate(self._lesson.steps, 1))
        stops = tag("nav.ck-trail", (self._stop(*each) for each in steps), aria_label=tr("Steps"))
        ways = self._bar(stops) if self._browser.host.links_pages else stops
        return join(ways, self._tracker.notice())

    def _state(self, step: str) -> str:
        record = self._tracker.record(step)
        struggled = record.fails or record.hints == HINT_STAGES
        if struggled and set(course.rules_of(step)) & set(self._tracker.owed):
            return "owed"
        return "done" if record.done else "new"

    def _stop(self, number: int, step: str) -> Html:
        extra, state = step in self._lesson.extras, self._state(step)
        name = tr("Step {number}, extra" if extra else "Step {number}", number=number)
        return tag(
            f"a.ck-step-{state}" + ".ck-extra" * extra + ".ck-reached" * (state == "done"),
            tag("span", number),
            href=f"#step-{number}" if self._browser.host.links_pages else None,
            aria_label=tr(_SAID[state], step=name) if state in _SAID else name,
            role=None if self._browser.host.links_pages else "img",
        )

    def _bar(self, stops: Html) -> Html:
        """On a page that shows every step at once, the style sheet leaves only the stops."""
        lesson, link = self._lesson, self._browser.host.link
        whole = course.course(lesson.game)
        place, game = whole.lessons.index(lesson), kit_for(whole.game).book.title
        screens = [*(f"#step-{n}" for n in range(1, len(lesson.steps) + 1)), FINISH]
        pages = ["index.ipynb", *(each.page for each in whole.lessons), "index.ipynb"]
        route = [link(pages[place]), *screens, link(pages[place + 2])]
        titles = [*(f"{n}. {self._title(s)}" for n, s in enumerate(lesson.steps, 1)), tr("Finish")]
        dots = (
            tag(
                f"i.ck-step-{self._state(step)}" + ".ck-extra" * (step not in lesson.core),
                data_dot=screen[1:],
            )
            for step, screen in zip(lesson.steps, screens, strict=False)
        )
        named = zip(titles, screens, strict=True)
        names = (tag("b", title, data_at=_with_its_why(screen)) for title, screen in named)
        where = tag("summary", names, tag("span.ck-dots", dots, aria_hidden="true"))
        read = tag("a.ck-button", tr("Read the lesson"), href=link(f"{lesson.page}?read"))
        menu = tag("div.ck-menu", tag("p", f"{game}: {lesson.title}"), stops, read)
        return tag(
            "div.ck-lesson-bar",
            tag("a.ck-to-home", href=link("index.ipynb"), aria_label=tr("Home")),
            _arrows(tr("Back"), [each[1:] for each in screens], route),
            _arrows(tr("Back"), [f"why-{each[1:]}" for each in screens], screens),
            tag("details", where, menu, data_key="steps"),
            _arrows(tr("Next"), list(map(_with_its_why, screens)), route[2:]),
            tag("a.ck-to-languages", href="#", data_languages=True, aria_label=tr("Language")),
            tag("div.ck-all-steps", stops),
        )

    def _title(self, step: str) -> str:
        title = course.title_of(step) or self._lesson.title
        is_extra = self._lesson.core and step in self._lesson.extras
        return tr("Extra: {title}", title=title) if is_extra else title


def _with_its_why(screen: str) -> str:
    return f"{screen[1:]} why-{screen[1:]}"


def _arrows(label: str, screens: list[str], targets: list[str]) -> Child:
    return [
        tag("a.ck-arrow", label, href=target, data_at=screen)
        for screen, target in zip(screens, targets, strict=False)
    ]
