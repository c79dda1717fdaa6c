"""The scores of a series of deals: as a sheet with a row for each, and in a line."""

from collections.abc import Mapping, Sequence

from ...play import Deal, Scoring
from ...text import N_, Sense, shown_name, together, tr
from ..toolkit.markup import Child, Html, grid, group, tag


def _sides(game: Deal) -> list[range]:
    return game.kit.contest.sides(len(game.names))


def _called(game: Deal, side: range) -> str:
    return together([shown_name(game.names[seat]) for seat in side])


def totals(game: Deal) -> Html:
    each = ", ".join(
        tr("{score} for {name}", score=game.scores[side[0]], name=_called(game, side))
        for side in _sides(game)
    )
    name = tr("Total") if game.kit.contest.is_a_match else Scoring.of(game.kit).score_name
    return tag("p.ck-aside.ck-totals", f"{name}: {each}")


def score_sheet(game: Deal, labels: Mapping[int, str] = {}) -> Html:
    """`labels` are said of a seat, under its name."""
    sides, sheet, scores = _sides(game), game.sheet, game.scores

    def row(heading: Child, by_seat: Sequence[int], kind: str = "span") -> list[Child]:
        return [tag(kind, heading), *(tag(kind, by_seat[side[0]]) for side in sides)]

    carried = [score - sum(deal[seat] for deal in sheet) for seat, score in enumerate(scores)]
    rows = [row(tr("Earlier"), carried)] if any(carried) else []
    rows += [row(number, deal) for number, deal in enumerate(sheet, start=1)]
    heads = (
        [tag("bdi", _called(game, side)), (tag("small", labels[n]) for n in side if n in labels)]
        for side in sides
    )
    deal = tr(Sense("Deal", "the heading of a column, in which the deals are numbered"))
    table = grid([deal, *heads], [*rows, row(tr("Total"), scores, "b")], _how_to_win(game))
    return group("div.ck-scroll.ck-scores", tr("Scores"), table, tabindex=0)


def _how_to_win(game: Deal) -> str:
    contest = game.kit.contest
    ends = N_("The match ends when a score reaches {score}."), N_("The match has {count} deals.")
    said = [
        contest.match_to and tr(ends[0], score=contest.match_to),
        contest.match_deals and tr(ends[1], count=contest.match_deals),
        contest.lowest_wins and tr("The lowest score wins."),
    ]
    return " ".join(map(str, filter(None, said))) or Scoring.of(game.kit).score_name
