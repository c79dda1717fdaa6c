"""Reading TOML files as people and their editors really write them."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

from .errors import CardkitError, quote, unknown
from .mistakes import explain

MOST_BYTES = 1_000_000
MOST_NESTING = 20

_WHOLE = "-?([0-9]{1,20}|[1-9][0-9]{0,2}(,[0-9]{3}){1,6})"  # as our own pages write it: 1,000
_ENDS_VALUE = r"(?=[ \t]*(?:[,\]}#=]|$))"
_TOKEN = re.compile(
    # A long string that is never closed runs to the end, so that nothing is searched twice.
    r'(?P<kept>"""(?s:\\.?|[^\\])*?(?:"{3,5}|\Z)'
    r"|'''(?s:.)*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#.*)'
    r"|[“”„]{3}(?P<long>[^“”„]*)[“”]{3}"
    rf'|[“”„"](?P<double>.*?)[“”"]{_ENDS_VALUE}'
    rf"|[‘’‚](?P<single>.*?)[‘’']{_ENDS_VALUE}"
    r"|(?P<bare>[^\"'“”„‘’‚#]+)"
    r"|(?P<unclosed>(?s:.)+)",  # tomllib will say where; looking further would only be slow
    re.MULTILINE,
)


def read_file(path: str | PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, TypeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is not a file's path"
        raise CardkitError(f"Cannot open {quote(path)}: {cause}.") from None
    return decode(data)


def decode(data: bytes) -> str:
    """The text in a file saved as UTF-8, UTF-16 or Windows-1252."""
    check_size(data)
    from charset_normalizer import from_bytes  # most pages never open a file

    found = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
    ).best()
    if found is None:
        raise CardkitError("This is not a text file. Save it as plain text, in UTF-8.")
    return str(found)


def check_size(content: str | bytes) -> None:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if len(data) > MOST_BYTES:
        raise CardkitError(f"This is too big: the limit is {MOST_BYTES:,} bytes.")


def read_toml(text: str) -> dict[str, Any]:
    check_size(text)
    text = re.sub("[\ufeff\u200b\x1a]", "", re.sub("[\xa0\u2007\u202f]", " ", text))
    text = re.sub("\r\n?", "\n", text)
    text = re.sub(r"\A(\s{0,9})```\w*|```\s{0,9}\Z", r"\1", text)  # pasted from a chat
    _check_nesting("".join(token["bare"] or "" for token in _TOKEN.finditer(text)))
    if not text.strip():
        raise CardkitError("This is empty.")
    _check_line_breaks(text)
    straight = _TOKEN.sub(_straighten, text)
    try:
        return tomllib.loads(straight)
    except ValueError as error:
        raise CardkitError(explain(text, straight, error)) from None


def _check_line_breaks(text: str) -> None:
    """Every file names its game and sets something else, which TOML cannot do on one line."""
    if "\n" not in text.strip() and text.count("=") > 1 and re.search(r"(?i)game\s*=", text):
        raise CardkitError(
            "This text has lost its line breaks, as happens in a box with only one line. "
            "Open the file itself, or paste its text into a box with several lines."
        )


def _straighten(token: re.Match[str]) -> str:
    """Turn curly quotes around a value into straight ones, and `TRUE` into `true`."""
    kind = token.lastgroup or ""
    if kind == "bare":
        return token[0].lower()
    marks = {"long": '"""', "double": '"', "single": "'"}.get(kind, "")
    return marks + token[kind] + marks


def _check_nesting(bare: str) -> None:
    depth = dots = 0
    for mark in re.findall(r"[\[\]{}.=\n]", bare):
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0
        if max(depth, dots) > MOST_NESTING:
            raise CardkitError(f"This is nested too deeply: the limit is {MOST_NESTING} levels.")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place in any error raised inside."""
    try:
        yield
    except CardkitError as error:
        raise CardkitError(f"{place}: {error}") from None


def whole_number(name: str, value: Any, allowed: range) -> int:
    typed = value
    if isinstance(value, str) and re.fullmatch(_WHOLE, value.strip()):
        value = int(value.replace(",", ""))
    if isinstance(value, bool) or not hasattr(value, "__index__") or int(value) not in allowed:
        least, most = allowed[0], allowed[-1]
        limits = f"from {least} to {most}" if most < 10**18 else "of up to 18 digits"
        raise CardkitError(f"{name} must be a whole number {limits}, not {quote(typed)}.")
    return int(value)


class Fields:
    """One table of a file. Reads each value as the type wanted, or says what is wrong with it."""

    def __init__(self, table: object, keys: Iterable[str], what: str = "key") -> None:
        if not isinstance(table, Mapping):
            raise CardkitError(f"Expected keys and values, not {quote(table)}.")
        allowed = list(keys)
        self.values: dict[str, Any] = {}
        for typed, value in table.items():
            key = re.sub("[ -]", "_", str(typed).strip().lower())
            if key not in allowed:
                raise CardkitError(unknown(what, typed, allowed))
            if key in self.values:
                raise CardkitError(f"The {what} {quote(typed)} is given twice.")
            if value is not None:
                self.values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def wrong(self, key: str, wanted: str) -> CardkitError:
        return CardkitError(f"{key} must be {wanted}, not {quote(self.values.get(key))}.")

    def text(self, key: str, longest: int = 2000) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str) or len(value) > longest:
            raise self.wrong(key, f"text of at most {longest} characters")
        if re.search("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]", value):
            raise CardkitError(f"{key} holds a character that cannot be printed.")
        return normalize("NFC", value.strip())  # a Mac may store an accent apart

    def choice(self, key: str, choices: Iterable[str], default: str = "") -> str:
        typed, allowed = normalize("NFKC", self.text(key)) or default, list(choices)
        if not typed:
            raise CardkitError(f"{key} is missing. Choose from: {', '.join(allowed)}.")
        if typed.lower() not in allowed:
            raise CardkitError(unknown(key, typed, allowed))
        return typed.lower()

    def number(self, key: str, allowed: range, default: int = 0) -> int:
        return whole_number(key, self.values.get(key, default), allowed)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        if isinstance(value, str):
            value = {"true": True, "false": False}.get(value.strip().lower())
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false")
        return value

    def items(self, key: str, most: int) -> list[Any]:
        value = self.values.get(key, [])
        if not isinstance(value, list | tuple):
            raise self.wrong(key, "a list in square brackets")
        if len(value) > most:
            raise CardkitError(f"{key} has {len(value):,} entries: the limit is {most:,}.")
        return list(value)


def peek(table: object, key: str) -> Fields:
    """Just one key of a table, for when it decides which other keys are allowed."""
    if isinstance(table, Mapping):
        table = {k: value for k, value in table.items() if str(k).strip().lower() == key}
    return Fields(table, [key])


def check_version(table: object, newest: int) -> None:
    """Refuse a file from a later release, before its new keys are taken for mistakes."""
    version = peek(table, "version").number("version", range(1, 10**6), default=1)
    if version > newest:
        raise too_new(version, newest)


def read_saved(text: str, newest: int, keys: Iterable[str]) -> Fields:
    """Something that a browser has kept, as JSON with a version and these keys."""
    try:
        table = json.loads(text)
    except (ValueError, RecursionError):
        raise CardkitError("It is damaged.") from None
    check_version(table, newest)
    return Fields(table, ["version", *keys])


def too_new(version: int, newest: int) -> CardkitError:
    return CardkitError(
        f"This was made by a newer cardkit: it is format version {version}, "
        f"and this cardkit reads up to version {newest}. Please upgrade."
    )
