"""Draws a scene as a card table. Live tables, pictures and printouts all come from here."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ...engine.cards import Card, Cards, how_many, spoken
from ...engine.scene import Pick, Scene
from ..toolkit.faces import BACK, art, backs, face
from ..toolkit.markup import Child, Html, join, tag


def key_of(pick: Pick) -> str:
    return f"{pick.zone} {pick.card or '-'} {pick.number}"


@dataclass
class Felt:
    scene: Scene
    names: Sequence[str]
    near: int  # the seat at the bottom
    dealer: int | None = None
    labels: Mapping[int, str] = field(default_factory=dict)  # said of a seat, after its name
    open_hands: Mapping[int, Cards] = field(default_factory=dict)  # other hands to show
    news: Child = None
    playable: Callable[[Pick], bool | None] | None = None  # None draws a picture; so may a pick
    picked: tuple[Pick, ...] = ()
    fresh: Cards = ()  # cards that have just joined the viewer's hand
    picks: dict[str, Pick] = field(default_factory=dict)  # what `draw` made pressable, by key

    def draw(self) -> Html:
        players = len(self.scene.places)
        others = [(self.near + step) % players for step in range(1, players)]
        aside = 0 if len(others) < 2 else 1 if len(others) < 6 else 2
        cut = len(others) - aside
        sides = {"left": others[:aside], "top": others[aside:cut], "right": others[cut:]}
        around = (tag(f"div.ck-{side}", map(self._seat, seats)) for side, seats in sides.items())
        return tag(
            "div.ck-felt",
            tag("div.ck-others", around),
            tag("div.ck-middle", self._stock(), self._pile(), tag("div.ck-news", self.news)),
            self._seat(self.near),
            data_players=players,
        )

    def _seat(self, seat: int) -> Html:
        place, mine = self.scene.places[seat], seat == self.scene.seat
        plate = tag(
            "div.ck-plate",
            tag("span.ck-name", self.names[seat]),
            seat in self.labels and tag("small", self.labels[seat]),
            seat == self.dealer
            and tag("span.ck-dealer", "D", role="img", aria_label="dealer", title="Dealer"),
        )
        hand = self._own_hand() if mine else self._other_hand(seat)
        cards = [self._table_cards(seat), hand]
        return tag(
            "div.ck-seat"
            + (".ck-near" if seat == self.near else "")
            + (".ck-mine" if mine else ""),
            plate,
            tag("div.ck-holdings", cards if mine else cards[::-1]),
            tag("div.ck-note", place.note) if place.note else None,
            role="group",
            aria_label=self.names[seat],
            aria_current="true" if seat == self.scene.turn else None,
            data_key=f"seat {seat}",
        )

    def _own_hand(self) -> Html:
        copies, fresh = Counter[Card](), list(self.fresh)
        groups = []
        for group in self.scene.hand:
            cards = []
            for card in group.cards:
                mark = "star" if card in self.scene.starred else "new" if card in fresh else None
                if card in fresh:
                    fresh.remove(card)
                cards.append(self._card(Pick("hand", card, copies[card]), mark))
                copies[card] += 1
            label = tag("small", group.label) if group.label else None
            groups.append(tag("div.ck-group.ck-named" if label else "div.ck-group", cards, label))
        return tag(
            "div.ck-hand" + (".ck-many" if copies.total() > 14 else ""),
            groups,
            role="group",
            aria_label="Your hand",
            data_spot=f"hand {self.scene.seat}",
        )

    def _other_hand(self, seat: int) -> Html:
        place = self.scene.places[seat]
        shown = self.open_hands.get(seat, place.shown)
        hidden = place.hand_size - len(shown)
        fan = tag(
            "span.ck-fan",
            backs(hidden, most=5),
            tag("span.ck-count", hidden),
            role="img",
            aria_label=f"{how_many(hidden)} in hand",
        )
        return tag(
            "div.ck-held", fan if hidden else None, map(face, shown), data_spot=f"hand {seat}"
        )

    def _table_cards(self, seat: int) -> Html | None:
        place, mine = self.scene.places[seat], seat == self.scene.seat
        stacks = []
        for slot in range(max(len(place.up), place.down_size)):
            under = top = None
            if slot < place.down_size:
                in_reach = mine and slot >= len(place.up)
                under = self._card(Pick("down", None, slot)) if in_reach else BACK
            if slot < len(place.up):
                card = place.up[slot]
                top = (
                    self._card(Pick("up", card, place.up[:slot].count(card)))
                    if mine
                    else face(card)
                )
            stacks.append(tag("span.ck-stack", under, top))
        if not stacks:
            return None
        label = f"On the table: {len(place.up)} face up, {place.down_size} face down"
        return tag(
            "div.ck-laid",
            stacks,
            role="group",
            aria_label=label,
            data_spot=f"table {seat}",
            data_caption="On the table" if mine and not place.note else None,
        )

    def _card(self, pick: Pick, mark: str | None = None) -> Html:
        if pick.card is None:
            label = f"Face-down card {pick.number + 1}"
            return self._pressable(pick, "ck-card.ck-back", None, label) or BACK
        found = self._pressable(
            pick,
            "ck-card",
            art(pick.card),
            spoken(pick.card),
            data_card=pick.card,
            data_mark=mark,
            aria_pressed=str(pick in self.picked).lower(),
            title=mark and mark.title(),
        )
        return found or face(pick.card)

    def _pressable(
        self, pick: Pick, classes: str, inside: Child, label: str, **attributes: object
    ) -> Html | None:
        if self.playable is None or pick.zone not in self.scene.pressable:
            return None
        key = key_of(pick)
        self.picks[key] = pick
        playable = self.playable(pick)
        return tag(
            f"button.{classes}" + {True: ".ck-can", False: ".ck-cannot", None: ""}[playable],
            inside,
            type="button",
            aria_label=label,
            aria_description={True: "playable", False: "not playable", None: None}[playable],
            data_do="pick",
            data_arg=key,
            data_key=key,
            data_focus=playable,
            **attributes,
        )

    def _stock(self) -> Html:
        size = self.scene.stock_size
        return self._heap("stock", backs(size, most=3), size, f"Stock, {how_many(size)}")

    def _pile(self) -> Html:
        size, seen = self.scene.pile_size, self.scene.pile
        label = f"Pile, {how_many(size)}" + (f", {spoken(seen[-1])} on top" if seen else "")
        cards = (tag("span.ck-card", art(card), data_card=card) for card in seen)
        return self._heap("pile", join(cards), size, label)

    def _heap(self, zone: str, cards: Html, size: int, label: str) -> Html:
        classes = f"ck-heap.ck-{zone}"
        heap = self._pressable(Pick(zone), classes, cards, label, data_spot=zone)
        heap = heap or tag(f"span.{classes}", cards, role="img", aria_label=label, data_spot=zone)
        return tag(
            "div.ck-spot", heap, tag("small", f"{zone.title()} · {size}", aria_hidden="true")
        )
