"""A page in one viewer's language. The server has many viewers at once, so it never `speak`s."""

import re
from typing import Any, NamedTuple, Self
from urllib.parse import unquote

from jupyter_server.base.call_context import CallContext
from markupsafe import Markup, escape
from tornado.web import RequestHandler

from cardkit.app import chapters
from cardkit.languages import markdown
from cardkit.languages.choosing import available, nearest
from cardkit.text import ENGLISH, Language
from cardkit.ui.toolkit import assets

COOKIE = "cardkit-lang"  # scripts/language.js writes it


class Viewer(NamedTuple):
    """What the templates need to know."""

    language: Language
    on_offer: list[Language]

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Voila copies all that a page is given, and a catalogue is big

    def reading(self, language: Language) -> Self:
        return self._replace(language=language)

    def tr(self, english: str, /, **fields: object) -> Markup:
        """As HTML, in which the translation is only text."""
        return escape(self.language.text(english)).format(**fields)

    def markdown(self, source: str) -> str:
        return markdown.in_language(source, self.language)

    @property
    def script(self) -> Markup:
        return Markup(assets.words_for_scripts(self.language))


def of_this_request() -> Viewer:
    known, request = available(), CallContext.get(CallContext.JUPYTER_HANDLER)
    code = nearest(_wishes(request) if request else [], known)
    return Viewer(known[code or ENGLISH.code], list(known.values()))


def _wishes(request: RequestHandler) -> list[str]:
    """The link's, then the one that was chosen, then the browser's, which lists its best first."""
    asked = request.request.query_arguments.get("lang", [])
    accepted = request.request.headers.get("Accept-Language", "")[:500].split(",")
    return [
        *(each[:50].decode(errors="replace") for each in asked[-1:]),
        request.get_cookie(COOKIE) or "",
        *(each.partition(";")[0] for each in accepted if not re.search(r"q=0[.0]*\s*$", each)),
    ]


def prepare_the_page(request: RequestHandler, notebook: Any, cwd: str) -> None:
    """Voila's hook before a page starts: choose its cells, and tell its kernel the language."""
    if "read" in request.request.query_arguments and chapters.can_be_read(notebook):
        name = unquote(request.request.path.rpartition("/")[2]).removesuffix(".ipynb")
        notebook.update(chapters.to_read(notebook, name))
    else:
        notebook.cells = chapters.to_play(notebook)
    if (language := of_this_request().language) is not ENGLISH:
        chapters.speak(notebook, language.code)
