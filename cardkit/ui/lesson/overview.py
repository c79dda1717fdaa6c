"""The home page: every course with its progress, and the ways to move or reset it."""

from contextlib import suppress
from typing import Any

from ...authoring.register import GAMES, MORE, featured, is_on_every_page, is_ours, titles
from ...classroom import classes, database, tournament, votes, work
from ...engine import CardkitError
from ...teaching import own
from ...teaching.course import Course, Lesson, courses, featured_courses
from ...teaching.progress import from_code, to_code
from ...text import Plural, Sense, tr
from ..toolkit.faces import row
from ..toolkit.markup import AS_WRITTEN, Child, Html, button, button_row, copy_box, join, tag
from ..toolkit.page import Page, in_class, is_the_teachers
from ..toolkit.panel import Panel
from . import carrying_on, holding, joining
from .tracker import EVERYTHING, Tracker

_YOUR_CLASS = Sense("Your class", "said to a pupil")
_STEPS_DONE = Plural("{done} of {count} step", "{done} of {count} steps")
_TO_TRY_AGAIN = Plural("{count} rule to try again", "{count} rules to try again")


class Home(Panel):
    _root_class = "cardkit-home"
    _keep_as = "home"
    _reads = (*EVERYTHING, *holding.READS, carrying_on.KEY_PREFIX, joining.KEY_PREFIX)

    def __init__(self) -> None:
        self._resetting = ""  # the question that is being asked
        self._news = ""
        super().__init__()
        self._tracker = Tracker(self._browser)
        self._own, self._courses = own.lessons(), courses()
        self._is_a_pupils = in_class() and not is_the_teachers()
        kind = joining.Joining if self._is_a_pupils else holding.Holding
        self._holding = kind(self._browser, self._form)
        self._parts = (self._holding,)
        self._show()

    def _frame_extras(self) -> dict[str, Any]:
        return {"asksWho": True}

    def _greet(self, page: Page, new_view: bool) -> None:
        super()._greet(page, new_view)
        with suppress(CardkitError):  # drawing will say what is wrong
            self._holding.catch_up()

    def __repr__(self) -> str:
        return "\n".join(
            f"{lesson.notebook + '.ipynb':22}{lesson.title}"
            for course in featured_courses()
            for lesson in course.lessons
        )

    def _draw(self) -> Html:
        try:
            top, strays = self._holder(), self._holding.strays()
            if self._holding.is_asking:
                return top
        except CardkitError as error:
            top, strays = tag("p.ck-box.ck-class.ck-aside", str(error)), None
        # A teacher's own games come first.
        known = (c for c in self._courses if c.game in GAMES and is_on_every_page(GAMES[c.game]))
        first = sorted(known, key=lambda each: is_ours(GAMES[each.game]))
        taught = tag("div.ck-courses", map(self._course, first))
        hers = self._own and self._list(tr("From your teacher"), self._own)
        ours = carrying_on.draw(self._browser.page), hers, taught, self._more()
        return join(self._tracker.notice(), top, ours, self._warning(), self._carrying(strays))

    def _holder(self) -> Html:
        inside = self._holding.draw()
        if in_class() and not self._holding.is_asking:
            inside = [inside, self._for_a_pupil() if self._is_a_pupils else self._for_the_teacher()]
        label = tr(_YOUR_CLASS) if in_class() else tr("Who are you?")
        box = tag("section.ck-box.ck-class", inside, aria_label=label, data_key="holder")
        return box if inside else Html()

    def _for_the_teacher(self) -> Child:
        return self._way_to(tr("Open your class"), "class.ipynb")

    def _for_a_pupil(self) -> Child:
        db = database.shared()
        now, lessons = classes.current(db), work.on_offer(self._own)
        playing = tournament.of_class(db, now.id)
        to_do = [lessons[each] for each in now.work if each in lessons]
        vote = votes.of_class(db, now.id)
        voting = tr("How the class voted" if vote and vote.advice else "The class is voting")
        return [
            vote and self._way_to(voting, votes.PAGE),
            playing and not playing.is_over and self._way_to(tr("The tournament"), tournament.PAGE),
            to_do and self._list(tr("Your work"), to_do),
        ]

    def _way_to(self, label: str, target: str) -> Html:
        return tag("a.ck-button.ck-primary", label, href=self._browser.host.link(target))

    def _list(self, title: str, lessons: list[Lesson]) -> Html:
        rows = (self._lesson(each, marks_extras=False) for each in lessons)
        return tag("div.ck-course.ck-set", tag("h2", title), tag("ol", rows))

    def _warning(self) -> Html | None:
        if in_class() or not (self._browser.page.forgetful and self._tracker.progress):
            return None
        words = tr(
            "This browser may forget your progress if you stay away for a week. To be safe, copy "
            "your progress code from the box below, and keep it in a note."
        )
        return tag("p.ck-notice", words)

    def _more(self) -> Html:
        """Their rules are not read until one is opened."""
        games = (
            tag(
                "details.ck-course",
                tag("summary", self._cover(each, "b", tr(MORE[each.game].about))),
                self._contents(each),
                data_key=f"more {each.game}",
            )
            for each in self._courses
            if each.game not in GAMES
        )
        return tag("section.ck-more-games", tag("h2", tr("More games")), games)

    def _course(self, course: Course) -> Html:
        book = GAMES[course.game].book
        inside = self._cover(course, "h2", book.about), self._contents(course)
        return tag("section.ck-course", inside, aria_label=book.title)

    def _cover(self, course: Course, heading: str, about: str) -> Html:
        passed = self._tracker.is_done(course.check) and tag("b.ck-passed", tr("★ Check passed"))
        words = tag(heading, titles()[course.game]), tag("p", about), passed
        return tag("div.ck-cover", row(course.emblem, "full"), tag("div", words))

    def _contents(self, course: Course) -> Child:
        title, core = titles()[course.game], course.core
        done, label = sum(map(self._tracker.is_done, core)), tr("{game} steps done", game=title)
        meter = tag("progress", value=done, max=len(core), aria_label=label)
        places = {
            tr("Play {game}", game=title): f"play.ipynb?new={course.game}",
            tr("The rules"): f"rules.ipynb#{course.game}",
            tr("Experiments"): f"{course.game}-experiments.ipynb",
        }
        further = course.game not in featured() and [self._row(*each) for each in places.items()]
        return [
            self._way_in(course, title),
            tag("p.ck-meter", meter, tr(_STEPS_DONE, done=done, count=len(core))),
            tag("ol", map(self._lesson, course.lessons), self._practice(course), further),
        ]

    def _way_in(self, course: Course, title: str) -> Html:
        """A link to the first core step that is still to do, until the check is passed."""
        label, link = tr("Play {game}", game=title), f"play.ipynb?new={course.game}"
        left = [
            lesson.page + f"#step-{number}" * (number > 1)
            for lesson in course.lessons
            for number, step in enumerate(lesson.core, start=1)
            if not self._tracker.is_done(step)
        ]
        if left and not self._tracker.is_done(course.check):
            begun = len(left) < len(course.core)
            label = tr("Carry on with {game}" if begun else "Learn {game}", game=title)
            link = left[0]
        return self._way_to(label, link)

    def _lesson(self, lesson: Lesson, marks_extras: bool = True) -> Html:
        steps = lesson.core or lesson.extras
        done = sum(map(self._tracker.is_done, steps))
        finished = bool(steps) and done == len(steps)
        extra = marks_extras and not lesson.core and tag("small", tr("extra"))
        count = tag("b.ck-done" if finished else "b", "✓ " * finished, done, "/", len(steps))
        return self._row(lesson.title, lesson.page, extra, steps and count)

    def _practice(self, course: Course) -> Html:
        missed, kit = Tracker(self._browser, course.game).owed, GAMES.get(course.game)
        owed = len(kit.book.rules.keys() & missed if kit else missed)
        due = owed > 0 and tag("b", tr(_TO_TRY_AGAIN, count=owed))
        return self._row(tr("Practice"), f"practice.ipynb?new={course.game}", due)

    def _row(self, label: str, target: str, *notes: Child) -> Html:
        return tag("li", tag("a", tag("span", label), notes, href=self._browser.host.link(target)))

    def _carrying(self, strays: Child) -> Html:
        field = self._form.text("code", tr("Paste a code"), autocapitalize="off", **AS_WRITTEN)
        load = button(tr("Add progress"), "load", data_with="code")
        return tag(
            "details.ck-box.ck-carry",
            tag("summary", tr("Move or reset your progress")),
            tag("p", tr("A code takes your progress to another browser.")),
            copy_box(tr("Your progress code"), to_code(self._tracker.progress)),
            tag("div.ck-copy", field.html, load),
            strays,
            self._holding.sharing(),
            button_row(self._reset_buttons(), data_key="reset buttons"),
            tag("p.ck-news-line", self._news, role="status"),
            open=bool(field.value or self._resetting),
            data_key="carry",
        )

    def _reset_buttons(self) -> Child:
        if not self._resetting:
            return button(tr("Reset for the next pupil"), "reset", "ask", data_focus=True)
        keep = button(tr("Keep them"), "reset", "no", "primary", data_focus=True)
        others = self._holding.others
        if self._resetting == "ask all":
            words = tr(
                "This also wipes the progress and games of: {people}.", people=", ".join(others)
            )
            return tag("p", words), keep, button(tr("Yes, wipe everybody’s"), "reset", "everybody")
        return [
            tag("p", tr("This wipes your own progress, saved games and name here.")),
            keep,
            button(tr("Wipe them"), "reset", "holder"),
            others and button(tr("Wipe everybody’s"), "reset", "ask all"),
        ]

    def _do_load(self, code: str) -> None:
        self._news = ""
        brought = from_code(code)
        for step, record in brought.items():
            self._tracker.save(step, record.merged(self._tracker.progress.get(step, record)))
        self._form.clear()
        done = sum(record.done for record in brought.values())
        self._news = tr("Added. Steps done in that code: {count}.", count=done)

    def _do_put_away(self, key: str) -> None:
        if entry := carrying_on.put_away(self._browser.page.stored.get(key, "")):
            self._browser.store(key, entry)

    def _do_reset(self, answer: str) -> None:
        self._news = ""
        if (self._resetting, answer) in [("ask", "holder"), ("ask all", "everybody")]:
            self._holding.change_holder(wipes=answer)
            self._news = tr("Wiped. This device is ready for the next pupil.")
        questions = ["ask", "ask all"] if self._holding.others else ["ask"]
        self._resetting = answer if answer in questions else ""
        self._browser.scroll_to("reset buttons")
