"""What the commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cardkit import CardkitError
from cardkit.analysis.sheets import as_a_file


@contextmanager
def failing_with(words: str) -> Iterator[None]:
    """Turn an `OSError` into one plain line: these words, and then the system's reason."""
    try:
        yield
    except OSError as error:
        raise CardkitError(f"{words}: {error.strerror}.") from error


def rules_in(settings: list[str]) -> dict[str, Any]:
    """Ranks may be given their powers a few at a time. Otherwise the last setting counts."""
    rules: dict[str, Any] = {}
    for name, equals, value in (setting.partition("=") for setting in settings):
        name = name.strip().lower()
        earlier = f"{rules[name]}," if ":" in value and name in rules else ""
        rules[name] = earlier + value if equals else True
    return rules


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        line = text and f"{text}. Ctrl-C stops."
        print(f"\r{line:60}\r", end="", file=sys.stderr, flush=True)


def check_writable(*paths: Path | None) -> None:
    """Find out now, and not after an hour."""
    files = [path.resolve() for path in paths if path]
    for path in filter(None, paths):
        if path.suffix.lower() == ".py" or files.count(path.resolve()) > 1:
            raise CardkitError('Give "{file}" a name of its own, ending in .csv.', file=path)
        with failing_with(f'Cannot write "{path}"'):
            path.open("ab").close()


def write_csv(path: Path, text: str) -> None:
    with failing_with(f'Cannot write "{path}"'):
        path.write_text(as_a_file(text), "utf-8", newline="")
