"""The words of a game that a beginner may not know, from a `words.toml` in `seeds/`."""

import tomllib
from unicodedata import normalize

from ..authoring.register import featured
from ..formats.resources import SEEDS_FOLDER
from ..text import Sense, cache_by_language, translated

WORD_FORMS = "a word to tap, with / between its forms"  # their context in a catalogue


@cache_by_language
def meanings(game: str) -> dict[str, str]:
    """By each form of each word, in lower case. The English stay, for text that is untranslated."""
    path = SEEDS_FOLDER / (game if game in featured() else "") / "words.toml"
    words = tomllib.loads(path.read_text(encoding="utf-8"))
    theirs = [(translated(Sense(forms, WORD_FORMS)), said) for forms, said in words.items()]
    pairs = [*words.items(), *theirs]
    return {form: translated(said) for forms, said in pairs for form in _forms(forms)}


def _forms(written: str) -> list[str]:
    """A translator may leave stray spaces, or nothing between two strokes."""
    plain = normalize("NFC", written).replace("İ", "i").lower()  # İ would become two characters
    return [" ".join(each.split()) for each in plain.split("/") if any(map(str.isalnum, each))]
