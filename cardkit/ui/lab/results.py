"""The panel of an experiment: its prediction, its run, and what the run found."""

import zlib
from contextlib import suppress
from dataclasses import replace

from ...analysis.comparison import Comparison, ComparisonJob, Run, game_title, shown_setting
from ...analysis.measures import Measure, in_a_sentence
from ...authoring.game import face, history_of
from ...authoring.register import featured
from ...engine import CardkitError, at
from ...formats.reading import whole
from ...formats.saved import SavedRecord
from ...formats.scenario import SEEDS
from ...play import Bots
from ...text import N_, Message, Plural, Sense, how_many, tr
from ..toolkit.forms import WithForm
from ..toolkit.markup import Child, Html, button, button_row, choices, tag
from ..toolkit.page import Page
from ..toolkit.shelf import Shelf
from . import charts, runs
from .design import Design, DesignForm
from .figures import describe, figures, letter
from .parts import Runner
from .replay import Replay

SAVED = SavedRecord(3, "design played running measure table")
EVENTS_OF = 100  # games of each setting, whose events make a download of a size to open


class Results(WithForm, Runner):
    _root_class = "cardkit-experiment"
    _form_title = N_("Change the experiment")
    _job: ComparisonJob | None

    def __init__(self, shelf: Shelf, design: Design, name: str) -> None:
        super().__init__()
        self._shelf, self._given = shelf, design
        self._set(design)
        # A notebook that has been given other settings has nothing to take up.
        self._keep_as = f"{name}-{zlib.crc32(repr(design.to_data(design.bots)).encode()):x}"
        self._show()

    def _set(self, design: Design) -> None:
        self._design, self._plans = design, design.plans
        self._first = next(iter(self._plans.values()))
        self._job, self._running = None, False
        self._spelt: tuple[int, list[str]] = 0, []  # so many games, as they are kept
        self._measure = self._asked = design.question.key
        self._charts: dict[tuple[str, int], Html] = {}
        self._browser.stamp += 1

    def __repr__(self) -> str:
        settings = [f"  {label}: {words}" for label, words in self._settings]
        last = self._finding() or self._comparison(self._asked).question
        heading = tr(
            "{game} experiment: {games}", game=self._first.kit.book.title, games=self._size
        )
        return "\n".join([heading, *settings, last]).strip()

    @property
    def _settings(self) -> list[tuple[str, str]]:
        """Each one's label, and what it is."""
        design = self._design
        if not design.sweep:
            return [(shown_setting(label), describe(plan)) for label, plan in self._plans.items()]
        numbers = ", ".join(self._plans)
        rest = describe(next(iter(design.as_set.values())), design.sweep.name != "players")
        return [(design.swept, f"{numbers}. {rest}")]

    @property
    def _size(self) -> str:
        count = len(self._first.seeds)
        if len(self._plans) == 1:
            return how_many(count, "game")
        return tr(Plural("{count:,} game each", "{count:,} games each"), count=count)

    @property
    def _played(self) -> int:
        return self._job.played if self._job else 0

    @property
    def job(self) -> ComparisonJob:
        """The run so far, or else one that has yet to start."""
        return self._job or ComparisonJob(self._plans)

    @property
    def _measures(self) -> dict[str, Measure]:
        return self._design.question.measures(self.job.runs)

    def _comparison(self, measure: str) -> Comparison:
        return self._design.comparison(self.job.runs, measure)

    def _guesses(self) -> dict[str, str]:
        return self._comparison(self._asked).guesses

    def _finding(self) -> str:
        return self._comparison(self._measure).meaning if self._played else ""

    # Keeping

    def _keep(self) -> str:
        # All the games are sent each time, so a long run sends them less and less often.
        if self._job and self._played > self._spelt[0] * (1.05 if self._running else 1):
            self._spelt = self._played, runs.spell(self._job)
        return SAVED.write(
            design=self._design.to_data(self._given.bots),
            played=self._spelt[1],
            running=self._running,
            measure=self._measure,
            table=bool(self._shelf.held),
        )

    def _arrive(self, page: Page) -> None:
        if page.kept is None:
            return
        with at(Message("The results saved in this browser could not be opened")):
            kept = SAVED.read(page.kept)
            self._set(self._given.with_data(kept.values.get("design")))
            self._measure = kept.choice("measure", self._measures)
            if spelt := kept.items("played", len(self._plans)):
                self._job = runs.read(spelt, self._plans)
                self._spelt = self._played, spelt
            if kept.flag("running"):
                self._start(self.job)
            if kept.flag("table") and self._played:  # any game will do, as it takes up its own
                self._replay(0, resuming=True)

    # Drawing

    def _form_rows(self) -> Child:
        return DesignForm(self._form, self._design, self._given).rows()

    def _draw(self) -> Html:
        settings = (
            tag("li", letter(number), tag("p", tag("b", label), " ", words))
            for number, (label, words) in enumerate(self._settings)
        )
        stage = (
            self._during() if self._running else self._after() if self._played else self._before()
        )
        kit = self._first.kit  # only the featured games have chapters that say which it is
        title = kit.name not in featured() and tag("h2", kit.book.title)
        listed = tag("ul.ck-settings", settings, data_key="title")
        return tag("div.ck-box.ck-lab", title, listed, stage)

    def _before(self) -> Child:
        question = self._comparison(self._asked).question
        name = in_a_sentence(self._measures[self._asked].name)
        what = tr("We will measure: {measure}.", measure=name)
        run = button(tr("Play {games}", games=self._size), "run", kind="primary", data_focus=True)
        return [
            self._prediction(question) if question else tag("p", what),
            button_row(run, button(tr("Change the settings"), "form")),
        ]

    def _during(self) -> Child:
        done = tr("{played:,} of {games}", played=self._played, games=self._size)
        return self._progress(done), figures(self._comparison(self._measure))

    def _after(self) -> Child:
        assert self._job
        comparison = self._comparison(self._measure)
        tabs = [(measure.name, key) for key, measure in self._measures.items()]
        verdict = self._guess and self._measure == self._asked and self._verdict(comparison)
        whole_run = self._played == len(self._first.seeds)
        can_go_on = not (self._job.done or whole_run)
        events = Plural("Events of {count} game", "Events of {count} games")
        return [
            tag("div.ck-tabs", choices("measure", tabs, self._measure)),
            tag(
                "div.ck-finding",
                verdict and tag("p", tag("b", verdict)),
                tag("p", comparison.meaning),
                tabindex=-1,
                data_focus=True,
            ),
            self._chart(comparison),
            tag("p.ck-aside", self._footnote(whole_run)),
            tag("details", tag("summary", tr("The figures as a table")), figures(comparison)),
            tag("details", tag("summary", tr("Open a game on the table")), self._game_picker()),
            button_row(
                can_go_on and button(tr("Carry on"), "resume", kind="primary"),
                button(tr("New deals"), "again"),
                button(tr("Download CSV"), "download"),
                button(tr(events, count=min(self._played, EVENTS_OF)), "events"),
                button(tr("Change the settings"), "form"),
            ),
        ]

    def _verdict(self, comparison: Comparison) -> str:
        predicted = tr("You predicted “{guess}”.", guess=comparison.guesses[self._guess])
        return f"{predicted} {comparison.judge(self._guess)}"

    def _footnote(self, whole_run: bool) -> str:
        games = self._size
        if not whole_run:
            games = tr("Stopped after {played:,} of {games}", played=self._played, games=games)
        if len(self._plans) > 1:
            games = tr("{games}, on the same seeds", games=games)
        return tr(
            "{games}. Whiskers and brackets are 95% intervals: "
            "where the long-run figure probably lies.",
            games=games,
        )

    def _chart(self, comparison: Comparison) -> Html:
        key = (self._measure, self._played)
        if key not in self._charts:
            self._charts[key] = charts.compare(comparison)
        return self._charts[key]

    def _game_picker(self) -> Html:
        label = tr("Game 1 to {last:,}, or a seed from the CSV", last=self._played)
        number = self._form.text("number", label, 1, inputmode="numeric")
        names = enumerate(map(shown_setting, self._plans))
        rows = (
            _openers(n, name, f"{name}: " if self._design.sweep else letter(n)) for n, name in names
        )
        return tag("div.ck-stacked", number.html, rows)

    # Presses

    def _do_run(self, arg: str) -> None:
        if not self._running:
            self._charts, self._spelt = {}, (0, [])
            self._start(ComparisonJob(self._plans))

    def _do_resume(self, arg: str) -> None:
        if self._job and not self._job.done:
            self._start(self._job)

    def _do_again(self, arg: str) -> None:
        if not self._running:
            measure = self._measure
            self._set(replace(self._design, seed=(self._design.seed + 1) % SEEDS.stop))
            self._measure = measure
            self._do_run("")

    def _do_measure(self, measure: str) -> None:
        if measure in self._measures:
            self._measure = measure
            self._browser.say(self._finding())

    def _do_form(self, arg: str) -> None:
        self._running = False
        super()._do_form(arg)

    def _apply(self) -> None:
        design = DesignForm(self._form, self._design, self._given).design()
        if (design.plans, design.sweep) != (self._plans, self._design.sweep):
            self._set(design)
            self._form.clear("guess")
            self._shelf.held = None
        elif design.question != self._design.question:  # which these games can answer too
            self._design, self._charts = design, {}
            self._measure = self._asked = design.question.key
            self._form.clear("guess")

    def _do_open(self, setting: str) -> None:
        if seeds := self._first.seeds[: self._played]:
            self._replay(_game_among(seeds, self._form.typed.get("number", "1").strip()), setting)

    def _do_shortest(self, setting: str) -> None:
        if lengths := self._lengths(setting):
            self._replay(lengths.index(min(lengths)), setting)

    def _do_longest(self, setting: str) -> None:
        if lengths := self._lengths(setting):
            self._replay(lengths.index(max(lengths)), setting)

    def _lengths(self, setting: str) -> list[int]:
        return [record.moves for record in self._run_of(setting)[1].records]

    def _run_of(self, setting: str) -> tuple[str, Run]:
        return list(self.job.runs.items())[whole("setting", setting, range(len(self._plans)))]

    def _replay(self, number: int, setting: str = "0", resuming: bool = False) -> None:
        label, run = self._run_of(setting)
        plan = run.plan
        levels = {bot: level for level, bot in Bots.of(plan.kit).levels.items()}
        others = {seat: levels.get(bot, bot) for seat, bot in enumerate(plan.bots) if seat}
        title = game_title(number + 1, label)
        game = history_of(run.simulation.game(plan.seeds[number])).altered(title=title)
        self._shelf.held = self._adopt(Replay(face(game), others), resuming)

    def _do_download(self, arg: str) -> None:
        if self._job:
            self._browser.download(f"{self._first.kit.name}-experiment.csv", self._job.csv())

    def _do_events(self, arg: str) -> None:
        if self._job:
            events = self._job.events_csv(EVENTS_OF)
            self._browser.download(f"{self._first.kit.name}-events.csv", events)


def _openers(n: int, name: str, mark: Child) -> Html:
    """Settings share their seeds, so each button says whose game it opens."""
    return button_row(
        button([mark, tr("Open")], "open", n, aria_label=tr("Open: {setting}", setting=name)),
        button(tr("Shortest"), "shortest", n, aria_label=tr("Shortest: {setting}", setting=name)),
        button(tr("Longest"), "longest", n, aria_label=tr("Longest: {setting}", setting=name)),
    )


def _game_among(seeds: range, typed: str) -> int:
    """By its seed, or by its number from 1."""
    with suppress(CardkitError):
        return seeds.index(whole("seed", typed, seeds))
    name = tr(Sense("game", "as in “game must be a whole number”"))
    return whole(name, typed, range(1, len(seeds) + 1)) - 1
