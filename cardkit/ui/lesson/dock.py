"""The box under a lesson's cards, in which the learner is spoken to and answers."""

from ..toolkit.markup import Child, Html, button_row, tag


def dock(words: Child, buttons: Child, classes: str = "") -> Html:
    row = button_row(buttons, data_key="buttons")
    return tag(f"div.ck-dock{classes}", words, row, data_key="dock")
