"""Answers a page's requests, each of which is JSON. One Python serves page after page."""

import json
import logging
import os
import random
from importlib import import_module
from typing import Any

from ..authoring import material
from ..authoring.register import read_the_folder
from ..engine import chance
from ..text import ENGLISH, Language, speak
from ..ui.toolkit import numbering
from ..ui.toolkit.host import SITE_PAGE
from . import channel, library, stand_ins
from .notebook import Notebook
from .outputs import Cell, display, fault, let_capture, shown_in


class Kernel(logging.Handler):
    """As a handler, it hears of a bot that fails in the middle of a game."""

    def __init__(self, folder: str) -> None:
        """`folder` holds the teacher's own files, if there are any."""
        super().__init__()
        self._folder, self._notebook = folder, Notebook()
        self._language = ENGLISH
        self._boxes: set[str] = set()
        self._heard: BaseException | None = None
        os.environ[material.FOLDER] = folder
        library.install()
        stand_ins.install()
        channel.install()
        import_module("cardkit.ui.lesson")  # now, to be in what a browser keeps of this Python
        let_capture(import_module("ipywidgets").Output)
        logging.getLogger("cardkit").addHandler(self)
        os.chdir(folder)
        read_the_folder()  # now, as the games that a page registers end with it

    def emit(self, record: logging.LogRecord) -> None:
        self._heard = record.exc_info[1] if record.exc_info else self._heard

    def answer(self, request: str) -> str:
        asked, cell, self._heard = json.loads(request), Cell(), None
        try:
            with shown_in(cell):
                getattr(self, f"_do_{asked.pop('do')}")(**asked)
            problem = None
        except BaseException as error:  # even `exit()` ends only the cell
            problem = fault(error, self._boxes)
        reply = {"outputs": cell.outputs, "fault": problem, "messages": channel.collect()}
        return json.dumps(reply, default=str)

    def _do_speak(self, language: dict[str, Any]) -> None:
        self._language = ENGLISH if language["code"] == ENGLISH.code else Language(**language)

    def _do_open(self, url: str) -> None:
        speak(self._language)  # the last page's code may have set another
        import_module("ipywidgets").Widget.close_all()
        channel.collect()
        self._notebook.go_back_to(0)
        self._notebook, self._boxes = Notebook(display=display), set()
        os.environ[SITE_PAGE] = url
        os.chdir(self._folder)
        random.seed()  # or a Python that was kept would repeat itself

    def _do_run(
        self, number: int, source: str, box: str = "", mark: str = "", seed: int | None = None
    ) -> None:
        """`box` names code that the visitor can see, and `mark` their changes to it so far.

        With a `seed`, a build repeats itself.
        """
        numbering.set_code(mark)
        self._boxes |= {box} if box else set()
        with chance.foreseen(None if seed is None else chance.derive(seed, number)):
            value = self._notebook.run(number, source, box or f"cell {number}")
            if value is not None:
                display(value)

    def _do_file(self, sources: list[str]) -> None:
        from .standalone import last_class_in

        name, text = last_class_in(sources)
        print(json.dumps({"name": f"{name}.py", "text": text}), end="")

    def _do_tell(self, id: str, data: dict[str, Any], buffers: list[str]) -> None:
        channel.deliver(id, data, buffers)
        if self._heard:
            raise self._heard
