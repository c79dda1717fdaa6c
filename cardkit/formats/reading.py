"""Reading TOML files as people and their editors really write them."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ..engine import CardkitError
from ..text import N_, Counted, Listed, Message, current, quote, unknown
from .mistakes import explain

MOST_BYTES = 1_000_000
MOST_NESTING = 20
_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "cp1252"]

_KEY = Message("key")
_WHOLE = "-?([0-9]{1,20}|[1-9][0-9]{0,2}(,[0-9]{3}){1,6})"  # as our own pages write it: 1,000
# The system's own words for why a file will not open, which are looked up like any others.
_USUAL_CAUSES = N_("No such file or directory"), N_("Is a directory"), N_("Permission denied")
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
    return decode(read_bytes(path))


def read_bytes(path: str | PathLike[str], limit: int = MOST_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, TypeError, ValueError) as error:
        if cause := getattr(error, "strerror", None):
            cause = Message(cause) if cause in _USUAL_CAUSES else cause
            raise CardkitError(
                "Cannot open {path}: {cause}.", path=quote(path), cause=cause
            ) from None
        raise CardkitError(
            "Cannot open {path}: that is not a file's path.", path=quote(path)
        ) from None
    check_size(data, limit)
    return data


def is_utf_16(data: bytes) -> bool:
    """There every plain letter comes with a zero, where another file has at most a stray one."""
    return data.count(0) > len(data) / 10


def charset_of(data: bytes) -> str | None:
    """UTF-8 if the bytes are that, whatever they say. Otherwise what they declare, if it fits."""
    if is_utf_16(data):
        return None
    with suppress(UnicodeError):  # bytes are hardly ever good UTF-8 by chance
        data.decode()
        return "utf-8"
    from charset_normalizer.utils import any_specified_encoding  # most pages never need it

    with suppress(UnicodeError, LookupError):
        declared = any_specified_encoding(data, search_zone=len(data))
        # Where ISO has these control codes, Windows has letters.
        if declared and not re.search("[\x80-\x9f]", data.decode(declared)):
            return declared
    return None


def decode(data: bytes, limit: int = MOST_BYTES) -> str:
    """The text in a file saved as UTF-8, UTF-16, the charset that it declares or Windows-1252."""
    check_size(data, limit)
    if charset := charset_of(data):
        return data.decode(charset).removeprefix("\ufeff")
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if found is None:
        raise CardkitError("This is not a text file. Save it as plain text, in UTF-8.")
    return str(found)


def check_size(content: str | bytes, limit: int = MOST_BYTES) -> None:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if len(data) > limit:
        raise too_big(limit)


def too_big(limit: int) -> CardkitError:
    return CardkitError("This is too big: the limit is {limit}.", limit=Counted(limit, "byte"))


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
            raise CardkitError(
                "This is nested too deeply: the limit is {limit}.",
                limit=Counted(MOST_NESTING, "level"),
            )


def whole_number(name: Message | str, value: Any, allowed: range) -> int:
    typed = value
    if isinstance(value, str):
        digits = value.strip().replace(current().thousands_mark, ",")
        value = int(digits.replace(",", "")) if re.fullmatch(_WHOLE, digits) else value
    if isinstance(value, bool) or not hasattr(value, "__index__") or int(value) not in allowed:
        least, most = allowed[0], allowed[-1]
        if least == most:
            raise CardkitError(
                "{name} must be {only}, not {typed}.", name=name, only=least, typed=quote(typed)
            )
        if most >= 10**18:
            raise CardkitError(
                "{name} must be a whole number of up to 18 digits, not {typed}.",
                name=name,
                typed=quote(typed),
            )
        raise CardkitError(
            "{name} must be a whole number from {least} to {most}, not {typed}.",
            name=name,
            least=least,
            most=most,
            typed=quote(typed),
        )
    return int(value)


def whole(name: str, value: object, allowed: range) -> int:
    if value is None:
        raise CardkitError(
            "{name} must be a whole number, not {typed}.", name=name, typed=quote(value)
        )
    return whole_number(name, value, allowed)


class Fields:
    """One table of a file. Reads each value as the type wanted, or says what is wrong with it."""

    def __init__(self, table: object, keys: Iterable[str], what: Message = _KEY) -> None:
        if not isinstance(table, Mapping):
            raise CardkitError("Expected keys and values, not {typed}.", typed=quote(table))
        allowed = list(keys)
        self.values: dict[str, Any] = {}
        for typed, value in table.items():
            key = re.sub("[ -]", "_", str(typed).strip().lower())
            if key not in allowed:
                raise CardkitError(unknown(what, typed, allowed))
            if key in self.values:
                raise CardkitError(
                    "The {what} {typed} is given twice.", what=what, typed=quote(typed)
                )
            if value is not None:
                self.values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def wrong(self, key: str, wanted: str, /, **fields: object) -> CardkitError:
        typed = quote(self.values.get(key))
        return CardkitError(
            "{key} must be {wanted}, not {typed}.",
            key=key,
            wanted=Message(wanted, **fields),
            typed=typed,
        )

    def text(self, key: str, longest: int = 2000) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str) or len(value) > longest:
            raise self.wrong(key, "text of at most {limit}", limit=Counted(longest, "character"))
        if re.search("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]", value):
            raise CardkitError("{key} holds a character that cannot be printed.", key=key)
        joined = normalize("NFC", value.strip())  # a Mac may store an accent apart
        return joined if len(joined) <= longest else value.strip()  # it splits some Indian letters

    def choice(self, key: str, choices: Iterable[str], default: str = "") -> str:
        typed, allowed = normalize("NFKC", self.text(key)) or default, list(choices)
        if not typed:
            raise CardkitError(
                "{key} is missing. Choose from: {choices}.", key=key, choices=Listed(tuple(allowed))
            )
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
            raise CardkitError(
                "{key} has {count}: the limit is {most:,}.",
                key=key,
                count=Counted(len(value), "entry"),
                most=most,
            )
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


def too_new(version: int, newest: int) -> CardkitError:
    return CardkitError(
        "This was made by a newer cardkit: it is format version {version}, "
        "and this cardkit reads up to version {newest}. Please upgrade.",
        version=version,
        newest=newest,
    )
