"""The variant that is being invented, and the form that changes it."""

import re

from ...authoring.register import GAMES, featured, kit_for, titles
from ...engine import RANKS, AnyOf, Card, rank_name
from ...formats.scenario import LONGEST_NAME
from ...play import HUMAN, Deal
from ...text import tr
from ..table.rulebook import UNNAMED, shown_variant
from ..table.setup import names_for
from ..toolkit.faces import badge
from ..toolkit.fields import Form
from ..toolkit.house_rules import RuleFields
from ..toolkit.markup import Child, Html, button, choices, group, tag

_MOST_PLAYERS = 4  # with more, some rules leave too few cards to deal
_UNPRINTABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff]")


class Variant:
    """As the form stands. What nobody has changed is as in the game `given`, from a link."""

    def __init__(self, form: Form, given: Deal | None) -> None:
        self._form = form
        game = form.typed.get("game", given.kit.name if given else "")
        self.kit = kit = kit_for(game if game in titles() else featured()[0])
        start = given if given and given.kit is kit else None
        self._rules = RuleFields(form, kit.name, kit, start and start.rules)
        self.rules = self._rules.value
        counts = {n: n for n in kit.players if n <= max(_MOST_PLAYERS, kit.players[0])}
        seats = min(len(start.names), max(counts)) if start else kit.usual_players
        self._players = form.select("players", tr("Players"), counts, seats)
        self.players = self._players.value
        self._name = form.text(
            f"{kit.name} name",
            tr("Name your game"),
            shown_variant(start.setting.variant) if start else "",
            maxlength=LONGEST_NAME,
            placeholder=tr(UNNAMED),
        )
        self._rank = rank if (rank := form.typed.get("rank")) in RANKS else "7"

    @property
    def is_usual(self) -> bool:
        return bool(self.rules == self.kit.house_rules)

    @property
    def name(self) -> str:
        name = " ".join(_UNPRINTABLE.sub(" ", self._name.value[:LONGEST_NAME]).split())
        if name == tr(UNNAMED):
            return UNNAMED
        return name or ("" if self.is_usual else UNNAMED)

    @property
    def shown_name(self) -> str:
        return shown_variant(self.name)

    def deal(self, seed: int | None = None) -> Deal:
        names = names_for([HUMAN, *["basic"] * (self.players - 1)])
        return Deal.dealt(self.kit, names, self.rules, seed, self.name)

    def give(self, power: str) -> None:
        """To the rank that is chosen."""
        for key, rule in self.kit.book.invented.items():
            if power in rule.powers:
                self._form.fill(f"{self.kit.name} {key} {self._rank}", power)

    def rows(self) -> Child:
        offered = [(title, n) for n, title in titles().items() if n in (*GAMES, self.kit.name)]
        games = choices("game", offered, self.kit.name)
        invented = self.kit.book.invented.items()
        numbers = [self._rules.invented[key].html for key, rule in invented if not rule.powers]
        powers = self._powers() if self.kit.book.powers else None
        switches = self._rules.switches
        first = powers or numbers or switches or tag("p", tr("This game has no house rules yet."))
        more = (
            tag("div.ck-fields", self._players.html, powers and numbers),
            bool(invented) and switches,
        )
        play = button(tr("Play it"), "play", kind="primary")
        return [
            group("div.ck-tabs", tr("Game"), games),
            first,
            self._changes(),
            tag("details", tag("summary", tr("More to change")), more, data_key="more"),
            tag("div.ck-form-buttons", self._name.html, play, data_key="next"),
        ]

    def _powers(self) -> Child:
        now = self.kit.book.powers_in(self.rules)[self._rank]
        question = tr("What does {card} do?", card=AnyOf((self._rank,)))
        powers = (
            button([badge(key), power.name], "power", key, aria_pressed=key == now)
            for key, power in self.kit.book.powers.items()
        )
        return [
            tag(
                "fieldset.ck-ranks", tag("legend", tr("Pick a rank")), map(self._rank_button, RANKS)
            ),
            tag("fieldset.ck-powers", tag("legend", question), powers),
        ]

    def _rank_button(self, rank: str) -> Html:
        power = self.kit.book.powers_in(self.rules)[rank]
        label = f"{rank_name(Card(rank, 'S'))}: {self.kit.book.powers[power].name}"
        pressed = rank == self._rank
        return button([rank, badge(power)], "rank", rank, aria_pressed=pressed, aria_label=label)

    def _changes(self) -> Html:
        changes = self.kit.book.changes(self.rules)
        said = (tag("p", each) for each in changes or [tr("So far, these are the usual rules.")])
        return tag("div.ck-finding", said, data_key="changes")
