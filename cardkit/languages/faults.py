"""What `cardkit check` says of a catalogue."""

import re
from pathlib import Path
from typing import NamedTuple

from ..text import Language
from . import catalogue, choosing, template

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


class Findings(NamedTuple):
    language: Language
    broken: list[str]
    missing: list[str]  # of what a pupil reads. An unsure or a broken one is missing too
    outdated: list[str]  # translated, but no longer our English
    tagged: list[str]  # translations with HTML that the English lacks
    total: int


def check(path: Path) -> Findings:
    code = choosing.code_of(path)
    language, broken = catalogue.read(code, path, choosing.as_shipped(code))
    wanted = {catalogue.key(each): each for each in template.template() if each.id}
    needed = [key for key, each in wanted.items() if template.OPTIONAL not in each.auto_comments]
    has = language.texts.keys() | language.plurals.keys()
    missing = [key for key in needed if key not in has]
    tagged = [text for key, text in language.texts.items() if _TAG.search(text) and "<" not in key]
    return Findings(language, broken, missing, sorted(has - wanted.keys()), tagged, len(needed))
