"""Finding every text that can be translated: in Python, scripts, templates, TOML and notebooks."""

import ast
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from babel.messages.extract import extract

from ..analysis.comparison import A_BOT, A_SETTING
from ..authoring import material
from ..authoring.definition import about, telling_of, title_of
from ..engine import CardkitError, noun_of, verb_of
from ..formats.reading import read_file, read_toml
from ..teaching.glossary import WORD_FORMS
from ..text import IN_A_SCRIPT, counting, label_of
from . import markdown

# Which arguments are templates, for each function that takes one.
_TEMPLATES_AT = {
    **dict.fromkeys(["tr", "N_", "sentence", "Message"], (0,)),
    **dict.fromkeys(["CardkitError", "IllegalMove", "NoSuchTable", "Broken"], (0,)),
    **dict.fromkeys(["_BotsFault", "error"], (0,)),
    **dict.fromkeys(["refuse", "wrong"], (1,)),
    "fault": (2,),
    "Sentence": (0, 1),
}
_KEYS_WITH_WORDS = {
    *("title", "about", "name", "gist", "plain", "tradition", "ruling", "says", "when_changed"),
    *("task", "hint", "if_done", "if_missed", "say", "question", "choices"),
    *("single", "double", "triple"),
}


class Text(NamedTuple):
    english: str | tuple[str, str]
    context: str | None = None


def texts_in(path: Path) -> Iterator[Text]:
    match path.suffix:
        case ".py":
            yield from _in_python(ast.walk(ast.parse(read_file(path))))
        case ".js":
            yield from _by_babel("javascript", path, IN_A_SCRIPT)
        case ".html" | ".j2":
            yield from _by_babel("jinja2.ext:babel_extract", path)
        case ".toml":
            yield from _in_toml(path)
        case ".ipynb":
            yield from _in_notebook(path)


def _in_python(nodes: Iterator[ast.AST]) -> Iterator[Text]:
    every = list(nodes)
    for node in every:
        if isinstance(node, ast.ClassDef) and "Game" in "".join(map(ast.unparse, node.bases)):
            yield from (Text(str(t), getattr(t, "context", None)) for t in _in_a_game(node) if t)
    calls = (node for node in every if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        if "log" in (whole_name := ast.unparse(call.func)).rpartition(".")[0]:
            continue
        name, given = whole_name.rpartition(".")[2], [list(_literals(each)) for each in call.args]
        match name, given:
            case "Plural", [[one], [other]]:
                yield Text((one, other))
            case "Sense", [[text], [context]]:
                yield Text(text, context)
            case "Counted" | "how_many", [_, *rest]:
                yield from (Text(counting(noun)) for noun in (rest[0] if rest else ["card"]))
            case _:
                places = _TEMPLATES_AT.get(name, ())
                yield from (Text(text) for n in places if n < len(given) for text in given[n])


def _in_a_game(game: ast.ClassDef) -> Iterator[str]:
    """A game's class has its words as plain text, unless it has a folder for them."""
    said: dict[str, Any] = {}
    for node in game.body:
        with suppress(ValueError):
            if isinstance(node, ast.Assign):
                plain = re.sub(r"\brange\([\d, -]*\)", "()", ast.unparse(node.value))
                said[ast.unparse(node.targets[0])] = ast.literal_eval(plain)
    if not isinstance(said.get("rulebook"), dict):
        return
    named = type(game.name, (), {**said, "__doc__": ast.get_docstring(game)})
    yield from (title_of(named), about(named), *said["rulebook"].values())
    for key, text in said.get("house_rules", {}).items():
        sentence, _, choices = (text, None, ()) if isinstance(text, str) else text
        yield from (label_of(key), sentence, *(each for each in choices if isinstance(each, str)))
    for text in said.get("sentences", {}).values():
        yield telling_of(text).sentence[0]  # type: ignore[index]
    yield from map(noun_of, [*said.get("seat_places", ()), *said.get("places", ())])
    notes = *said.get("notes", ()), *said.get("seat_notes", ())
    yield from (label_of(name) for name in notes if name not in said.get("unshown", ()))
    for method in (node for node in game.body if isinstance(node, ast.FunctionDef)):
        if method.name.startswith("do_"):
            yield verb_of(method.name[3:])
        for each in ast.walk(method) if method.name == "prompt" else ():
            yield from _literals(each.value) if isinstance(each, ast.Return) and each.value else ()


def _literals(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Constant(str(text)) if text:
            yield text
        case ast.IfExp():
            yield from (*_literals(node.body), *_literals(node.orelse))


def _by_babel(method: str, path: Path, context: str | None = None) -> Iterator[Text]:
    options = {"silent": "no", "parse_template_string": True}
    found = extract(method, io.BytesIO(path.read_bytes()), {"tr": None}, options=options)
    return (Text(str(english), context) for _, english, _, _ in found)


def _in_toml(path: Path) -> Iterator[Text]:
    data = read_toml(read_file(path))
    if path.name == "words.toml":
        for forms, meaning in data.items():
            yield from (Text(forms, WORD_FORMS), Text(meaning))
    else:
        yield from _under("", data)


def _under(key: str, value: Any) -> Iterator[Text]:
    if isinstance(value, dict) and key != "seats":  # a player's name is the same to everyone
        yield from (text for each in value.items() for text in _under(*each))
    elif isinstance(value, list):
        yield from (text for each in value for text in _under(key, each))
    elif isinstance(value, str) and value.strip() and key in _KEYS_WITH_WORDS:
        yield Text(normalize("NFC", value.strip()))  # as an exercise is read


def _in_notebook(path: Path) -> Iterator[Text]:
    for kind, source in material.cells(path):
        if kind == "markdown":
            yield from map(Text, markdown.messages_in(source))
    with suppress(CardkitError):
        yield from _in_python(material.nodes(path))
        yield from _in_experiments(list(material.nodes(path)))


def _in_experiments(nodes: list[ast.AST]) -> Iterator[Text]:
    """The labels of the settings, and the names of the bots that may play in them."""
    assignments = (node for node in nodes if isinstance(node, ast.Assign))
    assigned = [(ast.unparse(each.targets[0]), each.value) for each in assignments]
    calls = (node for node in nodes if isinstance(node, ast.Call))
    experiments = [call for call in calls if ast.unparse(call.func).endswith("Experiment")]
    for call in experiments:
        for given in (*call.args[1:], *(k.value for k in call.keywords if k.arg == "settings")):
            for settings in (given, *(v for name, v in assigned if name == ast.unparse(given))):
                labels = filter(None, settings.keys) if isinstance(settings, ast.Dict) else ()
                yield from (Text(text, A_SETTING) for each in labels for text in _literals(each))
    for node in nodes if experiments else ():
        if isinstance(node, ast.FunctionDef) and ast.unparse(node.args) == "view, rng":
            yield Text(node.name, A_BOT)
