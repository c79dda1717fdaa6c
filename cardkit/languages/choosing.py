"""Which languages there are, and which one a viewer gets. Babel is loaded only for a catalogue."""

import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path

from ..authoring import material
from ..engine import CardkitError
from ..formats.resources import folder
from ..teaching import own
from ..text import ENGLISH, Language, Message, speak, unknown

_OURS = folder("seeds") / "languages"
_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}")


def code_of(path: Path) -> str:
    """A catalogue is named after its language: `jv.po`, `pt_BR.po`."""
    code = path.stem.lower().replace("_", "-")
    if not _CODE.fullmatch(code) or code == ENGLISH.code:
        raise CardkitError(
            "Name this file after the code of a language other than English, such as jv.po."
        )
    return code


def files() -> dict[str, list[Path]]:
    """By code. A teacher's comes after ours, and corrects it."""
    found: dict[str, list[Path]] = {}
    # A static site has no Babel, and so has them as JSON.
    for path in (*sorted([*_OURS.glob("*.po"), *_OURS.glob("*.json")]), *own.catalogues()):
        with suppress(CardkitError):
            found.setdefault(code_of(path), []).append(path)
    return found


def available() -> dict[str, Language]:
    """English first. A file that cannot be read at all is passed over."""
    read = (_read(code, paths) for code, paths in files().items())
    return {each.code: each for each in (ENGLISH, *read) if each}


def names() -> dict[str, str]:
    return {code: language.name for code, language in available().items()}


def warnings() -> list[str]:
    """What a teacher should know of their catalogues as the server starts."""
    from .catalogue import read

    found = strays()
    for path in own.catalogues():
        try:
            if read(code_of(path), path).problems:
                found.append(f"{path.name} has mistakes, which cardkit check will name.")
        except CardkitError as error:
            found.append(f"{path.name} is left out. {error}")
    return found


def strays() -> list[str]:
    """Notepad adds .txt to a name unasked."""
    return [
        f"{path} is left out. A translation ends in .po, and lies in your folder itself."
        for path in material.files("*.[pP][oO].*", "*/*.[pP][oO]")
        if path.suffix.lower() in (".txt", ".po")
    ]


def as_shipped(code: str) -> Language | None:
    return _read(code, [_OURS / f"{code}.po"])


def _read(code: str, paths: list[Path]) -> Language | None:
    language = None
    for path in paths:
        with suppress(CardkitError, OSError):
            language = _as_saved(code, path, path.stat().st_mtime_ns, language) or language
    return language


@lru_cache(maxsize=200)
def _as_saved(code: str, path: Path, when: int, under: Language | None) -> Language | None:
    if path.suffix == ".json":
        return Language(**json.loads(path.read_bytes()))
    from .catalogue import read

    with suppress(CardkitError):
        return read(code, path, under).language
    return None


def nearest(wishes: Iterable[str], codes: Collection[str]) -> str | None:
    """The first wish that can be met, if need be by another region's form of the language."""
    by_language = {code.partition("-")[0]: code for code in sorted(codes, reverse=True)}
    for wish in wishes:
        code = re.sub(r"[^a-z0-9]+", "-", wish.lower()).strip("-")
        if found := code if code in codes else by_language.get(code.partition("-")[0]):
            return found
    return None


def set_language(language: str | PathLike[str]) -> None:
    """Word everything from now on in this language: a code such as "id", or a .po file."""
    if str(language).lower().endswith(".po"):
        from .catalogue import read

        code = code_of(path := Path(language))
        return speak(read(code, path, as_shipped(code)).language)
    return speak(named(str(language)))


def named(code: str) -> Language:
    known = files()
    if (found := nearest([code], codes := [ENGLISH.code, *known])) is None:
        raise CardkitError(unknown(Message("language"), code, codes))
    return _read(found, known.get(found, [])) or ENGLISH
