"""Making every file of a site. None is written until all of them have been made."""

import argparse
import hashlib
import os
from copy import deepcopy
from dataclasses import asdict
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from cardkit import CardkitError
from cardkit.app import environment
from cardkit.app.made_pages import pages_of
from cardkit.app.serve import own_folder
from cardkit.app.viewer import Viewer
from cardkit.authoring import material
from cardkit.languages import choosing
from cardkit.teaching import own
from cardkit.text import Language
from cardkit.ui.toolkit import assets

from . import bundle, npm, pages, publishing
from .pages import HERE, SHARED
from .rehearsal import WHOLE_LIBRARY, Rehearsal, rehearsal, startup

_SHARED_SCRIPTS = ("upstream", "retry", "place", "screens")
_SCRIPTS = ("python", "widgets", "outputs", "boxes", "visit", "translation", "status", "moving")


class _Edition:
    """The site in one language: each notebook with its outputs, and what its script is told."""

    def __init__(
        self, language: Language, notebooks: dict[str, Any], trial: Rehearsal, about: dict[str, Any]
    ) -> None:
        """The first edition fills in `about`, for each page."""
        trial.speak(language)
        self.viewer = Viewer(language, list(choosing.available().values()))
        self._notebooks, self._about = deepcopy(notebooks), about
        for name, notebook in self._notebooks.items():
            about[name] = pages.rehearse(name, notebook, trial, about.get(name))

    def html(self, site: dict[str, Any]) -> dict[str, str]:
        named = self._notebooks.items()
        return {n: pages.page(each, self._about[n], site, self.viewer) for n, each in named}

    def packed(self, site: dict[str, Any]) -> bytes:
        language = self.viewer.language
        words = assets.script_words(language)
        return bundle.packed(
            {"language": asdict(language), "words": words, "pages": self.html(site)}
        )


def run(arguments: argparse.Namespace) -> None:
    out, folder = arguments.out.expanduser(), own_folder(arguments.directory)
    environment.plain_python()
    if folder:
        os.environ[material.FOLDER] = str(folder)
    try:
        publishing.check(out)
        notebooks, python = pages.notebooks(), bundle.gather()
        for remark in own.warnings() + choosing.warnings() if folder else ():
            print(remark)
        lib = dict(npm.files(arguments.packages))
        with rehearsal(python, lib, arguments.packages) as trial:
            games, mistakes = trial.games()
            for game in games:
                notebooks |= {n: page for n, page in pages_of(game).items() if n not in notebooks}
            for mistake in mistakes:
                print(mistake)
            languages, about = choosing.available().values(), dict[str, Any]()
            editions = [_Edition(each, notebooks, trial, about) for each in languages]
            in_use = trial.modules_in_use(python)
        files = _files(editions, python, in_use, lib)
        publishing.check_git(files, out)
        publishing.put(files, out)
    except OSError as error:
        raise CardkitError(f"Cannot use {error.filename or out}: {error.strerror}.") from error
    for name in notebooks:
        for target in pages.links_in(files[f"{name}.html"].decode()):
            if not (out / target).exists():
                print(
                    f"{name}.ipynb links to {target}, which is not in the site. Copy it to {out}."
                )
    theirs = [name.partition("/")[2] for name in python if name.startswith(f"{bundle.OWN}/")]
    if theirs := [name for name in theirs if not name.startswith(".")]:
        print(f"Anybody who has the link can read these, answers included: {', '.join(theirs)}")
    named = f'"{out}"' if " " in str(out) else out  # as every shell reads it
    print(f"{out} holds the site: {len(notebooks)} pages. To try it: cardkit preview {named}")


def _files(
    editions: list[_Edition], python: dict[str, str], in_use: set[str], lib: dict[str, bytes]
) -> dict[str, bytes]:
    """Only the pages keep their names from build to build, so nothing else can go stale."""
    library = bundle.first_library(lib[WHOLE_LIBRARY], in_use)
    ours = _assets() | {"python.bin": bundle.packed(python), "library.bin": library}
    drafts = [each.packed(_site("", {})) for each in editions]
    build = hashlib.sha256(repr((ours, drafts, list(lib))).encode()).hexdigest()[:12]
    files = lib | {f"v-{build}/{name}": contents for name, contents in ours.items()}
    site = _site(build, files)
    english, *others = editions
    languages = {f"v-{build}/language-{e.viewer.language.code}.bin": e.packed(site) for e in others}
    files |= {f"{name}.html": html.encode() for name, html in english.html(site).items()}
    files["manifest.json"] = pages.render("manifest.json.j2", site=site).encode()
    keeper = pages.render(
        "offline.js.j2", build=build, files=list(files), languages=list(languages)
    )
    # The nearest .gitignore has the last word, so no other can leave these folders' files out.
    for_git = {f"{each}/.gitignore": b"!*\n" for each in (npm.FOLDER, f"v-{build}")}
    return for_git | languages | files | {".nojekyll": b"", "offline.js": keeper.encode()}


def _assets() -> dict[str, bytes]:
    scripts = [
        *(SHARED / f"scripts/{name}.js" for name in _SHARED_SCRIPTS),
        *(HERE / f"scripts/{name}.js" for name in _SCRIPTS),
    ]
    script = "\n".join([assets.script(), *(path.read_text("utf-8") for path in scripts)])
    styles = [SHARED / "static/page.css", SHARED / "static/widgets.css", HERE / "scripts/site.css"]
    style = "\n".join([*(path.read_text("utf-8") for path in styles), assets.styles()])
    anywidget = Path(str(distribution("anywidget").locate_file("anywidget/nbextension/index.js")))
    return {
        **{path.name: path.read_bytes() for path in sorted((HERE / "static").iterdir())},
        "icon.svg": (SHARED / "static/icon.svg").read_bytes(),
        "anywidget.js": anywidget.read_bytes(),
        "site.js": f'(() => {{ "use strict";\n{script}\n}})();'.encode(),
        "site.css": style.encode(),
    }


def _site(build: str, files: dict[str, bytes]) -> dict[str, Any]:
    """What every page knows of the rest."""
    packages, assets = npm.pinned(), f"v-{build}/"
    return {
        "build": build,
        **startup(assets, f"{assets}library.bin", files),
        "amd": [packages[name].script for name in ("requirejs", "@jupyter-widgets/html-manager")],
        "imports": {name: f"./{each.script}" for name, each in packages.items() if each.for_editor},
    }
