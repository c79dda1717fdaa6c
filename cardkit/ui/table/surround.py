"""What a whole table draws round its board: a heading, and the ways on when nobody is to move."""

from ...analysis.advice import bot_label
from ...analysis.comparison import shown_title
from ...formats.layout import Layout
from ...play import Match, Scoring
from ...text import shown_name, tr
from ..toolkit.markup import Child, Html, button, tag
from .rulebook import in_force, shown_variant
from .side import Side


def heading(match: Match, beside: Child = None) -> Html:
    game, setting = match.game, match.game.setting
    title = game.kit.book.title, shown_variant(setting.variant), shown_title(setting.title)
    return tag(
        "div.ck-title",
        tag("strong", ": ".join(filter(None, title))),
        other_deal(match),
        beside,
        in_force(game.kit, game.rules),
        setting.question and tag("p", setting.question),
        data_key="title",
    )


def other_deal(match: Match) -> Html | None:
    label = tr("Back to the new deal" if match.looking_back else "Last deal")
    way = "new" if match.looking_back else "last"
    return button(label, "turn_to", way, "quiet") if match.other else None


def bot_labels(match: Match) -> dict[int, str]:
    bots = match.bots.items()
    return {seat: bot_label(bot) if isinstance(bot, str) else tr("bot") for seat, bot in bots}


def totals(match: Match) -> Html:
    scores = zip(match.game.names, match.game.scores, strict=True)
    each = ", ".join(
        tr("{score} for {name}", score=score, name=shown_name(name)) for name, score in scores
    )
    return tag("p.ck-aside.ck-totals", f"{Scoring.of(match.kit).score_name}: {each}")


def _after_the_deal(side: Side) -> Child:
    buttons = [button(tr("Next deal"), "next_deal", kind="primary", data_focus=True)]
    for seat in side.match.humans:
        name = shown_name(side.game.names[seat])
        label = tr("Review") if side.alone else tr("Review: {name}", name=name)
        buttons.append(button(label, "review", seat))
    return totals(side.match), buttons


def ways_on(side: Side) -> Child:
    match = side.match
    if side.game.outcome:
        return _after_the_deal(side)
    if match.bot_to_act and match.in_the_past:
        return button(tr("Play on from here"), "resume", kind="primary")
    if match.bot_to_act and not _humans_hold_cards(side):
        return button(tr("Skip to the end"), "skip")
    return None


def _humans_hold_cards(side: Side) -> bool:
    held = Layout.of(side.kit).held(side.game.table)
    return any(any(held[seat].values()) for seat in side.match.humans)
