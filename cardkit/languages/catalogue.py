"""Reading a .po file. What is wrong in it is left out and named, so that it breaks no page."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import bidirectional

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Message
from babel.numbers import get_decimal_symbol, get_group_symbol

from ..text import Language, Sense, key_of, quote
from .markdown import needed_markup
from .po import parse

_NAME = Sense("English", "the name of your language, in that language")
_NOTE = Sense("(no note)", "a note for the language menu, such as who translated this")
_FIELD = re.compile(r"{{|}}|{[^{}]*}|[{}]")


class Reading(NamedTuple):
    language: Language
    problems: list[str]


def read(code: str, path: Path, under: Language | None = None) -> Reading:
    """`under` is an earlier catalogue of the same language, which this one corrects."""
    catalog, problems = parse(path)
    texts = dict(under.texts) if under else {}
    plurals = dict(under.plurals) if under else {}
    for message in catalog:
        english, forms = forms_of(message.id), forms_of(message.string)
        if not message.id or message.fuzzy or not any(map(str.strip, forms)):
            continue
        if problem := next(filter(None, (_fault(english, each) for each in forms)), None):
            what = f"the translation of {quote(english[0])}"
            problems.append(f"line {message.lineno}: {what} {problem}")
        elif message.pluralizable:
            plurals[english[0]] = forms
        else:
            texts[key_of(english[0], message.context)] = forms[0]
    locale = _locale(code)
    if from_the_right := _runs_from_the_right(locale, list(texts.values())):
        texts = {english: _marked(text) for english, text in texts.items()}
        plurals = {english: list(map(_marked, forms)) for english, forms in plurals.items()}
    name = texts.get(key_of(_NAME)) or (locale and locale.display_name) or code
    language = Language(
        code=code,
        name=name[:1].upper() + name[1:40],
        note=texts.get(key_of(_NOTE), "")[:300],
        direction="rtl" if from_the_right else "ltr",
        decimal_mark=get_decimal_symbol(locale or "en"),
        thousands_mark=get_group_symbol(locale or "en"),
        plural_rule=catalog.plural_expr,
        texts=texts,
        plurals=plurals,
    )
    return Reading(language, problems)


def key(message: Message) -> str:
    return key_of(forms_of(message.id)[0], message.context)


def forms_of(text: str | Sequence[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def _fault(english: list[str], translation: str) -> str | None:
    """A plural's form may do without its count: "a card"."""
    has = set(_FIELD.findall(translation))
    known = {field for each in english for field in _FIELD.findall(each)}
    wanted = set(_FIELD.findall(english[-1])) - ({"{count}", "{count:,}"} if english[1:] else set())
    wanted -= {"{s}", "{es}"}  # the endings of English verbs
    if not translation.strip():
        return "leaves a plural form empty."
    if strange := sorted(has - known):
        choice = f"Its fields are: {' '.join(sorted(known))}" if known else "It has no fields."
        return f"has {quote(strange[0])}, which the English does not. {choice}"
    if lacks := sorted(wanted - has):
        return f"lacks {lacks[0]}."
    marks, kept = needed_markup(english[0]), needed_markup(translation)
    if changed := [mark for mark in marks if marks[mark] != kept[mark]]:
        return f"must have {changed[0]} just as the English does."
    return None


def _locale(code: str) -> Locale | None:
    """Babel knows most languages, though not every region of one."""
    for tried in code, code.partition("-")[0]:
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(tried, sep="-")
    return None


def _runs_from_the_right(locale: Locale | None, texts: list[str]) -> bool:
    """One language may have several scripts, as Javanese has."""
    letters = [bidirectional(each) for each in _FIELD.sub("", "".join(texts[:200]))]
    by_script = letters.count("R") + letters.count("AL") > letters.count("L")
    return by_script or bool(locale and locale.text_direction == "rtl")


def _marked(text: str) -> str:
    """A paragraph runs the way of its first letter, so a field must not come first."""
    ways = [way for way in map(bidirectional, text) if way in ("L", "R", "AL")]
    return f"\u200f{text}" if ways[:1] == ["L"] and len(set(ways)) > 1 else text
