"""Dwala's house rules, and how the rulebook reads once powers have been given or taken away."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cardkit.parts import NO_POWER, PACK, Card, Powers, Rule, Rulebook, about_ranks


class CardPowers(Powers):
    """Also by power, the cards that have it."""

    __slots__ = ("burn", "invisible", "lower", "reset", "reverse", "skip")  # read at every move

    def __init__(self, powers: Mapping[str, str]) -> None:
        super().__init__(powers)
        self.reset, self.burn, self.lower, self.invisible, self.skip, self.reverse = (
            frozenset(card for card in PACK if self[card.rank] == power)
            for power in ("reset", "burn", "lower", "invisible", "skip", "reverse")
        )

    def has_one(self, card: Card) -> bool:
        return self[card.rank] != NO_POWER

    def ranks(self, power: str) -> list[str]:
        return [rank for rank in self if self[rank] == power]


USUAL_POWERS = CardPowers({"2": "reset", "10": "burn"})


class HouseRules(NamedTuple):
    ten_on_anything: bool = False
    play_again_after_burn: bool = False
    four_across_turns: bool = False
    voluntary_pickup: bool = False
    replace_up_to_six: bool = False
    red_jack_passes: bool = True
    powers: CardPowers = USUAL_POWERS
    hand_size: int = 3


def to_answer(pile: Sequence[Card], rules: Any) -> Card | None:
    """D21: the topmost card that is not invisible."""
    if not rules.powers.invisible:
        return pile[-1] if pile else None
    return next((card for card in reversed(pile) if card not in rules.powers.invisible), None)


def free_ranks(rules: Any) -> list[str]:
    """Those that go on anything."""
    ten = ["10"] if rules.ten_on_anything else []
    return list(dict.fromkeys(rules.powers.ranks("invisible") + ten))


def rewritten(book: Rulebook, rules: Any) -> Rulebook:
    """With a rule for each power in play, and without what the powers have made false."""
    powers, found = rules.powers, dict(book.rules)

    def rewrite(case: str, ranks: Iterable[str] = ()) -> None:
        for number, texts in book.invented["powers"].cases.get(case, {}).items():
            filled = {key: about_ranks(text, ranks) for key, text in texts.items()}
            found[number] = found[number].rewritten(filled)

    for key, power in book.powers.items():
        ranks, usual = powers.ranks(key), USUAL_POWERS.ranks(key)
        if power.rule and ranks and (ranks != usual or (key == "reset" and powers.lower)):
            rule = found.get(power.rule, Rule(power.rule, "", ""))
            found[power.rule] = rule._replace(
                name=power.name,
                gist=about_ranks(power.gist, ranks),
                tradition=about_ranks(power.says, ranks),
                ruling=power.ruling or rule.ruling,
                house_rule=True,
                plain="",
            )
        if power.rule and bool(ranks) != bool(usual):
            rewrite(key)
    free = free_ranks(rules)
    rewrite("some_go_on_anything" if free else "all_must_fit", free)
    return book._replace(rules=found)
