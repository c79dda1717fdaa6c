"""Finding the slip in a text that is not TOML, and saying it plainly.

tomllib says where it gave up, which for a missing comma or bracket is a later, correct line.
"""

import re

from ..text import Message, Sense, quote

_TEXT_OR_COMMENT = re.compile(
    r'"""(?s:\\.|[^\\])*?(?:"{3,5}|(?P<open>\\?\Z))'
    r"|'''(?s:.)*?(?:'{3,5}|(?P<open_single>\Z))"
    r'|"(?:\\.|[^"\\\n])*+"|\'[^\'\n]*\'|(?P<comment>#.*)|(?P<stray>["\'“”„‘’].*)'
)
_SHOWN = 160  # characters of the line
_LONGEST_SEARCHED = 300  # of an outline, as the patterns below are slow on a very long one
_NO_QUOTE = Message(
    'a quotation mark is missing. Text has one at each end, "like this", on one line'
)
_NO_OPENING_BRACKET = Message("a [ is missing, to go with the ]")
_NO_CLOSING_BRACKET = Message("a ] is missing, to go with the [")
_NO_CLOSING_BRACE = Message("a }} is missing. It goes on the same line as its {brace}", brace="{")
_NO_OPENING_BRACE = Message("a {brace} is missing, to go with the }}", brace="{")

# What a line's outline may show, and what that means. The first that fits is given.
_SLIPS = {
    r"\A\w[^=]*\Z": Message("an = is missing between the name and its value"),
    r"=\Z": Message("something is missing after the =, such as a text or the [ that starts a list"),
    r"[\[{].*[~\d}\]e] ?(?:[~{\[]|(?<=[ ~}\]])\w+ ?=)|[\[,] ?\d+ \d|\A(?:[~{].*)?[~}] ?[~{]": (
        Message("a comma is missing between two entries")
    ),
    r"\A\S+ ?= ?(?:~|{.*}) ?,": Message(
        "a comma goes only in a list, and a list needs [square brackets]"
    ),
    r"~ ?[\w~]": Message("to put quotation marks inside a text, use single ones: 'like this'"),
    r"= ?-?[\d.]+ ?[/%]": Message('a fraction or a percentage needs quotation marks, like "1/4"'),
    r"[=\[,] ?(?!true\b|false\b)\d*[^\W\d][^=,]*(?:,|\Z)": _NO_QUOTE,
}


def explain(typed: str, parsed: str, error: ValueError) -> Message:
    """Why `typed` cannot be read. tomllib raised `error` on `parsed`, which has the same lines."""
    outline = [
        " ".join(line.split()) for line in _TEXT_OR_COMMENT.sub(_outline, parsed).split("\n")
    ]
    place = re.search(r"at line (\d+)", str(error))
    stop = int(place[1]) - 1 if place else len(outline)
    index, slip = _find(outline, stop)
    line = quote(typed.split("\n")[index].strip(), _SHOWN)
    return Message(
        "Cannot read line {number}, {line}: {slip}.",
        number=index + 1,
        line=line,
        slip=slip or _in_plain_words(error),
    )


def _outline(token: re.Match[str]) -> str:
    """A text becomes ~, and one that is never closed leaves just its opening marks."""
    if token.lastgroup == "comment":
        return ""
    mark = {None: "~", "stray": '"'}.get(token.lastgroup, '"""')
    return mark + "\n" * token[0].count("\n")


def _find(outline: list[str], stop: int) -> tuple[int, Message | None]:
    """The line at fault and its slip, given the line at which tomllib stopped."""
    opened: list[tuple[str, int]] = []
    previous = 0  # the last line with anything on it
    for index, line in enumerate(outline[:stop]):
        if '"' in line:
            return index, _within(line, len(opened))
        previous = index if line else previous
        for mark in re.findall(r"[\[\]{}]", line):
            opened = [*opened, (mark, index)] if mark in "[{" else opened[:-1]
    line = outline[stop] if stop < len(outline) else ""
    if opened:
        mark, start = opened[-1]
        if mark == "{":
            return start, _NO_CLOSING_BRACE
        if not line or _starts_afresh(line):
            if start == previous:
                return previous, Message("a ] is missing after it, to close the list")
            return previous, Message(
                "a ] is missing after it, to close the list that starts on line {number}",
                number=start + 1,
            )
        if not outline[previous].endswith((",", "[")) and not line.startswith((",", "]")):
            return previous, Message("a comma is missing at its end")
    if stop >= len(outline):
        return previous, _within(outline[previous], 0)
    return stop, _within(line, len(opened))


def _starts_afresh(line: str) -> bool:
    """Is this a new key or a [heading], and so no entry of a list?"""
    return bool(re.match(r"[\w.-]+ ?=|\[+ ?[a-z]", line)) and line.count("}") <= line.count("{")


def _within(line: str, lists_open: int) -> Message | None:
    """The slip inside one line's outline, if it is a common one."""
    if '"""' in line:
        return Message("a text that starts with three quotation marks must end with three")
    if '"' in line:
        return _NO_QUOTE
    if braces := line.count("{") - line.count("}"):
        return _NO_CLOSING_BRACE if braces > 0 else _NO_OPENING_BRACE
    if in_braces := re.search("{.*}", line[:_LONGEST_SEARCHED]):
        unclosed = in_braces[0].count("[") - in_braces[0].count("]")
        if unclosed:
            return _NO_CLOSING_BRACKET if unclosed > 0 else _NO_OPENING_BRACKET
    unclosed = line.count("[") - line.count("]")
    if unclosed + lists_open < 0:
        return _NO_OPENING_BRACKET
    if unclosed > 0 and not line.endswith((",", "[")):
        return _NO_CLOSING_BRACKET
    if len(line) > _LONGEST_SEARCHED:
        return None
    return next((slip for sign, slip in _SLIPS.items() if re.search(sign, line)), None)


def _in_plain_words(error: ValueError) -> Message:
    if re.match("Cannot (overwrite|declare|mutate|redefine)|Duplicate", str(error)):
        return Message("this name is given twice")
    if re.match("Unescaped|Invalid hex", str(error)):
        return Message("a \\ in a text must be written twice")
    reason = re.sub(r" \(at .*|[:;] .*", "", str(error)).lower()
    return Message(Sense("{reason}", "why a line cannot be read, in English"), reason=reason)
