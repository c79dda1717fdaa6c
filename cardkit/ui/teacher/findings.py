"""What a class's results add up to. It names no pupil, so it can be projected."""

from ...analysis.estimates import percent, share
from ...analysis.odds import answer
from ...authoring.register import featured, kit_for, titles
from ...play import Figures
from ...teaching.results import ClassResults, Count
from ...text import tr
from ..toolkit.markup import Child, Html, grid, tag

_HARDEST_SHOWN = 8


def _bar(label: Child, pupils: int, tried: int) -> Child:
    return [
        tag("span", label),
        tag("span.ck-bar", tag("b", style=f"width:{100 * pupils / tried:.0f}%")),
        tag("span", tr("{pupils} of {tried}", pupils=pupils, tried=tried)),
    ]


def _named(game: str, rule: str) -> Child:
    book = kit_for(game).book
    name = book.rules[rule].name or f"{book.title}: {book.rules[rule].called}"
    return tag("span.ck-rule", rule, translate="no"), " ", name


def findings(results: ClassResults) -> Child:
    return _checks(results), _hard_rules(results), _experiments(results)


def checked_games(results: ClassResults) -> dict[str, str]:
    """The title of each game whose check somebody has finished."""
    return {game: title for game, title in titles().items() if results.checks(game)}


def _checks(results: ClassResults) -> Child:
    bars = []
    for game, title in checked_games(results).items():
        records = results.checks(game)
        bars.append(_bar(title, sum(record.done for record in records), len(records)))
    about = tr("Pupils who passed, of those who finished the check.")
    return [
        tag("h3", tr("The checks")),
        tag("p.ck-aside", about if bars else tr("Nobody has finished a check yet.")),
        bars and tag("div.ck-bars", bars),
    ]


def _hard_rules(results: ClassResults) -> Child:
    hard = [each for each in results.difficulties() if each.hard][:_HARDEST_SHOWN]
    bars = (_bar(_named(game, rule), pupils, tried) for game, rule, pupils, tried in hard)
    about = tr("Pupils who took a hint or missed, of those who tried the rule’s own steps.")
    return [
        tag("h3", tr("The hardest rules")),
        tag(
            "p.ck-aside",
            about if hard else tr("Nobody took a hint or missed in a rule’s own step."),
        ),
        tag("div.ck-bars.ck-hard", bars),
    ]


def _experiments(results: ClassResults) -> Child:
    found = [
        _experiment(game, count) for game in featured() if (count := results.pooled(game)).hands
    ]
    return [
        tag("h3", tr("The class experiment")),
        found or tag("p.ck-aside", tr("Nobody has dealt yet.")),
    ]


def _experiment(game: str, count: Count) -> Html:
    kit, (hands, lucky) = kit_for(game), count
    exact = Figures.of(kit).deal_odds(kit.players[0], kit.house_rules)
    value, low, high = share(lucky, hands)
    found = tr(
        "{lucky:,} in {hands:,}, or {share}. 95% interval: {low} to {high}.",
        lucky=lucky,
        hands=hands,
        share=percent(value),
        low=percent(low),
        high=percent(high),
    )
    cells = [found, answer(exact)]
    return tag(
        "div",
        grid([tr("The class"), tr("Exactly")], [cells], f"{kit.book.title}: {exact.question}"),
        tag("p.ck-aside", exact.counting),
    )
