"""A made-up language, longer than English and right to left, in which English stands out."""

import re
from functools import cache
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory

from cardkit.classroom import tables
from cardkit.languages import catalogue, template

CODE = "arc"  # Aramaic's, which a browser accepts and Babel does not know
_LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "אבגדהוזחטיכלמנסעפצקרשתךםןץ")
_KEPT = re.compile(r"({[^{}]*}|`[^`]*`|<[^<>]*>|\]\([^()]*\)|&#?\w+;)")
# The same in every language: notation, codes, commands and people's names.
_NEVER_TRANSLATED = re.compile(
    r"\b(?:(?:10|[2-9JQKA])[SHDC]|cardkit|Ana|Ben|Cara|Citra|ck[pr]?\d[\w.-]*|https?://\S+"
    rf"|[{tables.LETTERS}]{{{tables.CODE_LENGTH}}})\b"
)


def lengthened(text):
    """Every third letter is doubled."""

    def word(found):
        letters = found[0].lower().translate(_LETTERS)
        return "".join(each * (1 + (n % 3 == 1)) for n, each in enumerate(letters))

    parts = _KEPT.split(re.sub("{e?s}", "", text))  # as a translation leaves verbs' endings out
    return "".join(p if n % 2 else re.sub("[A-Za-z]+", word, p) for n, p in enumerate(parts))


@cache
def _po():
    catalog = template.template()
    for message in catalog:
        if message.id:
            forms = tuple(map(lengthened, catalogue.forms_of(message.id)))
            message.string = forms if message.pluralizable else forms[0]
    return template.as_bytes(catalog)


def write(folder):
    """As a teacher would add it."""
    (path := Path(folder, f"{CODE}.po")).write_bytes(_po())
    return path


@cache
def language():
    with TemporaryDirectory() as folder:
        return catalogue.read(CODE, write(folder)).language


def english_in(text):
    """The words in Latin letters that should not be there."""
    return re.findall(r"[A-Za-z]{2,}", _NEVER_TRANSLATED.sub("", text))


def english_in_html(html):
    """In what is seen or heard, apart from what is marked as never to be translated."""
    html = re.sub(r"(?s)<(style|textarea|code|pre)\b.*?</\1>", " ", html)
    spoken = re.findall(r'\b(?:aria-label|alt|title|placeholder)="([^"]*)"', html)
    html = re.sub(r'<\w+ [^<>]*translate="no"[^<>]*>[^<]*', " ", html)
    return english_in(unescape(" ".join([*spoken, re.sub("<[^<>]*>", " ", html)])))
