"""Setting up a game: who sits where, and the form that asks."""

from collections import Counter

from ...analysis.advice import bot_label
from ...engine import CardkitError, at
from ...formats.reading import Fields, whole_number
from ...formats.scenario import LONGEST_NAME, SEEDS
from ...games import open_text
from ...play import HUMAN, Bots, Deal, Match
from ...text import BOT_NAMES, Counted, Message, Sense, default_name, shown_name, tr
from ..toolkit.fields import Form, file_field
from ..toolkit.links import query
from ..toolkit.markup import Child, tag
from .game_fields import GameFields
from .side import Side

_OUR_NAMES = ("You", *map(default_name, range(len(BOT_NAMES))))  # stored in English


def names_for(players: list[str]) -> list[str]:
    """Names for seats that were given none."""
    alone = players.count(HUMAN) == 1
    return [
        BOT_NAMES[seat] if player != HUMAN else "You" if alone else default_name(seat)
        for seat, player in enumerate(players)
    ]


def bots_among(players: list[str]) -> dict[int, str]:
    return {seat: player for seat, player in enumerate(players) if player != HUMAN}


def seated(game: Deal, players: list[str], open_hands: bool = False) -> Side:
    """A game with these players. "You" is renamed, unless that seat is the only person's."""
    names = [
        usual if name.lower() == "you" and usual != "You" else name
        for name, usual in zip(game.names, names_for(players), strict=True)
    ]
    if names != game.names:
        scenario = game.scenario()
        if "seats" in scenario:
            seats = zip(scenario["seats"], names, strict=True)
            scenario["seats"] = [seat | {"name": name} for seat, name in seats]
        else:
            scenario["players"] = names
        game = Deal(game.kit, scenario)
    return Side(Match(game, bots_among(players)), open_hands)


def shared_side(text: str, seats: str = "") -> Side:
    """A shared game. Unless `seats` says otherwise, you are the seat to act, among `basic` bots."""
    game = open_text(text)
    players = [HUMAN if seat == (game.turn or 0) else "basic" for seat in range(len(game.names))]
    if seats:
        players = seats.lower().split(",")
        if len(players) != len(game.names):
            raise CardkitError(
                "The link seats {count} in a game for {seats}.",
                count=Counted(len(players), "player"),
                seats=len(game.names),
            )
    return seated(game, players)


class Setup:
    """The form for a new game as it stands. What nobody has changed is as at the table `now`."""

    def __init__(self, form: Form, now: Side) -> None:
        self._game = game = GameFields(form, now.game, prefix="form ")
        players, levels = now.match.players(), Bots.of(game.kit).levels
        kinds = {HUMAN: tr("a person")} | {level: bot_label(level) for level in levels}
        self._players = [
            form.select(
                f"form player {seat}", tr("Seat {number} is played by", number=seat + 1), kinds, who
            )
            for seat, who in zip(range(game.count.value), players + ["easy"] * 9, strict=False)
        ]
        given = zip(now.game.names, names_for(players), strict=True)
        self._shown = {name: shown_name(name) for name in _OUR_NAMES}
        typed = ("" if name == usual else self._shown.get(name, name) for name, usual in given)
        chosen = dict(enumerate(typed))
        self._usual_names = names_for([player.value for player in self._players])
        self._names = [
            form.text(
                f"form name {seat}",
                tr("Seat {number}", number=seat + 1),
                chosen.get(seat, ""),
                placeholder=shown_name(usual),
            )
            for seat, usual in enumerate(self._usual_names)
        ]
        self._open = form.tick("form open", tr("Open hands: show everyone’s cards"), now.open_hands)
        self._seed = form.text(
            "form seed", tr("Seed"), placeholder=tr("A number, to repeat a deal")
        )
        self._shared = form.lines("form shared", tr("Or paste a shared game"), rows=2)

    def rows(self) -> Child:
        seats = zip(self._names, self._players, strict=True)
        return [
            tag("div.ck-pair", self._game.fields),
            tag("div.ck-seats", (tag("div.ck-pair", name.html, who.html) for name, who in seats)),
            self._game.rules.html,
            tag("h3", tr("Extras")),
            self._open.html,
            self._seed.html,
            self._shared.html,
            file_field(tr("Or open a game’s file"), "upload"),
        ]

    def action(self) -> str:
        """The last fields may be out of sight, so the button says when they count."""
        if self._shared.value.strip():
            return tr("Open it")
        if seed := self._seed.value.strip():
            return tr("Deal seed {seed}", seed=seed[:20])
        return tr(Sense("Deal", "a button that deals the cards"))

    def side(self) -> Side:
        if shared := self._shared.value.strip():
            return shared_side(shared, query(shared).get("seats", ""))
        names = [self._name(seat) for seat in range(len(self._names))]
        [(name, seats)] = Counter(name.casefold() for name in names).most_common(1)
        if seats > 1:
            twin = next(each for each in names if each.casefold() == name)
            raise CardkitError(
                "Two players are called {name}. Give each a name of their own.",
                name=shown_name(twin),
            )
        typed = self._seed.value.strip()
        seed = whole_number(tr("Seed"), typed, SEEDS) if typed else None
        game = Deal.dealt(self._game.kit, names, self._game.rules.value, seed, self._game.variant)
        return seated(game, [player.value for player in self._players], self._open.value)

    def _name(self, seat: int) -> str:
        with at(Message("Seat {number}", number=seat + 1)):
            key = tr("name")
            typed = Fields({key: self._names[seat].value}, [key]).text(key, LONGEST_NAME)
        name = " ".join(typed.split())
        ours = (english for english, shown in self._shown.items() if shown == name)
        return next(ours, name) or self._usual_names[seat]
