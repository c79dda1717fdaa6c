"""Words that explain themselves when they are tapped."""

import re

from ...teaching.glossary import meanings
from ...text import tr
from ..toolkit.browser import Browser
from ..toolkit.markup import Child, Html, button, tag
from .dock import dock


class Words:
    """A part of a panel, which should list "word" among the presses that no stamp outdates."""

    def __init__(self, game: str, browser: Browser) -> None:
        self._meanings, self._browser = meanings(game), browser
        self.open = ""  # the word that is being explained

    def marked(self, text: str) -> Child:
        """The text, in which each card word can be tapped where it first comes."""
        forms = sorted(self._meanings, key=len, reverse=True)
        if not forms:
            return text
        parts: list[Child] = []
        met, end = set[str](), 0
        # A group for each form tells which was found, as not every capital has one small letter.
        any_form = "|".join(f"({re.escape(form)})" for form in forms)
        for found in re.finditer(rf"(?i)([“(]?)(?<!\w)(?:{any_form})(?!\w)(\S{{0,12}})", text):
            before, *words, after = found.groups()
            form, word = next(pair for pair in zip(forms, words, strict=True) if pair[1])
            if (meaning := self._meanings[form]) not in met:
                met.add(meaning)
                # A line may break at a button, even before a comma.
                whole = tag("span.ck-unbroken", before, self._tappable(word, form), after)
                parts, end = [*parts, text[end : found.start()], whole], found.end()
        return [*parts, text[end:]]

    def _tappable(self, word: str, form: str) -> Html:
        return tag(
            "button.ck-word",
            word,
            type="button",
            aria_expanded=form == self.open,
            data_do="word",
            data_arg=form,
        )

    def dock(self) -> Html | None:
        """To draw in place of the panel's own dock, while a word is being explained."""
        if not self.open:
            return None
        meaning = tag("p", self._meanings[self.open], tabindex=-1, data_key="prompt")
        return dock(meaning, button(tr("OK"), "word", "", data_focus=True), ".ck-meaning")

    def do_word(self, word: str) -> None:
        self.open = word if word in self._meanings and word != self.open else ""
        self._browser.say(self._meanings.get(self.open, ""))
