"""The grid of pupils by steps, and who seems stuck."""

from collections import Counter
from typing import NamedTuple

from ...authoring.register import titles
from ...classroom import watching
from ...classroom.pupils import Pupil
from ...classroom.watching import Trouble, Whereabouts
from ...teaching import own
from ...teaching.course import FINISH, Course, Lesson, course, game_of
from ...text import N_, Counted, Sense, cache_by_language, how_many, tr
from ..toolkit.markup import Child, Html, button, tag
from .one_pupil import OnePupil

_title = cache_by_language(own.title_of)
_MARKS = {
    "done": ("✓", N_("done")),
    "helped": ("✓", N_("done, after a hint or a miss")),
    "tried": ("•", N_("tried")),
    "stuck": ("!", N_("seems stuck")),
    "now": ("", N_("here now")),
}
_CLASS_PAGES = {"vote": N_("Vote"), "tournament": N_("Tournament")}


class Place(NamedTuple):
    """Where a pupil is, or was last."""

    where: Whereabouts
    screen: str
    trouble: Trouble | None


class Roll(OnePupil):
    def draw(self) -> Child:
        desk = self._desk
        self._places = {
            id: self._place(desk.pupils[id], where)
            for id, where in watching.whereabouts(desk.db, desk.now.id).items()
            if id in desk.pupils
        }
        if pupil := self.chosen:
            place = self._places.get(pupil.id)
            why = place and place.trouble and _why(place.trouble)
            return self.draw_one(pupil, self._doing(place), why or "", place and place.screen)
        if not desk.pupils:
            words = tr("Nobody has joined yet. Show the join code. Pupils then give a first name.")
            return tag("p.ck-box", words)
        return self._stuck(), self._grid()

    def _place(self, pupil: Pupil, where: Whereabouts) -> Place:
        desk = self._desk
        screen = watching.screen_name(desk.db, pupil.id, where, desk.lessons.values())
        is_a_step = screen not in ("", FINISH) and not desk.now.paused
        return Place(where, screen, watching.trouble(pupil, where, screen) if is_a_step else None)

    def _doing(self, place: Place | None) -> str:
        if not (place and place.where.is_present):
            return tr("Away")
        lesson = self._desk.lessons.get(place.where.notebook)
        if lesson is None:
            if (name := place.where.notebook) in _CLASS_PAGES:
                return tr(_CLASS_PAGES[name])
            return name.replace("-", " ").capitalize()
        if place.screen in lesson.steps and len(lesson.steps) > 1:
            number = lesson.steps.index(place.screen) + 1
            return tr("{lesson}, step {number}", lesson=lesson.title, number=number)
        return lesson.title

    def _stuck(self) -> Html:
        """Of one height, so that the grid does not jump under the teacher's finger."""
        stuck = [
            button([tag("b", self._desk.name(id)), tag("small", _why(place.trouble))], "pupil", id)
            for id, place in self._places.items()
            if place.trouble
        ]
        label = tag("h2", tr("Stuck? {count}" if stuck else "Nobody seems stuck", count=len(stuck)))
        return tag("section.ck-needs-help", label, tag("div", stuck), data_key="stuck")

    # The grid

    def _scopes(self) -> dict[str, tuple[str, list[Lesson]]]:
        desk = self._desk
        work = [desk.lessons[each] for each in desk.now.work if each in desk.lessons]
        scopes = {"work": (tr("The work that you set"), work)}
        scopes |= {game: (title, list(course(game).lessons)) for game, title in titles().items()}
        scopes["own"] = tr("Your own material"), desk.own
        return {
            key: (title, with_steps)
            for key, (title, lessons) in scopes.items()
            if (with_steps := [lesson for lesson in lessons if lesson.steps])
        }

    def _grid(self) -> Child:
        scopes = self._scopes()
        options = {"": tr("Follow the class")} | {key: title for key, (title, _) in scopes.items()}
        chosen = self._desk.form.select("scope", tr("Steps"), options)
        pages = Counter(p.where.notebook for p in self._places.values())
        busiest = max(scopes, key=lambda key: sum(pages[each.notebook] for each in scopes[key][1]))
        lessons = [each for each in scopes[chosen.value or busiest][1] if self._matters(each)]
        numbers = (
            tag("th" + ".ck-first" * (n == 1), n, title=_title(step) or each.title, scope="col")
            for each in lessons
            for n, step in enumerate(each.steps, start=1)
        )
        sides = [tag("th", label, rowspan=2, scope="col") for label in (tr("Pupil"), tr("Now"))]
        head = tag("thead", tag("tr", sides, map(_heading, lessons)), tag("tr", numbers))
        rows = tag("tbody", (self._row(pupil, lessons) for pupil in self._desk.in_order()))
        key = (
            tag("li", tag(f"i.ck-is-{kind}", mark), tr(words))
            for kind, (mark, words) in _MARKS.items()
        )
        kind, table = "div.ck-roll" + ".ck-few" * (len(lessons) < 5), tag("table", head, rows)
        roll = tag(kind, table, tabindex=0, role="group", aria_label=tr("Steps"))
        return [roll, tag("div.ck-roll-foot", tag("ul", key), chosen.html)]

    def _matters(self, lesson: Lesson) -> bool:
        """Puzzles take room only once somebody tries one."""
        desk = self._desk
        tried = (step for pupil in desk.pupils.values() for step in pupil.result.progress)
        here = (place.screen for place in self._places.values())
        is_set = lesson.core or lesson.notebook in desk.now.work
        return bool(is_set or set(lesson.steps) & {*tried, *here})

    def _row(self, pupil: Pupil, lessons: list[Lesson]) -> Html:
        place = self._places.get(pupil.id)
        here = place if place and place.where.is_present else None
        name = button(self._desk.name(pupil.id), "pupil", pupil.id, "quiet")
        cells = (
            _cell(pupil, step, here, is_first=step == lesson.steps[0])
            for lesson in lessons
            for step in lesson.steps
        )
        doing = tag("td", tag("span", self._doing(place)))
        kind = "tr" if here else "tr.ck-away"
        return tag(kind, tag("th", name, scope="row"), doing, cells, data_key=f"pupil {pupil.id}")


