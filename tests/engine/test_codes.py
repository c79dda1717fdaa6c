"""Share codes, and what a seed deals."""

import re
import subprocess
import sys
import textwrap
from urllib.parse import quote

import pytest

import cardkit
from cardkit.engine import codes
from tests.playing import play_on

GAME = play_on(cardkit.Dwala(["Ana", "Ben"], seed=7), until=lambda game: len(game.moves) == 30)
CODE = GAME.code()


def test_a_code_is_short_and_safe_in_a_link():
    assert re.fullmatch("ck1-[0-9A-Za-z-]{1,150}", CODE)


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {CODE}\n",
        textwrap.fill(CODE, 20),
        textwrap.indent(textwrap.fill(CODE, 30), "> "),
        f'Try "{CODE}", it is good.',
        f"{CODE}==",
        f"http://school.test/voila/render/play.ipynb?game={CODE}&seats=human,basic",
        "https://binder.test/v2/gh/a/b/c?urlpath=" + quote(f"play.ipynb?game={CODE}&x=1", safe=""),
    ],
)
def test_a_code_survives_being_pasted(pasted):
    assert cardkit.loads(pasted).code() == CODE


def test_a_cut_or_altered_code_is_never_misread():
    for at in range(len(CODE)):
        other = "b" if CODE[at] == "a" else "a"
        for damaged in (CODE[:at], CODE[:at] + CODE[at + 1 :], CODE[:at] + other + CODE[at + 1 :]):
            with pytest.raises(cardkit.CardkitError):
                cardkit.loads(damaged)


def test_a_newer_code_asks_for_an_upgrade():
    with pytest.raises(cardkit.CardkitError, match="newer cardkit"):
        cardkit.loads(codes.seal("ck", 2, "anything"))


def test_a_small_code_cannot_unpack_into_a_huge_one():
    with pytest.raises(cardkit.CardkitError, match="unpacks to more"):
        cardkit.loads(codes.seal("ck", 1, codes.squeeze("x" * 2_000_000), ""))


def test_a_code_with_an_illegal_move_is_refused():
    start = codes.squeeze({"game": "dwala", "players": 2})
    with pytest.raises(cardkit.CardkitError, match='Move 1, "pickup"'):
        cardkit.loads(codes.seal("ck", 1, start, "4"))


def test_importing_cardkit_loads_no_widgets_or_charts():
    script = (
        "import cardkit, sys; cardkit.simulate; cardkit.Dwala()._repr_html_(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "cardkit.ui.felt" in loaded
    assert not {"ipywidgets", "matplotlib"} & set(loaded)
