"""A position being edited. It need not be playable yet, and every edit makes a new draft."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Self

from ...engine import CardkitError, Kit, derive
from ...engine.cards import Card, Cards, card, cards, without, write
from ...formats.house_rules import changed_rules, house_rules
from ...formats.layout import Layout
from ...formats.placing import named, read_zone, takes_the_rest
from ...formats.reading import Fields
from ...formats.scenario import SEEDS, keys
from ...games import kit_named_in
from ...play import Deal, Knowledge
from ...text import default_name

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
    others_seen: bool = False  # do cards left over count as seen, as in a file with no `out`?

    @classmethod
    def of_table(cls, table: Any) -> Self:
        """From a scenario's keys, its unknown cards left unknown."""
        kit = kit_named_in(table)
        given = Fields(table, keys(kit))
        seats = [Fields(s, ("name", *kit.zones)) for s in given.items("seats", kit.players[-1])]
        if len(seats) not in kit.players:
            raise given.wrong("seats", "at least {least}", least=kit.players[0])
        rules = house_rules(kit, given.values.get("rules", {}))
        pack = kit.pack(kit.players[-1], rules)  # a draft may hold more than it can play with

        def read(fields: Fields, key: str) -> list[Card | None]:
            return read_zone(fields, key, pack).cards[:LONGEST_ZONE]

        written = {f"{n} {z}": read(seat, z) for n, seat in enumerate(seats) for z in kit.zones}
        written |= {zone: read(given, zone) for zone in kit.shared[::-1]}
        hidden = iter(read_zone(given, "hidden", pack).cards)
        zones = {
            place: tuple(each or Unknown(next(hidden, None)) for each in zone)
            for place, zone in written.items()
        }
        order, out, rest = named(hidden), named(read(given, "out")), takes_the_rest(given)
        names = tuple(seat.text("name") or default_name(n) for n, seat in enumerate(seats))
        other = {key: given.values[key] for key in Layout.of(kit).keys if key in given}
        other |= {k: given.number(k, range(len(names))) for k in ("turn", "dealer") if k in given}
        other |= {"seed": given.number("seed", SEEDS)}
        other |= {key: given.text(key) for key in ("title", "question", "variant")}
        other |= {"rules": changed_rules(kit, rules)}
        other |= {"every_deal": True} if given.flag("every_deal") else {}
        draft = cls(kit, names, zones, other, rest, order[:LONGEST_ZONE], out)
        seat = given.number("you", range(len(names)), default=draft.turn)
        return replace(draft, seat=seat, others_seen=not rest and "out" not in given)

    @classmethod
    def of_game(cls, game: Deal, seat: int) -> Self:
        """From a game in play, as one seat knows it."""
        draft, table = cls.of_table(game.position()), game.table
        # Where cards are out of play unseen, the stock is not the rest of the pack.
        rest = bool(table.stock) and draft.others_seen
        unseen = (zone for zone in game.kit.shared if game.kit.sight[zone] == "nobody")
        zones = {**draft.zones, **{z: tuple(map(Unknown, getattr(table, z))) for z in unseen}}
        zones |= {"stock": ()} if rest else {}
        placed = Knowledge.of(game.kit).placed(game.view(seat))
        for number, zone_cards in enumerate(Layout.of(game.kit).held(table)):
            for zone, real in zone_cards.items():
                known = placed[number].get(zone, ())
                # Known cards go last, lest their places in a sorted hand hint at the others.
                hidden = without(real, known)
                shown = without(real, hidden) if hidden else real
                zones[f"{number} {zone}"] = (*map(Unknown, hidden), *shown)
        for grid in (zone for zone in game.kit.zones_for(len(game.names)) if zone.slots):
            place = grid.name if grid.seat is None else f"{grid.seat} {grid.name}"
            seen = game.view(seat).in_order(grid.name, grid.seat)
            pairs = zip(seen, table.every_place[grid.number], strict=True)
            zones[place] = tuple(known or Unknown(real) for known, real in pairs)
        draft = replace(draft, zones=zones, rest=rest, order=tuple(table.stock) if rest else ())
        draft = replace(draft, out=tuple(table.out), seat=seat, others_seen=False)
        for key in draft.extras:  # keep only those that matter, as the reader is shown them
            plainer = draft.without_key(key)
            if not plainer.error() and plainer.game().state == game.state:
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
    def pack(self) -> Cards:
        return self.kit.pack(len(self.names), self.rules)

    @property
    def extras(self) -> dict[str, Any]:
        layout = Layout.of(self.kit)
        return {k: self.keys[k] for k in layout.keys if k in self.keys and k not in layout.counters}

    @property
    def slots(self) -> list[Slot]:
        return [slot for zone in self.zones.values() for slot in zone]

    @property
    def unnamed(self) -> Cards:
        """The pack, less the cards named somewhere."""
        placed = (slot for slot in self.slots if isinstance(slot, Card))
        return without(self.pack, placed)

    @property
    def left_over(self) -> int:
        """How many cards have no place: the stock's rest if it has one, or else not in the game."""
        unknown = sum(isinstance(slot, Unknown) for slot in self.slots)
        return max(0, len(without(self.unnamed, self.out)) - unknown)

    def table(self) -> dict[str, Any]:
        """The scenario, from which `of_table` gives this draft back."""
        text = {place: spell(slots) for place, slots in self.zones.items()}
        table = {"game": self.kit.name, "you": self.seat}
        table |= {
            key: value
            for key, value in self.keys.items()
            if value not in ("", {}) or key in self.extras
        }
        table |= {zone: text[zone] for zone in self.kit.shared}
        table["stock"] = f"{text['stock']} {'*' * self.rest}".strip()
        was = tuple(slot.was or slot for slot in self.slots if isinstance(slot, Unknown))
        if hidden := spell(was + self.order).rstrip("? "):
            table["hidden"] = hidden
        if self.out or not (self.rest or self.others_seen):
            table["out"] = write(self.out)
        table["seats"] = [
            {"name": name} | {zone: text[f"{n} {zone}"] for zone in self.kit.zones}
            for n, name in enumerate(self.names)
        ]
        return table

    def game(self) -> Deal:
        return Deal(self.kit, self.table())

    def error(self) -> CardkitError | None:
        """Why this cannot be played, if it cannot."""
        try:
            ending = self.game().ending(None)
        except CardkitError as error:
            return error
        return CardkitError("The game is already over. {ending}", ending=ending) if ending else None

    # Editing

    def with_keys(self, **changes: Any) -> Self:
        return replace(self, keys={**self.keys, **changes})

    def without_key(self, key: str) -> Self:
        return replace(self, keys={k: value for k, value in self.keys.items() if k != key})

    def with_rules(self, rules: Any) -> Self:
        """Other rules are no longer the variant that was named, and may have a smaller pack."""
        if rules == self.rules:
            return self
        draft = self.with_keys(rules=changed_rules(self.kit, rules), variant="")
        return replace(draft, out=without(draft.out, without(draft.out, draft.unnamed)))

    def with_rest(self, rest: bool) -> Self:
        return replace(self, rest=rest, others_seen=False)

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
        dealt = Layout.of(kit).held(kit.deal(count, 0, kit.house_rules, Random(0)))
        zones = {
            f"{n} {zone}": self.zones.get(f"{n} {zone}", (Unknown(),) * len(dealt[n][zone]))
            for n in range(count)
            for zone in kit.zones
        } | {place: self.zones[place] for place in kit.shared[::-1]}
        names = (*self.names[:count], *map(default_name, range(have, count)))
        draft = replace(self, names=names, zones=zones, seat=self.seat % count)
        if count == have:
            return draft
        numbers = [key for key, value in self.extras.items() if type(value) is not str]
        for key in ("dealer", *numbers):
            draft = draft.without_key(key)  # it numbers a seat, which may have gone
        too_many = without(self.out, draft.unnamed)  # fewer players may mean fewer packs
        return replace(draft, out=without(self.out, too_many)).with_keys(turn=self.turn % count)

    def revealed(self) -> Self:
        """With the unknown cards named, and the next few of the stock."""
        game = self.game()
        zones, shown = Draft.of_table(game.position()).zones, len(self.zones["stock"])
        stock, shown = tuple(game.table.stock), max(shown, STOCK_REVEALED)
        zones, out = {**zones, "stock": stock[:shown]}, tuple(game.table.out)
        return replace(self, zones=zones, order=stock[shown:], out=out, others_seen=False)

    def reshuffled(self) -> Self:
        """With the unknown cards dealt anew, except where only the real ones make a valid call."""
        draft = replace(self, order=()).with_keys(seed=derive(self.keys["seed"], "again") % 10**6)
        seats = ([f"{n} {zone}" for zone in self.kit.zones] for n in range(len(self.names)))
        for places in (self.kit.shared, *seats):
            forgotten = {
                place: tuple(Unknown() if isinstance(s, Unknown) else s for s in self.zones[place])
                for place in places
            }
            trial = replace(draft, zones={**draft.zones, **forgotten})
            draft = draft if trial.error() else trial
        return draft

    # Keeping

    @classmethod
    def of_data(cls, data: object) -> Self:
        if not (isinstance(data, Mapping) and "table" in data):
            return cls.of_table(data)
        # As first kept: a plain scenario, and beside it what that could not say.
        given = Fields(data, ["table", "seat", "was", "order", "out"])
        draft = cls.of_table(given.values.get("table"))
        was = iter(Unknown(None if w == "?" else card(w)) for w in given.text("was").split())
        zones = dict(draft.zones)
        for place in (*list(zones)[:-2], "stock", "pile"):
            zones[place] = tuple(
                next(was, s) if isinstance(s, Unknown) else s for s in zones[place]
            )
        seat = given.number("seat", range(len(draft.names)))
        order, out = cards(given.text("order")), cards(given.text("out"))
        draft = replace(draft, zones=zones, seat=seat, order=order, out=out)
        return replace(draft, others_seen=draft.others_seen and not out)


def spell(slots: tuple[Slot, ...]) -> str:
    return " ".join("?" if isinstance(slot, Unknown) else str(slot) for slot in slots)
