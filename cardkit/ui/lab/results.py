"""The panel of an experiment: its prediction, its run, and what the run found."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ...analysis.arguments import whole
from ...analysis.comparison import (
    ABOUT_THE_SAME,
    Comparison,
    ComparisonJob,
    Key,
    measures,
    with_interval,
)
from ...analysis.simulation import Plan, Simulation
from ...engine.cards import how_many
from ..markup import Child, Html, button, choices, grid, join, tag
from ..rulebook import house_rules_in_force
from .parts import Runner

if TYPE_CHECKING:
    from .experiment import Experiment

LETTERS = "ABCD"


class Results(Runner):
    _root_class = "cardkit-experiment"
    _job: ComparisonJob | None

    def __init__(
        self, owner: "Experiment", plans: Mapping[str, Plan], measure: str, focus: Key
    ) -> None:
        super().__init__()
        self._owner, self._asked, self._focus = owner, measure, focus
        self._set(plans)
        self._show()

    def _set(self, plans: Mapping[str, Plan]) -> None:
        self._plans, self._first = plans, next(iter(plans.values()))
        self._measures = measures(self._first.kit)
        self._job, self._running, self._guess = None, False, ""
        self._measure, self._browsing = self._asked, next(iter(plans))
        self._charts: dict[tuple[str, int], Html] = {}
        self._stamp += 1

    def __repr__(self) -> str:
        settings = [f"  {label}: {_describe(plan)}" for label, plan in self._plans.items()]
        last = self._finding() or self._comparison(self._asked).question
        return "\n".join(
            [f"{self._first.kit.book.title} experiment: {self._size}", *settings, last]
        ).strip()

    @property
    def _size(self) -> str:
        each = " each" if len(self._plans) > 1 else ""
        return f"{len(self._first.seeds):,} games{each}"

    @property
    def _played(self) -> int:
        return self._job.played if self._job else 0

    def _found(self) -> dict[str, Simulation]:
        return (self._job or ComparisonJob(self._plans)).result

    def _comparison(self, measure: str) -> Comparison:
        focus = self._focus if measure == self._asked or isinstance(self._focus, int) else 0
        return Comparison(self._found(), self._measures[measure], focus)

    def _guesses(self) -> list[str]:
        return [*self._comparison(self._asked).rivals, ABOUT_THE_SAME]

    def _finding(self) -> str:
        return self._comparison(self._measure).meaning if self._played else ""

    # Drawing

    def _draw(self) -> Html:
        if self._frames and self._owner._in_form:
            return tag("h2.ck-form-title", "Change the experiment", data_key="top")
        settings = (
            tag("li", _letter(number), tag("p", tag("b", label), " ", _describe(plan)))
            for number, (label, plan) in enumerate(self._plans.items())
        )
        stage = (
            self._during() if self._running else self._after() if self._played else self._before()
        )
        return tag("div.ck-box.ck-lab", tag("ul.ck-settings", settings, data_key="top"), stage)

    def _before(self) -> Child:
        question = self._comparison(self._asked).question
        run = button(f"Play {self._size}", "run", kind="primary", data_focus=True)
        return [
            self._prediction(question) if question else None,
            tag("div.ck-buttons", run, button("Change the settings", "change")),
        ]

    def _during(self) -> Child:
        done = f"{self._played:,} of {self._size}"
        return self._progress(done), _figures(self._comparison(self._measure))

    def _after(self) -> Child:
        assert self._job
        comparison, count = self._comparison(self._measure), f"{self._played:,}"
        tabs = [(measure.name, key) for key, measure in self._measures.items()]
        verdict = self._guess and self._measure == self._asked and comparison.judge(self._guess)
        whole_run = self._played == len(self._first.seeds)
        return [
            tag("div.ck-tabs", choices("measure", tabs, self._measure)),
            tag(
                "div.ck-finding",
                verdict and tag("p", tag("b", f"You predicted “{self._guess}”. {verdict}")),
                tag("p", comparison.meaning),
                tabindex=-1,
                data_focus=True,
            ),
            self._chart(comparison),
            tag(
                "p.ck-aside",
                self._size if whole_run else f"Stopped after {count} of {self._size}",
                ", on the same seeds. " if len(self._plans) > 1 else ". ",
                "Whiskers and brackets are 95% intervals: where the long-run figure probably lies.",
            ),
            tag("details", tag("summary", "The figures as a table"), _figures(comparison)),
            tag("details", tag("summary", "Open a game on the table"), self._browser()),
            tag(
                "div.ck-buttons",
                None
                if self._job.done or whole_run
                else button("Carry on", "resume", kind="primary"),
                button("New deals", "again"),
                button("Download CSV", "download"),
                button("Change the settings", "change"),
            ),
        ]

    def _chart(self, comparison: Comparison) -> Html:
        from . import charts  # only now is matplotlib worth its time and memory

        key = (self._measure, self._played)
        if key not in self._charts:
            self._charts[key] = charts.compare(comparison)
        return self._charts[key]

    def _browser(self) -> Html:
        number = tag("input", name="number", value=1, inputmode="numeric", size=11)
        field = tag("label.ck-field", f"Game 1 to {self._played:,}, or a seed from the CSV", number)
        return tag(
            "div.ck-stacked",
            choices("browse", zip(self._plans, self._plans, strict=True), self._browsing),
            tag("div.ck-running", field, button("Open", "open", data_with="number")),
            tag(
                "div.ck-buttons",
                (button(f"The {w}", "extreme", w) for w in ("shortest", "longest")),
            ),
        )

    # Presses

    def _do_run(self, arg: str) -> None:
        if not self._running:
            self._charts = {}
            self._start(ComparisonJob(self._plans))

    def _do_resume(self, arg: str) -> None:
        if self._job and not self._job.done:
            self._start(self._job)

    def _do_again(self, arg: str) -> None:
        if not self._running:
            self._plans = self._owner._new_deals()
            self._do_run("")

    def _do_measure(self, measure: str) -> None:
        if measure in self._measures:
            self._measure = measure
            self._say(self._finding())

    def _do_change(self, arg: str) -> None:
        self._running = False
        self._owner._change()

    def _do_browse(self, label: str) -> None:
        if label in self._plans:
            self._browsing = label

    def _do_open(self, typed: str) -> None:
        if not self._played:
            return
        result, typed = self._found()[self._browsing], typed.replace(",", "").strip()
        seeds = result._plan.seeds[: len(result)]
        if typed.isascii() and typed.isdigit() and len(typed) < 20 and int(typed) in seeds:
            self._owner._replay(result, int(typed))
        else:
            self._owner._replay(result, seeds[whole("game", typed, range(1, len(seeds) + 1)) - 1])

    def _do_extreme(self, which: str) -> None:
        if self._played:
            lengths = [record.moves for record in self._found()[self._browsing]._records]
            self._do_open(str(1 + lengths.index((max if which == "longest" else min)(lengths))))

    def _do_download(self, arg: str) -> None:
        if self._job:
            self._download(f"{self._first.game}-experiment.csv", self._job.csv())


def _describe(plan: Plan) -> str:
    names = plan.bot_names
    who = f"{how_many(len(names), names[0] + ' bot')}."
    if len(set(names)) > 1:
        who = f"Player 1 is the {names[0]} bot, against {', '.join(names[1:])}."
    changes = [rule.when_changed for rule in house_rules_in_force(plan.kit, plan.rules)]
    return " ".join([who, *changes, *["From a set position."] * bool(plan.position)])


def _letter(number: int) -> Html:
    return tag(f"span.ck-letter.ck-series-{LETTERS[number].lower()}", LETTERS[number])


def _figures(comparison: Comparison) -> Html:
    def cell(label: str, key: Key) -> Html:
        if (estimate := comparison.estimates.get((label, key))) is None:
            return join("no such seat")
        value, _, interval = with_interval(estimate, comparison.measure.unit).partition(" ")
        return join(tag("b", value), " ", tag("small", interval))

    heads = [comparison.measure.of, *map(_letter, range(len(comparison.results)))]
    rows = (
        [name, *(cell(label, key) for label in comparison.results)]
        for key, name in comparison.keys.items()
    )
    return grid(heads, rows, comparison.measure.axis)
