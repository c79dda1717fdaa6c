"""Odds, from what one seat knows or from the pack alone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from random import Random
from typing import Any

from ..authoring.game import Game, history_of
from ..authoring.register import kit_for
from ..engine import Card, CardkitError, View, without, write
from ..formats.house_rules import house_rules
from ..formats.reading import whole
from ..play import Chance, Deal, Figures, Knowledge
from ..text import N_, number, tr
from .estimates import percent

REDEALS = 300


class Odds:
    """Questions, each with its answer and the counting behind it."""

    def __init__(self, chances: Sequence[Chance]) -> None:
        self._chances = chances

    def rows(self) -> list[dict[str, Any]]:
        """One dict a question. `chance` is a Fraction, and `cards` the copies that would do."""
        return [
            {
                "question": each.question,
                "chance": Fraction(each.ways, each.out_of),
                "answer": answer(each),
                "counting": each.counting,
                "cards": write(each.cards),
                "exact": each.is_exact,
            }
            for each in self._chances
        ]

    def __repr__(self) -> str:
        parts = [
            f"{row['question']} {row['answer']}\n  {row['counting']}\n  {row['cards']}".rstrip()
            for row in self.rows()
        ]
        return "\n".join(parts) or tr("There is nothing to count here.")

    def _repr_html_(self) -> str:
        """So that it wraps on a phone."""
        return "".join(f"<p>{escape(line.strip())}</p>" for line in repr(self).splitlines())


def answer(chance: Chance) -> str:
    """`3 in 12, or 25.0%.`"""
    ways, out_of = chance.ways, chance.out_of
    if not chance.is_exact:
        return tr(
            "About {share}.", share=number(ways / out_of, ".0%" if ways * 50 > out_of else ".1%")
        )
    if 0 < ways * 100 < out_of and ways > 1:
        said = N_("{ways:,} in {out_of:,}, or about 1 in {rarity:,}.")
        return tr(said, ways=ways, out_of=out_of, rarity=round(out_of / ways))
    said = N_("{ways:,} in {out_of:,}, or {share}.")
    return tr(said, ways=ways, out_of=out_of, share=percent(ways / out_of))


def odds(
    game: Game | str,
    seat: int | None = None,
    *,
    players: int | None = None,
    rules: Mapping[str, Any] | None = None,
) -> Odds:
    """The odds for a seat, by default the one to act. Given a game's name, the odds of a deal."""
    if isinstance(game, str | type):
        kit = kit_for(game)
        count = whole("players", kit.players[0] if players is None else players, kit.players)
        return Odds([Figures.of(kit).deal_odds(count, house_rules(kit, rules or {}))])
    history = history_of(game)
    if players is not None or rules is not None:
        raise CardkitError("A game has its own players and rules. Give those with a game's name.")
    return odds_for(history, history.turn if seat is None else history.check_seat(seat))


def odds_for(game: Deal, seat: int | None) -> Odds:
    if seat is None or game.outcome:
        return Odds([])
    view, knowledge = game.view(seat), Knowledge.of(game.kit)
    chances = Figures.of(game.kit).odds(view)
    if not (chances and knowledge.has_clues(view)):
        return Odds(chances)
    face_down = _face_down(knowledge, view)
    return Odds([_estimated(chance, face_down) for chance in chances])


def _face_down(knowledge: Knowledge, view: View) -> Counter[Card]:
    """How often each unseen card lay face down, in deals that agree with the play."""
    found, rng = Counter[Card](), Random(1)
    for _ in range(REDEALS):
        for place in knowledge.redeal(view, rng).every_place:
            if not (zone := place.zone).audience:
                found.update(without(place, view.knows(zone.name, zone.seat)))
    return found


def _estimated(chance: Chance, face_down: Counter[Card]) -> Chance:
    if not chance.cards or chance.ways == chance.out_of:  # never, or always
        return chance
    why = tr("But the play so far rules some cards out of other hands, which a count ignores.")
    if total := face_down.total():
        chance = chance._replace(
            ways=sum(map(face_down.__getitem__, {*chance.cards})), out_of=total
        )
        how = N_("So this is an estimate, from {count} deals that agree with the play.")
        why += f" {tr(how, count=REDEALS)}"
    return chance._replace(counting=f"{chance.counting} {why}", is_exact=False)
