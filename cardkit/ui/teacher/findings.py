"""What a class's results add up to. It names no pupil, so it can be projected."""

from ...analysis.estimates import percent, share
from ...analysis.odds import answer
from ...games import TAUGHT, kit_for
from ...teaching.results import ClassResults
from ..toolkit.markup import Child, Html, grid, tag

_HARDEST_SHOWN = 8


def _bar(label: Child, pupils: int, tried: int) -> Child:
    return [
        tag("span", label),
        tag("span.ck-bar", tag("b", style=f"width:{100 * pupils / tried:.0f}%")),
        tag("span", f"{pupils} of {tried}"),
    ]


class Findings:
    def __init__(self, results: ClassResults) -> None:
        self._class = results

    def draw(self) -> Child:
        return self._checks(), self._hard_rules(), self._experiments()

    def checked_games(self) -> dict[str, str]:
        """The title of each game whose check somebody has finished."""
        return {game: kit_for(game).book.title for game in TAUGHT if self._class.checks(game)}

    def _checks(self) -> Child:
        bars = []
        for game, title in self.checked_games().items():
            records = self._class.checks(game)
            bars.append(_bar(title, sum(record.done for record in records), len(records)))
        about = "Pupils who passed, of those who finished the check."
        return [
            tag("h3", "The checks"),
            tag("p.ck-aside", about if bars else "Nobody has finished a check yet."),
            bars and tag("div.ck-bars", bars),
        ]

    def _hard_rules(self) -> Child:
        hard = [each for each in self._class.difficulties() if each.hard][:_HARDEST_SHOWN]
        bars = (
            _bar(
                [tag("span.ck-rule", rule), " ", kit_for(game).book.rules[rule].name], pupils, tried
            )
            for game, rule, pupils, tried in hard
        )
        about = "Pupils who took a hint or missed, of those who tried the rule’s own steps."
        return [
            tag("h3", "The hardest rules"),
            tag(
                "p.ck-aside",
                about if hard else "Nobody took a hint or missed in a rule’s own step.",
            ),
            tag("div.ck-bars", bars),
        ]

    def _experiments(self) -> Child:
        found = list(filter(None, map(self._experiment, TAUGHT)))
        return [
            tag("h3", "The class experiment"),
            found or tag("p.ck-aside", "Nobody has dealt yet."),
        ]

    def _experiment(self, game: str) -> Html | None:
        kit, (hands, lucky) = kit_for(game), self._class.pooled(game)
        if not hands:
            return None
        exact, (value, low, high) = (
            kit.deal_odds(kit.players[0], kit.house_rules),
            share(lucky, hands),
        )
        interval = f"95% interval: {percent(low)} to {percent(high)}."
        cells = [f"{lucky:,} in {hands:,}, or {percent(value)}. {interval}", answer(exact)]
        return tag(
            "div",
            grid(["The class", "Exactly"], [cells], f"{kit.book.title}: {exact.question}"),
            tag("p.ck-aside", exact.counting),
        )
