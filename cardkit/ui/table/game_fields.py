"""The fields that choose a game, how many play it, and its house rules."""

from ...authoring.register import kit_for, titles
from ...play import Deal
from ...text import Sense, tr
from ..toolkit.fields import Form
from ..toolkit.house_rules import RuleFields, folded_fields
from ..toolkit.markup import Html, join


class GameFields:
    """What nobody has changed is as in the game that it is `like`. Names start with `prefix`."""

    def __init__(
        self, form: Form, like: Deal | None = None, seats: str = "", prefix: str = ""
    ) -> None:
        game = form.select(f"{prefix}game", tr("Game"), titles(), like.kit.name if like else None)
        self.kit = kit = kit_for(game.value)
        wanted = len(like.names) if like else kit.usual_players
        usual = min(max(wanted, kit.players[0]), kit.players[-1])
        counts = {count: count for count in kit.players}
        self.count = form.select(f"{prefix}players", seats or tr("Players"), counts, usual)
        in_force = like.rules if like and like.kit is kit else None
        self.rules = RuleFields(form, prefix + kit.name, kit, in_force)
        self.variant = like.setting.variant if like and self.rules.value == in_force else ""
        self.fields = join(game.html, self.count.html)

    @property
    def folded_rules(self) -> Html:
        changes = " ".join(self.kit.book.changes(self.rules.value))
        said = changes or tr(Sense("None", "no house rule is chosen"))
        return self.rules.html and folded_fields(tr("House rules"), said, self.rules.html)

    def game(self) -> Deal:
        """A deal that stands only for the choices."""
        return Deal.dealt(self.kit, self.count.value, self.rules.value, 0, self.variant)
