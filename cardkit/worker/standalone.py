"""A game that was built up over several cells, as one file that needs none of them."""

import ast
import re


def last_class_in(sources: list[str]) -> tuple[str, str]:
    """A name for the file, and its text: the class, registered, after all that it uses."""
    statements = [(each, source) for source in sources for each in ast.parse(source).body]
    game = [each for each, _ in statements if isinstance(each, ast.ClassDef)][-1]
    wanted, parts = {game.name, "cardkit"}, []
    for each, source in reversed(statements):
        if wanted & _defined_by(each):
            wanted |= {node.id for node in ast.walk(each) if isinstance(node, ast.Name)}
            parts.append(_text_of(each, source, is_the_game=each is game))
    if not any("cardkit" in _defined_by(each) for each, _ in statements):
        parts.append("import cardkit")
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", game.name).lower()
    return name, "\n\n\n".join(reversed(parts)) + "\n"


def _defined_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.ClassDef(name) | ast.FunctionDef(name):
            return {name}
        case ast.Import(names) | ast.ImportFrom(_, names):
            return {(each.asname or each.name).partition(".")[0] for each in names}
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) if name != "cardkit":
            return {name}  # such as `POINTS.update(...)`
    changed = (n for n in ast.walk(statement) if isinstance(getattr(n, "ctx", None), ast.Store))
    return {name.id for each in changed for name in ast.walk(each) if isinstance(name, ast.Name)}


def _text_of(statement: ast.stmt, source: str, is_the_game: bool) -> str:
    """With its comments. Of the classes, only the game itself is registered."""
    marks = [f"@{ast.unparse(each)}" for each in getattr(statement, "decorator_list", [])]
    marks = ["@cardkit.register"] * is_the_game + [m for m in marks if not m.endswith("register")]
    return "\n".join([*marks, *source.split("\n")[statement.lineno - 1 : statement.end_lineno]])
