"""A link and a QR code that put a whole class in the same place."""

import re
from urllib.parse import urlsplit

from ...analysis.arguments import whole
from ...engine.errors import CardkitError, quote
from ...games import GAMES
from ...teaching.course import courses, exercise
from ..links import binder_link, relative_link, share_link
from ..markup import Child, Html, copy_box, tag
from ..setup import names_for
from ..sitting import HUMAN
from .choices import GameChoices, entry, one_of, select

_BINDER = "https://mybinder.org/v2/gh/"
_REPOSITORY = re.compile(
    r"(?:(?:https?://)?(?:www\.)?(?:github\.com|mybinder\.org/v2/gh)/)?"
    r"([\w-]+/[\w.-]+?)(?:\.git)?(?:/(?:tree/)?([\w.-]+))?/?",
    re.ASCII,
)
_TARGETS = {"step": "A step of a lesson", "deal": "One deal of a game"}


def steps() -> dict[str, str]:
    """Every lesson step: its link, and its name."""
    found = {}
    for course in courses():
        for lesson in course.lessons:
            for number, step in enumerate(lesson.steps, start=1):
                title = "A whole game" if step == course.whole_game else exercise(step).title
                name = f"{lesson.notebook.replace('-', ' ').title()}, step {number}: {title}"
                found[relative_link(f"{lesson.notebook}.ipynb", f"step-{number}")] = name
    return found


class LinkMaker(GameChoices):
    """Makes a link to a lesson step or a fixed deal, on this server or on Binder."""

    def __init__(self) -> None:
        self._players, self._level = 3, "easy"
        super().__init__()
        self._steps = steps()
        self._target, self._step, self._repository = "step", next(iter(self._steps)), ""
        self._show()

    def __repr__(self) -> str:
        return f"A link and QR maker, set to {self._relative()}"

    def _relative(self) -> str:
        if self._target == "step":
            return self._step
        players = [HUMAN] + [self._level] * (self._players - 1)
        game = GAMES[self._kit.name](names_for(players), seed=self._number, **self._rules._asdict())
        return relative_link("play.ipynb", game=game.code(), seats=",".join(players))

    def _link(self) -> str:
        if self._repository:
            return binder_link(
                _BINDER + self._repository, f"voila/render/notebooks/{self._relative()}"
            )
        return share_link(self._page.url, self._relative())

    def _draw(self) -> Html:
        return tag(
            "div.ck-box.ck-narrow",
            select("Send everyone to", "target", _TARGETS, self._target),
            select("Step", "step", self._steps, self._step)
            if self._target == "step"
            else self._deal(),
            entry(
                "Binder repository, or blank for this server",
                "repository",
                self._repository,
                placeholder="owner/name",
            ),
            self._result(),
        )

    def _deal(self) -> Child:
        counts = {str(count): str(count) for count in self._kit.players}
        return [
            tag(
                "div.ck-fields",
                self._game_choice(),
                select("Players", "players", counts, str(self._players)),
                select("Bots", "level", {level: level for level in self._kit.bots}, self._level),
                entry("Deal number", "number", self._number, inputmode="numeric"),
            ),
            self._rule_choices(),
        ]

    def _result(self) -> Child:
        import segno  # only this page needs it

        link = self._link()
        if not link:
            return tag("p", "Name a Binder repository, or open this page on your class server.")
        code = segno.make_qr(link, error="l").svg_data_uri(light="white")
        local = urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1")
        warning = "This address works on this computer only. For a class, run cardkit serve --lan."
        return [
            tag("p.ck-warning", warning) if local else None,
            copy_box("Link", link),
            tag("img.ck-qr", src=code, alt="The link as a QR code"),
        ]

    def _do_target(self, target: str) -> None:
        self._target = one_of("target", target, _TARGETS)

    def _do_step(self, link: str) -> None:
        self._step = one_of("step", link, self._steps)

    def _do_game(self, name: str) -> None:
        super()._do_game(name)
        self._players = min(self._players, self._kit.players[-1])

    def _do_players(self, typed: str) -> None:
        self._players = whole("players", typed, self._kit.players)

    def _do_level(self, level: str) -> None:
        self._level = one_of("bot", level, self._kit.bots)

    def _do_repository(self, typed: str) -> None:
        found = _REPOSITORY.fullmatch(typed.strip()[:200])
        if typed.strip() and not found:
            raise CardkitError(f"Write a GitHub repository as owner/name, not {quote(typed)}.")
        self._repository = f"{found[1]}/{found[2] or 'HEAD'}" if found else ""
