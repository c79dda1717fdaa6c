"""Optional libraries that Jupyter imports if it can, and that only cost us time."""

import sys

DEBUGGER = "debugpy"  # a page has no way to reach it
IRI_CHECKER = "rfc3987_syntax"  # builds a parser for seconds, for a check that nothing asks for


def leave_out(name: str) -> None:
    """Make a module look uninstalled."""
    sys.modules.setdefault(name, None)  # type: ignore[arg-type]
