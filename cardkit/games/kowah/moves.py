"""Kowah's moves and endings, and a quick way to list a hand's discards."""

from collections.abc import Sequence

from cardkit.parts import N_, Card, Form, Move, Moves, Outcome, without

from .hands import HAND_SIZE, KINDS, HouseRules, checki_options, ranks
from .nearness import outline, useful

STALEMATE_AFTER = 200  # K15
FORMS = {
    "draw": Form("draw", phrase=N_("draw from the stock")),
    "take": Form("take", phrase=N_("take from the pile")),
    "discard": Form(
        N_("discard 5H, or discard 5H checki QC QC"),
        "c(wc+)?",
        word="checki",
        word_phrase=N_("and call checki with"),
    ),
    "claim": Form("claim", phrase=N_("claim the win")),
}
DRAW, TAKE, CLAIM = Move("draw"), Move("take"), Move("claim")
ONLY_DRAW, DRAW_OR_TAKE = Moves([DRAW]), Moves([DRAW, TAKE])
DISCARD = {card: Move("discard", (card,)) for card in KINDS}
WINS = ("single", "double", "triple")
ENDINGS = {  # K12, K13, K15
    **{
        win: Outcome(win, winner=0, points=points)
        for win, points in zip(WINS, HouseRules().points, strict=True)
    },
    "stock_empty": Outcome("stock_empty"),
    "stalemate": Outcome("stalemate"),
}


def points_for(reason: str, rules: HouseRules) -> int:
    return rules.points[WINS.index(reason)]


def draw_ending(drawer: int, winner: int) -> str:
    """K12: the game that a card from the stock wins."""
    return "triple" if drawer == winner else "single"


def discards(nine: Sequence[Card], rules: HouseRules) -> Moves:
    """A discard for each different card, and then every way to call."""
    rank, before, ranks_held = ranks(rules), nine[0], 1
    plain = [DISCARD[before]]
    for card in nine:
        if card is not before:
            plain.append(DISCARD[card])
            ranks_held += rank[card] != rank[before]
            before = card
    # Two sets, a pair and a discard come to four ranks at most, which rules out most hands.
    if ranks_held > 4 or useful(outline(nine, rules)) < HAND_SIZE:
        return Moves(plain)
    calls = (
        Move("discard", (card,), ("checki", *laid))
        for card in dict.fromkeys(nine)
        for laid in checki_options(without(nine, [card]), rules)
    )
    return Moves([*plain, *calls])
