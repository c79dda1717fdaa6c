"""Reading any .po file that gettext would. Babel reads only the layout that it writes itself."""

import io
import re
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from gettext import c2py
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileParser, escape

from ..engine import CardkitError
from ..formats.reading import charset_of, decode, is_utf_16, read_bytes

MOST_BYTES = 5_000_000
_LINE = re.compile(r"([ \t]*#.*|(?:\\\n|.)*+)\n")  # a backslash joins two
_KEYWORD = r"msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?"
_TOKEN = re.compile(rf'{_KEYWORD}|"(?:\\.|[^"\\])*+"|#.*')
_WELL_FORMED = re.compile(rf"(?:\s*+(?:{_TOKEN.pattern}))*+")
_TYPED = re.compile(rf"({_KEYWORD})\s+(.*)|(\".*)")
_OF_NO_USE = re.compile(r'#?\||domain\s*"')  # a message's earlier English, and a file's parts
_ESCAPE = re.compile(r"((?:\\[0-3]?[0-7]{1,2}|\\x[0-9A-Fa-f]{2})+)|\\.")
_WARNING = re.compile(r"WARNING: (.*)\nWARNING: Problem on line (\d+)")  # as Babel prints one
_UNQUOTED = "A text needs a quotation mark at each end"
_GUESSED = "This is in neither UTF-8 nor a charset that the file declares. Save the file as UTF-8"


class _Catalog(Catalog):
    def __setitem__(self, id: Any, message: Message) -> None:
        """Tools write a header's dates and language in many ways, and we can do without them."""
        if id == "":
            fields = map(str.strip, str(message.string).split("\n"))
            message.string = "\n".join(filter(_babel_reads, fields))
        super().__setitem__(id, message)


def _babel_reads(field: str) -> bool:
    with suppress(ValueError):
        if found := re.fullmatch(r"([\w-]+):\s*(.*)", field):
            Catalog().mime_headers = [(found[1], found[2])]
            return True
    return False


def parse(path: Path) -> tuple[Catalog, list[str]]:
    """With a sentence about each line that was skipped, or that may have been misread."""
    data = read_bytes(path, MOST_BYTES)
    text = re.sub("[\ufeff\x1a\0]", "", re.sub("\r\n?", "\n", decode(data, MOST_BYTES)))
    charset, catalog = charset_of(data), _Catalog()
    faults: list[tuple[int, str]] = []
    if charset is None and not is_utf_16(data):
        doubtful = (n for n, line in enumerate(text.split("\n"), start=1) if not line.isascii())
        faults.append((next(doubtful, 1), _GUESSED))
    try:
        lines = list(_laid_out(text, charset or "utf-8", faults))
        with redirect_stdout(io.StringIO()) as said:
            PoFileParser(catalog).parse(line for _, line in lines)
        list(map(c2py(catalog.plural_expr), range(200)))
    except Exception as error:  # Babel has no error of its own for a bad header
        raise CardkitError("This is not a .po file that can be read: {why}", why=error) from None
    for message in catalog:
        message.lineno = message.lineno and lines[message.lineno - 1][0]
    for problem, at in _WARNING.findall(said.getvalue()):
        faults.append((lines[int(at) - 1][0], problem))
    return catalog, [f"line {number}: {problem}." for number, problem in sorted(faults)]


def _laid_out(text: str, charset: str, faults: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """One keyword, string or comment at a time, with the number of the line that it was on."""
    number = 0
    for whole in _LINE.findall(text + "\n"):
        number += 1 + whole.count("\n")
        line = whole.replace("\\\n", "").strip()
        mark, line = ("#~ ", line[2:].lstrip()) if line.startswith("#~") else ("", line)
        if _OF_NO_USE.match(line):
            continue
        if _WELL_FORMED.fullmatch(line):
            for token in _TOKEN.findall(line):
                yield number, _for_babel(token, mark, charset)
        elif (typed := _TYPED.fullmatch(line)) and not _is_quoted(typed[2] or typed[3]):
            faults.append((number, _UNQUOTED))  # Babel would take its end letters for the marks
            yield number, f'{mark}{typed[1] or ""} ""'
        else:
            yield number, mark + line


def _is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] in '"“„' and text[-1] in '"”“'


def _for_babel(token: str, mark: str, charset: str) -> str:
    def spelt_out(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        data = found[1].encode().decode("unicode_escape").encode("latin-1")
        return escape(data.decode(charset))[1:-1]

    if token.startswith("#"):
        return re.sub("^#-", "# -", token)  # or it is taken for a conflict between two files
    if token.startswith('"'):
        return mark + _ESCAPE.sub(spelt_out, token)
    return f'{mark}{"".join(token.split())} ""'
