"""What the teacher's forms share."""

from ...authoring.register import kit_for, titles
from ...engine import CardkitError, Kit
from ...formats.reading import whole
from ...formats.scenario import SEEDS
from ...play import Bots
from ...text import N_, tr
from ..toolkit.fields import Field, Form

_LEVELS = N_("random"), N_("easy"), N_("basic"), N_("strong")


def game_choice(form: Form) -> Field[Kit]:
    chosen = form.select("game", tr("Game"), titles())
    return Field(kit_for(chosen.value), chosen.html)


def level_choice(form: Form, kit: Kit) -> Field[str]:
    levels = {level: tr(level) if level in _LEVELS else level for level in Bots.of(kit).levels}
    return form.select("level", tr("Bots"), levels, "easy")


def step_name(lesson: str, number: int, title: str) -> str:
    return tr("{lesson}, step {number}: {title}", lesson=lesson, number=number, title=title)


def number_in(field: Field[str], label: str) -> int:
    if not field.value.strip():
        raise CardkitError("Type a number.")
    return whole(label, field.value, SEEDS)
