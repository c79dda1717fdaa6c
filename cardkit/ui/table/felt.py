"""Draws a scene as a card table. Live tables, pictures and printouts all come from here."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ...engine import Card, Cards
from ...play import Pick, Scene, Sign, Spot
from ...text import N_, Plural, Sense, how_many, shown_name, tr
from ..toolkit.faces import BACK, art, backs, called, face
from ..toolkit.markup import Child, Html, group, join, tag
from .tricks import draw_tricks

_WAYS = {"clockwise": N_("Play goes clockwise"), "anticlockwise": N_("Play goes anticlockwise")}
_MARKS = {"star": N_("Star"), "new": Sense("New", "a card that has just joined the hand")}
_IN_HAND = Plural("{count} card in hand", "{count} cards in hand")


def sides(players: int) -> dict[int, str]:
    """Labels for the first seat's neighbours, where left and right are not the same player."""
    return {1: tr("on your left"), players - 1: tr("on your right")} if players > 2 else {}


def key_of(pick: Pick) -> str:
    key = f"{pick.zone} {pick.card or '-'} {pick.number}"
    return key if pick.seat is None else f"{key} {pick.seat}"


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
    pointed: Cards = ()  # a copy for each: the viewer's own first, then any other in sight
    picks: dict[str, Pick] = field(default_factory=dict)  # what `draw` made pressable, by key

    def draw(self) -> Html:
        players = len(self.scene.seats)
        others = [(self.near + step) % players for step in range(1, players)]
        aside = 0 if len(others) < 2 else 1 if len(others) < 6 else 2
        cut = len(others) - aside
        edges = {"left": others[:aside], "top": others[aside:cut], "right": others[cut:]}
        self._to_point = Counter(self.pointed)
        near = self._seat(self.near)
        around = (tag(f"div.ck-{side}", map(self._seat, seats)) for side, seats in edges.items())
        middle = self._middle([*others, self.near])
        return tag(
            "div.ck-felt" + ".ck-tight" * self.scene.is_tight,
            tag("div.ck-others", around),
            middle,
            near,
            self._direction(),
            data_players=players,
        )

    def _middle(self, seats: list[int]) -> Html:
        scene, news = self.scene, tag("div.ck-news", self.news)
        notes = [tag("div.ck-note", note) for note in scene.notes]
        below = notes and tag("div.ck-notes", notes)
        if not scene.last_trick:
            return tag("div.ck-middle", map(self._spot, scene.middle), news, below)
        spots = [self._spot(spot) for spot in scene.middle if spot.cards or spot.hidden]
        trick, last = draw_tricks(scene, self.names, seats, self._face)
        beside = tag("div.ck-beside-trick", spots, len(notes) < 2 and notes, last)
        return tag("div.ck-middle.ck-tricks", beside, trick, news, len(notes) > 1 and below)

    def _direction(self) -> Html | None:
        if not (way := self.scene.direction):
            return None
        said = tr(_WAYS[way]) if way in _WAYS else tr("Play goes {way}", way=way)
        return tag(f"div.ck-direction.ck-{way}", said, data_key="direction")

    def _sign(self, card: Card) -> Sign | None:
        trump = Sign("trump", tr("trump")) if card in self.scene.trumps else None
        return self.scene.signs.get(card.rank, trump)

    def _face(self, card: Card) -> Html:
        return face(card, self._sign(card), self._point_at(card))

    def _point_at(self, card: Card) -> bool:
        self._to_point[card] -= 1
        return self._to_point[card] >= 0

    def _seat(self, seat: int) -> Html:
        place, mine = self.scene.seats[seat], seat == self.scene.seat
        name = shown_name(self.names[seat])
        plate = tag(
            "div.ck-plate",
            tag("span.ck-name", name, translate="no"),
            seat in self.labels and tag("small", self.labels[seat]),
            seat == self.dealer and _dealers_badge(),
            seat in self.scene.chosen
            and tag("span.ck-dealer", "✓", role="img", aria_label=tr("has chosen")),
        )
        hand = self._own_hand() if mine else self._other_hand(seat)
        spots = (each for each in place.spots if each.zone != "trick" or not self.scene.last_trick)
        cards = [[self._laid(seat, spot) for spot in spots], hand]
        is_partner = seat != self.near and place.side == self.scene.seats[self.near].side
        partner = place.side is not None and is_partner and self.scene.seat is not None
        return group(
            "div.ck-seat" + ".ck-near" * (seat == self.near) + ".ck-mine" * mine,
            name,
            plate,
            tag("div.ck-holdings", cards if mine else cards[::-1]),
            partner and tag("div.ck-partner", tr("partner")),
            tag("div.ck-note", place.note) if place.note else None,
            data_side=None if place.side is None else str(place.side),
            aria_current="true" if seat == self.scene.turn else None,
            data_key=f"seat {seat}",
        )

    def _own_hand(self) -> Html:
        copies, fresh = Counter[Card](), list(self.fresh)
        groups = []
        for bunch in self.scene.hand:
            cards = []
            for card in bunch.cards:
                mark = "star" if card in self.scene.starred else "new" if card in fresh else None
                if card in fresh:
                    fresh.remove(card)
                cards.append(self._card(Pick("hand", card, copies[card]), mark))
                copies[card] += 1
            label = tag("small", bunch.label) if bunch.label else None
            groups.append(tag("div.ck-group.ck-named" if label else "div.ck-group", cards, label))
        is_many = copies.total() > (6 if self.scene.is_tight else 9)
        return group(
            "div.ck-hand" + ".ck-many" * is_many,
            tr("Your hand"),
            groups,
            data_spot=f"hand {self.scene.seat}",
            data_label=tr("In your hand"),
        )

    def _other_hand(self, seat: int) -> Html:
        place = self.scene.seats[seat]
        shown = self.open_hands.get(seat, place.shown)
        hidden = place.hand_size - len(shown)
        held = backs(hidden, most=5), tag("span.ck-count", hidden)
        fan = tag("span.ck-fan", held, role="img", aria_label=tr(_IN_HAND, count=hidden))
        cards = fan if hidden else None, map(self._face, shown)
        return tag("div.ck-held", cards, data_spot=f"hand {seat}")

    def _laid(self, seat: int, spot: Spot) -> Html | None:
        mine, size = seat == self.scene.seat, len(spot.cards) + spot.hidden
        if not size:
            return None
        if spot.rows:
            return self._grid(spot, f"table {seat}")
        if spot.is_heap:
            top = self._face(spot.cards[-1]) if spot.cards else BACK
            fan = "span.ck-fan.ck-small" if mine else "span.ck-fan"
            cards: Child = tag(fan, top, tag("span.ck-count", size))
        else:
            slots = range(max(len(spot.cards), spot.hidden))
            cards = (self._stack(spot, slot, mine) for slot in slots)
        # Where cards may lie on others it is plain what they are. Anything else needs its name.
        named = not spot.under or (mine and not self.scene.seats[seat].note)
        up, down = len(spot.cards), spot.hidden
        return group(
            "div.ck-laid" + ("" if spot.under else ".ck-labelled"),
            tr("{place}: {up} face up, {down} face down", place=spot.label, up=up, down=down),
            cards,
            data_spot=f"table {seat}",
            data_caption=spot.label if named else None,
        )

    def _grid(self, spot: Spot, name: str) -> Html:
        cells = (
            tag("span.ck-card.ck-gap") if is_gap else self._card(pick)
            for row in spot.rows
            for pick, is_gap in row
        )
        columns = f"--columns:{len(spot.rows[0])}"
        return group("div.ck-cells", spot.label, cells, style=columns, data_spot=name)

    def _stack(self, spot: Spot, slot: int, mine: bool) -> Html:
        under = top = None
        if slot < spot.hidden:
            in_reach = mine and slot >= len(spot.cards)
            under = self._card(Pick(spot.under or spot.zone, None, slot)) if in_reach else BACK
        if slot < len(spot.cards):
            top = self._card(_pick_of(spot, slot)) if mine else self._face(spot.cards[slot])
        return tag("span.ck-stack", under, top)

    def _card(self, pick: Pick, mark: str | None = None) -> Html:
        if pick.card is None:
            label = tr("Face-down card {number}", number=pick.number + 1)
            state = {"aria_pressed": True} if pick in self.picked else {}
            back = self._pressable(pick, "ck-card.ck-back", None, label, translate="no", **state)
            return back or BACK
        sign, pointed = self._sign(pick.card), self._point_at(pick.card)
        found = self._pressable(
            pick,
            "ck-card",
            art(pick.card, sign),
            called(pick.card, sign),
            data_card=pick.card,
            data_mark=mark,
            data_pointed=pointed,
            aria_pressed=pick in self.picked,
            title=mark and tr(_MARKS[mark]),
            data_label=mark == "new" and tr("new"),
            translate="no",
        )
        return found or face(pick.card, sign, pointed)

    def _pressable(
        self, pick: Pick, classes: str, inside: Child, label: str, **attributes: object
    ) -> Html | None:
        if self.playable is None or pick.zone not in self.scene.pressable:
            return None
        playable = self.playable(pick)
        if pick.seat not in (None, self.scene.seat) and not playable:
            return None  # in another's grid
        key = key_of(pick)
        self.picks[key] = pick
        said = None if playable is None else tr("playable" if playable else "not playable")
        return tag(
            f"button.{classes}" + {True: ".ck-can", False: ".ck-cannot", None: ""}[playable],
            inside,
            type="button",
            aria_label=label,
            aria_description=said,
            data_do="pick",
            data_arg=key,
            data_key=key,
            data_focus=playable,
            **attributes,
        )

    def _spot(self, spot: Spot) -> Html:
        size, seen = len(spot.cards) + spot.hidden, spot.cards
        if spot.rows:
            cards = self._grid(spot, spot.zone)
        elif spot.is_heap:
            cards = self._heap(spot, size)
        else:
            row = (self._card(_pick_of(spot, slot)) for slot in range(len(seen)))
            cards = group("div.ck-line", spot.label, row, data_spot=spot.zone)
        # "1" might be read as its worth.
        is_one_card = self.scene.is_tight and size == len(seen) == 1
        caption = spot.label if is_one_card else f"{spot.label} · {size}"
        return tag("div.ck-spot", cards, tag("small", caption, aria_hidden="true"))

    def _heap(self, spot: Spot, size: int) -> Html:
        seen, is_face_down = spot.cards, spot.zone == "stock" or (size and not spot.cards)
        count = how_many(size)
        label = f"{spot.label}, {count}"
        if seen:
            top = called(seen[-1], self._sign(seen[-1]))
            label = tr("{place}, {cards}, {top} on top", place=spot.label, cards=count, top=top)
        cards = backs(size, most=3) if is_face_down else join(map(self._in_a_heap, seen))
        classes = "ck-heap.ck-stock" if is_face_down else "ck-heap.ck-pile"
        heap = self._pressable(Pick(spot.zone), classes, cards, label, data_spot=spot.zone)
        return heap or tag(
            f"span.{classes}", cards, role="img", aria_label=label, data_spot=spot.zone
        )

    def _in_a_heap(self, card: Card) -> Html:
        inside, pointed = art(card, self._sign(card)), self._point_at(card)
        return tag("span.ck-card", inside, data_card=card, data_pointed=pointed, translate="no")


def _dealers_badge() -> Html:
    letter = tr(Sense("D", "one letter, on the dealer’s badge"))
    return tag("span.ck-dealer", letter, role="img", aria_label=tr("dealer"), title=tr("Dealer"))


def _pick_of(spot: Spot, slot: int) -> Pick:
    card = spot.cards[slot]
    return Pick(spot.zone, card, spot.cards[:slot].count(card))
