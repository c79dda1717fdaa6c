"""The box under a lesson's cards, in which the learner is spoken to and answers."""

from collections.abc import Sequence

from ...text import tr
from ..toolkit.markup import Child, Html, button, button_row, group, tag

_SHORT_ANSWER = 44  # characters, of which two fit side by side


def dock(words: Child, buttons: Child, classes: str = "") -> Html:
    row = button_row(buttons, data_key="buttons")
    return tag(f"div.ck-dock{classes}", words, row, data_key="dock")


def replies(labels: Sequence[str], may_be_long: bool) -> Html:
    """With no `data_focus` on an answer, a held key cannot choose one."""
    answers = (button(label, "answer", n, data_one_of=True) for n, label in enumerate(labels))
    is_long = may_be_long and max(map(len, labels)) > _SHORT_ANSWER
    return group(
        "div.ck-replies" + ".ck-long" * is_long, tr("Answers"), answers, data_key="answers"
    )
