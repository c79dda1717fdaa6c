"""Runs in the rehearsal's Python, to find what a page may import later, when it is pressed."""

import ast
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def import_ahead(source: str) -> None:
    """Carry out the imports that wait in its functions. One under an `if` or `try` is optional."""
    for each in _imports(ast.parse(source), ast.If, ast.Try):
        exec(ast.unparse(each), {})


def _imports(node: ast.AST, *passed_over: type) -> Iterator[ast.AST]:
    if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
        yield node
    elif not isinstance(node, passed_over):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, *passed_over)


def games() -> str:
    from cardkit.authoring.register import featured, read_the_folder, titles

    return json.dumps([[name for name in titles() if name not in featured()], read_the_folder()])


def modules_in_use() -> list[str]:
    """Once all that cardkit itself may need has been imported too."""
    import cardkit
    from cardkit.formats.reading import decode
    from cardkit.worker.outputs import fault

    for path in Path(cardkit.__file__).parent.rglob("*.py"):
        for each in _imports(ast.parse(path.read_bytes())):
            with suppress(ImportError):
                exec(ast.unparse(each), {})
    # These two make Python import more of itself.
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        decode("José, 5 €".encode(encoding))
    fault(NameError("name 'x' is not defined", name="x"), set())
    specs = (getattr(each, "__spec__", None) for each in sys.modules.values())
    return [spec.name for spec in specs if spec and spec.has_location]
