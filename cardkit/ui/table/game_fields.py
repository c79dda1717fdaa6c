"""The fields that choose a game, how many play it, and its house rules."""

from ...authoring.register import kit_for, titles
from ...play import Deal
from ...text import Sense, tr
from ..toolkit.fields import Form
from ..toolkit.house_rules import RuleFields, folded_fields
from ..toolkit.markup import Html, join


class GameFields:
    """What nobody has changed is as in the game that it is `like`."""

    def __init__(self, form: Form, like: Deal | None = None, seats: str = "") -> None:
        game = form.select("game", tr("Game"), titles(), like.kit.name if like else None)
        self.kit = kit = kit_for(game.value)
        usual = min(
            max(len(like.names) if like else kit.usual_players, kit.players[0]), kit.players[-1]
        )
        counts = {count: count for count in kit.players}
        self._count = form.select("players", seats or tr("Players"), counts, usual)
        self._like = like if like and like.kit is kit else None
        self._rules = RuleFields(form, kit.name, kit, self._like and self._like.rules)
        self.fields = join(game.html, self._count.html)

    @property
    def folded_rules(self) -> Html:
        changes = " ".join(self.kit.book.changes(self._rules.value))
        said = changes or tr(Sense("None", "no house rule is chosen"))
        return self._rules.html and folded_fields(tr("House rules"), said, self._rules.html)

    def game(self) -> Deal:
        """A deal that stands only for the choices."""
        like, rules = self._like, self._rules.value
        variant = like.setting.variant if like and like.rules == rules else ""
        return Deal.dealt(self.kit, self._count.value, rules, 0, variant)