def _heading(lesson: Lesson) -> Html:
    name = tag("span", _short(lesson))
    return tag("th", name, colspan=len(lesson.steps), title=lesson.title, scope="colgroup")


def _short(lesson: Lesson) -> str:
    if lesson.steps == (Course(lesson.game).check,):
        return tr(Sense("Check", "the questions that end a course"))
    return tr("Game") if lesson.steps == (Course(lesson.game).whole_game,) else lesson.title


def _cell(pupil: Pupil, step: str, here: Place | None, is_first: bool) -> Html:
    record, refusals = pupil.result.progress.get(step), pupil.refusals[step]
    is_now = here is not None and here.screen == step
    if record and record.done:
        kind = "helped" if record.hints or record.fails or refusals else "done"
    elif here and is_now and here.trouble:
        kind = "stuck"
    else:
        kind = "tried" if record or refusals else ""
    mark, words = _MARKS.get(kind, ("", None))
    if record and not own.is_own(step) and step == Course(game_of(step)).check:
        mark = tr("Passed" if record.done else "Not passed yet")
    classes = f".ck-is-{kind}" * bool(kind) + ".ck-is-now" * is_now
    return tag("td" + ".ck-first" * is_first, tag(f"i{classes}", mark, title=words and tr(words)))


def _why(trouble: Trouble) -> str:
    parts = [
        tr("{count} missed", count=trouble.misses),
        how_many(trouble.refusals, "refused move"),
        tr("no tap for {minutes}", minutes=Counted(trouble.minutes_idle, "minute")),
    ]
    return ", ".join(part for part, count in zip(parts, trouble, strict=True) if count)
