"""The Python that a browser is sent: ours, the libraries', and a teacher's own files."""

import ast
import gzip
import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import cardkit
from cardkit.authoring import material
from cardkit.formats.reading import read_file
from cardkit.formats.resources import folder
from cardkit.languages.choosing import available
from cardkit.teaching import own
from cardkit.teaching.course import LIST
from cardkit.worker.library import LEFT_OUT

# Each is pure Python, or falls back to it. They are taken from what is installed here.
LIBRARIES = [
    "anywidget",
    "charset-normalizer",
    "comm",
    "ipywidgets",
    "segno",
    "traitlets",
]
_FOR_TRANSLATORS = [
    f"languages/{n}.py" for n in ("catalogue", "po", "sources", "template", "faults")
]
_CODING = re.compile(r"\A((?:.*\n)??#.*?coding[:=][ \t]*)[-\w.]+")  # that a .py file declares
LIB, OWN = "site-packages", "own"


def gather() -> dict[str, str]:
    """Text by path."""
    libraries = (each for name in LIBRARIES for each in _library(name))
    code = {f"{LIB}/{name}": text for name, text in (*_ours(), *libraries)}
    code |= {f"{LIB}/cardkit/seeds/languages/{name}": text for name, text in _languages()}
    return dict(sorted((code | {f"{OWN}/{name}": text for name, text in _own()}).items()))


def packed(files: Mapping[str, object]) -> bytes:
    return gzip.compress(json.dumps(files, ensure_ascii=False).encode(), mtime=0)


def first_library(whole: bytes, in_use: Collection[str]) -> bytes:
    """Of Python's own library, these modules and a list of the rest, to fetch if wanted."""
    with ZipFile(BytesIO(whole)) as every, ZipFile(first := BytesIO(), "w") as some:
        files = {_module_in(name): name for name in every.namelist() if name.endswith(".py")}
        for name in sorted(files[each] for each in files.keys() & in_use):
            some.writestr(ZipInfo(name), _lightened(every.read(name).decode()))
        some.writestr(ZipInfo(f"{LEFT_OUT}.py"), f"NAMES = {sorted(files.keys() - in_use)}")
    return gzip.compress(first.getvalue(), mtime=0)  # as one, which is smaller than file by file


def _module_in(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _ours() -> Iterator[tuple[str, str]]:
    """A visitor may read the rules and ask for `help`, but not about how pages are drawn."""
    package, seeds = Path(cardkit.__file__).parent, folder("seeds")
    for path in (*package.rglob("*.py"), *package.rglob("*.css")):
        name = path.relative_to(package).as_posix()
        if not name.startswith("app/") and name not in _FOR_TRANSLATORS:
            text, is_plumbing = path.read_text("utf-8"), re.match(r"(ui|classroom)/.*py$", name)
            yield f"cardkit/{name}", _lightened(text) if is_plumbing else text
    for path in seeds.rglob("*.toml"):
        yield f"cardkit/seeds/{path.relative_to(seeds).as_posix()}", path.read_text("utf-8")


def _languages() -> Iterator[tuple[str, str]]:
    """Only their names, unless a notebook sets a language. A viewer's own is fetched apart."""
    cells = (text for path in material.notebooks() for _, text in material.cells(path))
    is_set = any("set_language" in text for text in cells)
    for code, language in list(available().items())[1:]:
        sent = language if is_set else replace(language, texts={}, plurals={})
        yield f"{code}.json", json.dumps(asdict(sent), ensure_ascii=False)


def _library(name: str) -> Iterator[tuple[str, str]]:
    """With its licence."""
    for file in distribution(name).files or ():
        is_code = file.suffix == ".py" and not {"tests", "..", "cli"} & set(file.parts)
        if is_code or file.name.startswith("LICENSE"):
            text = file.read_text("utf-8")
            yield file.as_posix(), _lightened(text) if is_code else text


def _lightened(source: str) -> str:
    """With no comments or docstrings. Its notices of copyright must stay."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # it is for a newer Python than this one
        return source
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(text := node.value, ast.Constant):
            text.value = text.value if "copyright" in str(text.value).lower() else ""
    comments = re.findall(r"(?m)(?:^ *#.*\n)+", source)
    notices = (each for each in comments if "copyright" in each.lower())
    return "".join(notices) + ast.unparse(tree)


def _own() -> Iterator[tuple[str, str]]:
    """Their notebooks without outputs, their games and exercises, and whatever those name."""
    yield ".keep", ""
    if (base := material.root()) is None:
        return
    named = set[str]()
    for path in material.notebooks():
        if not own.is_unchanged(path):
            named.update(_names_in(material.nodes(path)))
        if not material.is_a_copy(path):
            cells = [{"cell_type": kind, "source": text} for kind, text in material.cells(path)]
            yield path.name, json.dumps({"cells": cells})
    others = material.files("*.py", "*.toml", "*/*.toml")
    games = *material.game_files(), *material.files(f"*/{LIST}"), *own.course_files()
    for path in material.game_files():
        with suppress(SyntaxError):  # the build names it
            named.update(_names_in(ast.walk(ast.parse(read_file(path)))))
    wanted = (path for path in others if path.relative_to(base).as_posix() in named)
    for path in {*own.exercises(), *games, *wanted}:
        text = _CODING.sub(r"\1utf-8", read_file(path))  # as it now is
        yield path.relative_to(base).as_posix(), text


def _names_in(nodes: Iterator[ast.AST]) -> Iterator[str]:
    """Of files that its code may open or import."""
    for node in nodes:
        match node:
            case ast.Constant(str(name)):
                yield name.removeprefix("./")
            case ast.alias(name) | ast.ImportFrom(str(name)):
                yield f"{name}.py"
