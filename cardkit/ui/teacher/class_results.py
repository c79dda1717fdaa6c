"""What a class's result codes say."""

from functools import reduce

from ...analysis.sheets import to_csv
from ...teaching import results
from ...text import N_, Counted, Plural, Sense, how_many, tr
from ..toolkit.markup import Child, Html, button, button_row, grid, tag
from ..toolkit.page import Page
from ..toolkit.panel import Panel
from .findings import checked_games, findings

_ONE_DEVICE = N_(
    "{people} came from one device, so the figures above count them once. "
    "That is a corrected name, or pupils who both said that the work was theirs."
)
_CHECKED = {"passed": N_("passed"), "not yet": N_("not yet")}  # by what the CSV says


class ClassResults(Panel):
    """Reads pasted result codes, and shows the hard rules and the pooled experiment."""

    _keep_as = "class-results"

    def __init__(self) -> None:
        super().__init__()
        self._pasted = ""
        self._class = results.ClassResults("")
        self._show()

    def __repr__(self) -> str:
        return tr("Paste the class’s result codes here.")

    def _keep(self) -> str | None:
        return self._pasted or None

    def _arrive(self, page: Page) -> None:
        if page.kept and "codes" not in self._form.typed:
            self._form.fill("codes", page.kept)
        self._do_read(page.kept or "")

    def _draw(self) -> Html:
        box = self._form.lines("codes", tr("Paste the codes, with any chat around them"))
        unread = self._pasted and box.value != self._pasted
        read = button(tr("Read the codes"), "read", kind="primary", data_with="codes")
        save = self._class.pupils and button(tr("Download CSV"), "download")
        return tag(
            "div.ck-box.ck-narrow.ck-results",
            tag(
                "details",  # folded once read, as the chat around the codes names pupils
                tag("summary", tr("The codes")),
                box.html,
                open=bool(unread) or not self._class.pupils,
                data_key=f"codes {hash(self._pasted)}",
            ),
            button_row(read, save, data_key="buttons"),
            unread and tag("p.ck-warning", tr("The box has changed since these codes were read.")),
            self._pasted and tag("p", tag("b", self._summary())),
            (tag("p.ck-warning", problem) for problem in self._class.problems),
            self._shared_devices(),
            self._class.pupils and [findings(self._class), self._pupils()],
        )

    def _summary(self) -> str:
        found = self._class
        parts = [pupils := how_many(len(found.pupils), "pupil")]
        if (devices := len(found.devices())) < len(found.pupils):
            parts = [tr("{pupils} on {devices}", pupils=pupils, devices=Counted(devices, "device"))]
        if found.duplicates:
            merged = Plural("{count} duplicate merged", "{count} duplicates merged")
            parts.append(tr(merged, count=found.duplicates))
        if found.problems:
            unreadable = Plural("{count} code unreadable", "{count} codes unreadable")
            parts.append(tr(unreadable, count=len(found.problems)))
        if found.pupils or found.problems:
            return f"{', '.join(parts)}."
        return tr("No code found: each starts with ckr.")

    def _shared_devices(self) -> Child:
        if shared := len(self._class.repeated_seeds()):
            sent = Plural(
                "{count} device sent more than one name.",
                "{count} devices sent more than one name.",
            )
            advice = tr("Open “Pupil by pupil” to see which.")
            return tag("p.ck-warning", tr(sent, count=shared), " ", advice)
        return None

    def _pupils(self) -> Child:
        """Folded, so that the rest can be projected."""
        repeats = (
            tag("p.ck-warning", tr(_ONE_DEVICE, people=reduce(_both, names)))
            for names in self._class.repeated_seeds()
        )
        games = checked_games(self._class)
        heads = [
            tr("Pupil"),
            tr(Sense("Done", "a column: how many steps")),
            tr("Hints"),
            tr("Misses"),
            *(tr("{game} check", game=t) for t in games.values()),
        ]
        rows = (
            [
                [
                    row["name"],
                    row["other_names"]
                    and [" ", tr("(also sent as {people})", people=row["other_names"])],
                ],
                *(row[key] for key in ("done", "hints", "misses")),
                *(tr(_CHECKED.get(row[f"{game}_check"], "")) for game in games),
            ]
            for row in self._class.rows()
        )
        return tag(
            "details",
            tag("summary", tr("Pupil by pupil (shows names)")),
            repeats,
            grid(heads, rows, tr("Steps")),
            tag(
                "p.ck-aside",
                tr("This is a guide, not proof: a determined pupil can make up a code."),
            ),
            data_key="pupils",
        )

    def _do_read(self, pasted: str) -> None:
        self._class, self._pasted = results.ClassResults(pasted), pasted
        if pasted:
            self._browser.say(self._summary())

    def _do_download(self, arg: str) -> None:
        self._browser.download("class-results.csv", to_csv(self._class.rows()))


def _both(first: str, second: str) -> str:
    return tr("{first} and {second}", first=first, second=second)
