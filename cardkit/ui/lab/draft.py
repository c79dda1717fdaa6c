"""A position being edited. It need not be playable yet, and every edit makes a new draft."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self

from ...engine.cards import Card, Cards, card, cards, without, write
from ...engine.chance import derive, shuffled
from ...engine.errors import CardkitError
from ...engine.game import Game
from ...engine.protocol import Kit
from ...engine.reading import Fields, peek
from ...engine.scenario import SEEDS, default_name, house_rules, keys, zone_words
from ...games import from_position, kit_for

STOCK_REVEALED = 5
LONGEST_ZONE = 200


class Unknown(NamedTuple):
    """A card not named. If it comes from a real game it stays the card it `was`, while it can."""

    was: Card | None = None


Slot = Card | Unknown
Zones = Mapping[str, tuple[Slot, ...]]  # by place: "stock", "pile", or such as "0 hand"


@dataclass(frozen=True)
class Draft:
    kit: Kit
    names: tuple[str, ...]
    zones: Zones
    keys: Mapping[str, Any]  # the scenario's other keys
    rest: bool  # is the rest of the pack under the stock's cards?
    order: Cards = ()  # how that rest lay in the real game
    out: Cards = ()  # out of play in the real game, so no unknown card can be one of these
    seat: int = 0  # the reader's

    @classmethod
    def of_table(cls, table: Any) -> Self:
        """From a scenario's keys, its unknown cards left unknown."""
        kit = kit_for(peek(table, "game").text("game"))
        given = Fields(table, keys(kit))
        seats = [Fields(s, ("name", *kit.zones)) for s in given.items("seats", kit.players[-1])]
        if len(seats) not in kit.players:
            raise given.wrong("seats", f"at least {kit.players[0]}")
        typed = {
            f"{number} {zone}": zone_words(seat.values.get(zone, ""))
            for number, seat in enumerate(seats)
            for zone in kit.zones
        } | {zone: zone_words(given.values.get(zone, "")) for zone in ("stock", "pile")}
        if rest := typed["stock"][-1:] == ["*"]:
            typed["stock"].pop()
        zones = {
            place: tuple(Unknown() if word == "?" else card(word) for word in words[:LONGEST_ZONE])
            for place, words in typed.items()
        }
        names = tuple(seat.text("name") or default_name(n) for n, seat in enumerate(seats))
        other = {key: given.values[key] for key in ("quiet", *kit.extra_keys) if key in given}
        other |= {k: given.number(k, range(len(names))) for k in ("turn", "dealer") if k in given}
        other |= {"seed": given.number("seed", SEEDS)}
        other |= {key: given.text(key) for key in ("title", "question")}
        draft = cls(kit, names, zones, other, rest)
        draft = draft.with_rules(house_rules(kit, given.values.get("rules", {}))._asdict())
        return replace(draft, seat=draft.turn)

    @classmethod
    def of_game(cls, game: Game, seat: int) -> Self:
        """From a game in play, as one seat knows it."""
        draft, state = cls.of_table(game.position()), game._state
        zones = {**draft.zones, "stock": ()}
        placed = game._kit.placed(game.view(seat))
        for number, zone_cards in enumerate(game._kit.describe(state)[0]):
            for zone, real in zone_cards.items():
                known = placed[number].get(zone, ())
                # Known cards go last, lest their places in a sorted hand hint at the others.
                hidden = without(real, known)
                shown = without(real, hidden) if hidden else real
                zones[f"{number} {zone}"] = (*map(Unknown, hidden), *shown)
        draft = replace(draft, zones=zones, rest=bool(state.stock), order=state.stock)
        draft = replace(draft, out=state.gone, seat=seat)
        for key in draft.extras:  # keep only those that matter, as the reader is shown them
            plainer = draft.without_key(key)
            if not plainer.problem() and plainer.game()._state == state:
                draft = plainer
        return draft

    # Reading

    @property
    def turn(self) -> int:
        after_dealer = (self.keys.get("dealer", -1) + 1) % len(self.names)
        return int(self.keys.get("turn", after_dealer))

    @property
    def rules(self) -> Any:
        return house_rules(self.kit, self.keys["rules"])

    @property
    def extras(self) -> dict[str, Any]:
        return {k: self.keys[k] for k in self.kit.extra_keys if k in self.keys}

    @property
    def slots(self) -> list[Slot]:
        return [slot for zone in self.zones.values() for slot in zone]

    @property
    def unnamed(self) -> Cards:
        """The pack, less the cards named somewhere."""
        named = (slot for slot in self.slots if isinstance(slot, Card))
        return without(self.kit.pack(len(self.names)), named)

    @property
    def rest_size(self) -> int:
        unknown = sum(isinstance(slot, Unknown) for slot in self.slots)
        return max(0, len(without(self.unnamed, self.out)) - unknown) if self.rest else 0

    @property
    def has_secrets(self) -> bool:
        return any(isinstance(slot, Unknown) and slot.was for slot in self.slots)

    def table(self) -> dict[str, Any]:
        """The scenario. A file cannot say what a `?` was or is not, so then each card is named."""
        if self.has_secrets or self.order or self.out:
            return self._written(self._dealt(), rest=False)
        return self._written(self.zones, self.rest)

    def game(self) -> Game:
        return from_position(self.table())

    def problem(self) -> str:
        """Why this cannot be played, if it cannot."""
        try:
            return "This game is already over." if self.game().outcome else ""
        except CardkitError as error:
            return str(error)

    def _written(self, zones: Zones, rest: bool) -> dict[str, Any]:
        text = {place: spell(slots) for place, slots in zones.items()}
        seats = [
            {"name": name} | {zone: text[f"{n} {zone}"] for zone in self.kit.zones}
            for n, name in enumerate(self.names)
        ]
        given = {key: value for key, value in self.keys.items() if value not in ("", {})}
        stock = f"{text['stock']} {'*' * rest}".strip()
        return {
            "game": self.kit.name,
            **given,
            "stock": stock,
            "pile": text["pile"],
            "seats": seats,
        }

    def _dealt(self) -> Zones:
        """The zones with every unknown card dealt, changing the real game as little as may be."""
        free = list(without(self.unnamed, self.out))

        def kept(slot: Slot) -> Slot:
            if isinstance(slot, Unknown) and slot.was and slot.was in free:
                return free.pop(free.index(slot.was))
            return slot

        zones = {place: tuple(map(kept, slots)) for place, slots in self.zones.items()}
        rest = [each for each in map(kept, map(Unknown, self.order)) if isinstance(each, Card)]
        rest += shuffled(free, Random(self.keys["seed"]))
        last_resort = list(self.out)

        def filled(slot: Slot) -> Slot:
            source = rest or last_resort
            return source.pop() if isinstance(slot, Unknown) and source else slot

        zones = {place: tuple(map(filled, slots)) for place, slots in zones.items()}
        return zones | {"stock": zones["stock"] + tuple(rest if self.rest else ())}

    # Editing

    def with_keys(self, **changes: Any) -> Self:
        return replace(self, keys={**self.keys, **changes})

    def without_key(self, key: str) -> Self:
        return replace(self, keys={k: value for k, value in self.keys.items() if k != key})

    def with_rules(self, rules: Mapping[str, bool]) -> Self:
        usual = self.kit.house_rules._asdict()
        return self.with_keys(rules={key: on for key, on in rules.items() if on != usual[key]})

    def with_slots(self, place: str, index: int, *slots: Slot) -> Self:
        """With these in place of the slot at `index`, which may be one past the end."""
        zone = self.zones[place]
        return replace(self, zones={**self.zones, place: zone[:index] + slots + zone[index + 1 :]})

    def with_card(self, place: str, index: int, chosen: Card) -> Self:
        """If every copy of the card is placed already, one changes places with what is here."""
        here, draft = self.zones[place][index : index + 1], self
        if here == (chosen,):
            return self
        if chosen in self.unnamed:
            if chosen not in without(self.unnamed, self.out):
                draft = replace(self, out=without(self.out, [chosen]))
        else:
            source = next(other for other, slots in self.zones.items() if chosen in slots)
            draft = self.with_slots(source, self.zones[source].index(chosen), *here)
        return draft.with_slots(place, index, chosen)

    def with_players(self, count: int) -> Self:
        """New seats get as many unknown cards as a deal would give them."""
        kit, have = self.kit, len(self.names)
        dealt = kit.describe(kit.deal(count, 0, kit.house_rules, Random(0)))[0]
        zones = {
            f"{n} {zone}": self.zones.get(f"{n} {zone}", (Unknown(),) * len(dealt[n][zone]))
            for n in range(count)
            for zone in kit.zones
        } | {place: self.zones[place] for place in ("stock", "pile")}
        names = (*self.names[:count], *map(default_name, range(have, count)))
        draft = (
            self if count == have else self.without_key("dealer").with_keys(turn=self.turn % count)
        )
        return replace(draft, names=names, zones=zones, seat=self.seat % count)

    def revealed(self) -> Self:
        """With the unknown cards named, and the next few of the stock."""
        game = self.game()
        zones, shown = Draft.of_table(game.position()).zones, len(self.zones["stock"])
        stock, shown = game._state.stock, max(shown, STOCK_REVEALED)
        named = {**zones, "stock": stock[:shown]}
        return replace(self, zones=named, order=stock[shown:], out=game._state.gone)

    def reshuffled(self) -> Self:
        """With the unknown cards dealt anew, except where only the real ones make a valid call."""
        draft = replace(self, order=()).with_keys(seed=derive(self.keys["seed"], "again") % 10**6)
        for seat in range(len(self.names)):
            forgotten = {
                place: tuple(Unknown() if isinstance(s, Unknown) else s for s in self.zones[place])
                for place in (f"{seat} {zone}" for zone in self.kit.zones)
            }
            trial = replace(draft, zones={**draft.zones, **forgotten})
            draft = draft if trial.problem() else trial
        return draft

    # Keeping

    def to_data(self) -> dict[str, Any]:
        was = [slot.was or Unknown() for slot in self.slots if isinstance(slot, Unknown)]
        hidden = {"was": spell(tuple(was)), "order": write(self.order), "out": write(self.out)}
        return {"table": self._written(self.zones, self.rest), "seat": self.seat, **hidden}

    @classmethod
    def of_data(cls, data: object) -> Self:
        given = Fields(data, ["table", "seat", "was", "order", "out"])
        draft = cls.of_table(given.values.get("table"))
        was = iter(Unknown(None if w == "?" else card(w)) for w in given.text("was").split())
        zones = {
            place: tuple(next(was, slot) if isinstance(slot, Unknown) else slot for slot in slots)
            for place, slots in draft.zones.items()
        }
        seat = given.number("seat", range(len(draft.names)))
        order, out = cards(given.text("order")), cards(given.text("out"))
        return replace(draft, zones=zones, seat=seat, order=order, out=out)


def spell(slots: tuple[Slot, ...]) -> str:
    return " ".join("?" if isinstance(slot, Unknown) else str(slot) for slot in slots)
