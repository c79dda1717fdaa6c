"""What the teacher's forms share."""

from ...analysis.arguments import whole
from ...engine.errors import CardkitError
from ...engine.kit import Kit
from ...engine.scenario import SEEDS
from ...games import TAUGHT, kit_for
from ..toolkit.fields import Field, Form


def game_choice(form: Form) -> Field[Kit]:
    chosen = form.select("game", "Game", {name: kit_for(name).book.title for name in TAUGHT})
    return Field(kit_for(chosen.value), chosen.html)


def number_in(field: Field[str], label: str) -> int:
    if not field.value.strip():
        raise CardkitError("Type a number.")
    return whole(label, field.value, SEEDS)
