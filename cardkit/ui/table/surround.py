"""What a whole table draws round its board: a heading, and the ways on when nobody is to move."""

from ...analysis.advice import bot_label
from ...analysis.comparison import shown_title
from ...formats.layout import Layout
from ...play import Deal, Match
from ...text import N_, shown_name, tr
from ..toolkit.markup import Child, Html, button, tag
from .rulebook import in_force, shown_variant
from .score_sheet import totals
from .side import Side


def heading(match: Match, beside: Child = None) -> Html:
    game, setting = match.game, match.game.setting
    title = game.kit.book.title, shown_variant(setting.variant), shown_title(setting.title)
    return tag(
        "div.ck-title",
        tag("strong", ": ".join(filter(None, title))),
        game.kit.contest.is_a_match and tag("span.ck-aside", _which_deal(game)),
        other_deal(match),
        beside,
        in_force(game.kit, game.rules),
        setting.question and tag("p", setting.question),
        data_key="title",
    )


def _which_deal(game: Deal) -> str:
    number, count = 1 + len(game.setting.sheet), game.kit.contest.match_deals
    said = N_("Deal {number} of {count}" if number <= count else "Deal {number}")
    return tr(said, number=number, count=count)


def other_deal(match: Match) -> Html | None:
    label = tr("Back to the new deal" if match.looking_back else "Last deal")
    way = "new" if match.looking_back else "last"
    return button(label, "turn_to", way, "quiet") if match.other else None


def bot_labels(match: Match) -> dict[int, str]:
    bots = match.bots.items()
    return {seat: bot_label(bot) if isinstance(bot, str) else tr("bot") for seat, bot in bots}


def way_on(game: Deal) -> str:
    return tr("New match" if game.match_winners else "Next deal")


def _after_the_deal(side: Side) -> Child:
    buttons = [button(way_on(side.game), "next_deal", kind="primary", data_focus=True)]
    if side.kit.contest.is_a_match:
        buttons.append(button(tr("Scores"), "drawer", "scores"))
    for seat in side.match.humans:
        name = shown_name(side.game.names[seat])
        label = tr("Review") if side.alone else tr("Review: {name}", name=name)
        buttons.append(button(label, "review", seat))
    return totals(side.game), buttons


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
