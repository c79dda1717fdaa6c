"""The template of every catalogue, and a translator's file made or brought up to date from it."""

import io
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from ..authoring import material
from ..engine import CardkitError
from ..formats.resources import folder
from ..teaching import own
from ..teaching.course import LIST
from . import choosing, po
from .sources import texts_in

OPTIONAL = "Optional: only a teacher or a programmer reads this."
_PACKAGE = Path(__file__).parent.parent
# In the order of the template: what a pupil meets first comes first.
_SEEDS = ("*/rules.toml", "**/words.toml", "*/*.toml", "*/exercises/**/*.toml", "*/scenarios/*")
_CODE = (
    "languages/catalogue.py",
    "app/jupyter/**/*.*",
    "app/site/scripts/*.js",
    "app/site/templates/*.html.j2",
    *(f"{each}/**/*.*" for each in ("ui", "games", "teaching", "classroom", "analysis")),
    *(f"{each}/*.py" for each in ("play", "engine", "text", "formats", "authoring")),
    "worker/*.py",
)
FOR_NO_PUPIL = {
    *("teacher.ipynb", "exercise.ipynb", "engine.ipynb", "own-game.ipynb"),
    *("authoring/definition.py", "authoring/checking.py", "formats/rulebooks.py"),
}
_HEADER = "# cardkit in another language. docs/languages.md says how to fill this in.\n"


def _sources() -> dict[Path, str]:
    """Each with the name that a translator is given for it."""

    def listed(base: Path, *patterns: str) -> Iterator[tuple[Path, str]]:
        paths = (path for pattern in patterns for path in sorted(base.glob(pattern)))
        return ((path, path.relative_to(base).as_posix()) for path in paths)

    theirs = [path for path in material.notebooks() if not own.is_unchanged(path)]
    theirs += [*own.exercises(), *material.game_files(), *own.course_files()]
    theirs += material.files(f"*/{LIST}")
    return {
        **dict(listed(folder("seeds"), *_SEEDS)),
        **dict(listed(folder("notebooks"), "*.ipynb")),
        **dict(listed(_PACKAGE, *_CODE)),
        **{path: own.PREFIX + path.name for path in theirs},
    }


def template() -> Catalog:
    """With the texts of the teacher's own folder. It has no date, so it changes only with them."""
    catalog = _blank()
    for path, name in _sources().items():
        with suppress(CardkitError, SyntaxError):  # `cardkit check` names such a teacher's file
            for english, context in texts_in(path):
                catalog.add(english, locations=[(name, 0)], context=context)
    for message in catalog:
        places = [name for name, _ in message.locations]
        if places and all(FOR_NO_PUPIL & {name, Path(name).name} for name in places):
            message.auto_comments = [OPTIONAL]
        message.locations = message.locations[:3]
    return catalog


def _blank(code: str | None = None) -> Catalog:
    never = datetime(2000, 1, 1, tzinfo=UTC)
    return Catalog(
        locale=code and code.replace("-", "_"),
        header_comment=_HEADER,
        project="cardkit",
        version="",
        msgid_bugs_address="none",
        creation_date=never,
        revision_date=never,
        fuzzy=False,
    )


def brought_up_to_date(path: Path) -> Catalog:
    """What belongs in a .pot or .po file. A new one starts from any translation that we ship."""
    if path.suffix.lower() == ".pot":
        return template()
    code = choosing.code_of(path)
    catalog = _blank(code)
    if start := [path] if path.exists() else choosing.files().get(code, []):
        catalog, skipped = po.parse(start[0])
        if skipped:  # writing the file again would lose or garble them
            raise CardkitError("Mend this first: {problem}", problem=skipped[0])
    catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    catalog.charset = "utf-8"
    for message in catalog:
        if message.pluralizable and not any(message.string or ()):
            message.string = ("",) * catalog.num_plurals
    return catalog


def as_bytes(catalog: Catalog) -> bytes:
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "35% of" for one
    write_po(file := io.BytesIO(), catalog, width=100, include_lineno=False)
    return file.getvalue()
