"""A notebook's Markdown, a paragraph at a time. A translation can add no markup to it."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import quote

from ..text import Language

# What lays a line out is no part of its message.
_LINE = re.compile(
    r"""(?P<before>\s*(?:\#+\ |[-*]\ |>\ )?(?:</?(?:span|details|summary|div|p)\b[^>]*>|\d+\.\ )*)
    (?P<text>.*?)
    (?P<after>(?:</(?:details|summary|div|p)>|\s)*)""",
    re.VERBOSE | re.DOTALL,
)
_FENCED = re.compile(r"(?ms)(^```.*?(?:^```|\Z)|^\$\$.*?\$\$)")
# A block ends at a blank line, after a heading, or before an item, a row, a tag or a lone link.
_BREAK = re.compile(r"(?m)(\n(?=\s*(?:[-*>] |#+ |\d+\. |[|<\n]|\[.*\)$|\Z))|(?<=^)\n)")
_NEEDED = re.compile(r"`[^`]*`|</?[a-z][^<>]*>|\]\([^()\s]*\)|\$[^$\s][^$]*\$")
_EMPHASIS = re.compile(r"\*+")
_SPECIAL = re.compile(r"[<>&\[\]*_`\\$!#|~:{}=+^@\n\r]|^[-\s]|(?<=\d)[.)](?=\s)")


def as_text(text: str) -> str:
    """Markdown that shows exactly this."""
    return _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", text)


def needed_markup(text: str) -> Counter[str]:
    """Links, code and tags, which a translation must keep as they are."""
    return Counter(_NEEDED.findall(text))


def _pieces(source: str) -> Iterator[tuple[str, bool]]:
    """The whole source in pieces, each with whether it is a message."""
    for number, part in enumerate(_FENCED.split(source)):
        if number % 2:
            yield part, False
            continue
        blocks = (each for b in _BREAK.split(part) for each in re.split(r"\A(#+ .*)", b))
        for block in blocks:
            for cell in re.split(r"(\|)", block) if block.startswith("|") else [block]:
                found = _LINE.fullmatch(cell)
                assert found
                yield found["before"], False
                yield found["text"], any(map(str.isalpha, _NEEDED.sub("", found["text"])))
                yield found["after"], False


def messages_in(source: str) -> list[str]:
    return [" ".join(piece.split()) for piece, is_message in _pieces(source) if is_message]


def in_language(source: str, language: Language) -> str:
    written = [""]
    for piece, is_message in _pieces(source):
        text = _inline(piece, language) if is_message else piece
        if text != piece and re.fullmatch(r"\s*##+ ", written[-1]):
            # A link to a heading names it in English.
            text = f'<span id="{quote(piece.replace(" ", "-"))}"></span>{text}'
        written.append(text)
    return "".join(written)


def _inline(piece: str, language: Language) -> str:
    """Only such markup as the English has is markup in the translation."""
    english = " ".join(piece.split())
    if (translation := language.text(english)) == english:
        return piece
    marks = [*needed_markup(english), *_EMPHASIS.findall(english), *"[" * ("](" in english)]
    pattern = "|".join(map(re.escape, sorted(marks, key=len, reverse=True))) or "(?!)"
    parts = re.split(f"({pattern})", translation)
    return "".join(part if n % 2 else _within_a_line(part, n) for n, part in enumerate(parts))


def _within_a_line(text: str, number: int) -> str:
    """A space must stay one after a mark, or the mark would not close."""
    return as_text(f"x{text}")[1:] if number else as_text(text)
