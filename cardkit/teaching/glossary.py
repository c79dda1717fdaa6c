"""The words of a game that a beginner may not know, from `seeds/<game>/words.toml`."""

import tomllib
from functools import cache

from ..engine.resources import folder
from ..games import TAUGHT

WORD_FORMS = "a word to tap, with / between its forms"  # their context in a catalogue


@cache
def meanings(game: str) -> dict[str, str]:
    """By each form of each word, in lower case."""
    if game not in TAUGHT:
        return {}
    words = tomllib.loads((folder("seeds") / game / "words.toml").read_text(encoding="utf-8"))
    return {form: said for forms, said in words.items() for form in forms.lower().split("/")}
