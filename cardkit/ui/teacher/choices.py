"""What the teacher's forms share."""

from ...analysis.arguments import whole
from ...engine.errors import CardkitError
from ...engine.kit import Kit
from ...engine.language import N_
from ...engine.scenario import SEEDS
from ...engine.wording import tr
from ...games import TAUGHT, kit_for
from ..toolkit.fields import Field, Form

_LEVELS = N_("random"), N_("easy"), N_("basic"), N_("strong")


def game_choice(form: Form) -> Field[Kit]:
    chosen = form.select("game", tr("Game"), {name: kit_for(name).book.title for name in TAUGHT})
    return Field(kit_for(chosen.value), chosen.html)


def level_choice(form: Form, kit: Kit) -> Field[str]:
    levels = {level: tr(level) if level in _LEVELS else level for level in kit.bots}
    return form.select("level", tr("Bots"), levels, "easy")


def number_in(field: Field[str], label: str) -> int:
    if not field.value.strip():
        raise CardkitError("Type a number.")
    return whole(label, field.value, SEEDS)
