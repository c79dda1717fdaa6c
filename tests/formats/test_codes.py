"""Share codes, and what a seed deals."""

import base64
import re
import subprocess
import sys
import textwrap
import zlib
from urllib.parse import quote

import pytest

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.engine import history
from cardkit.formats import codes, scenario
from cardkit.formats.trails import write_trail
from cardkit.play import deal
from cardkit.teaching.exercise import exercise_code, text_in_code
from cardkit.teaching.progress import Record, from_code, to_code
from cardkit.teaching.results import Result, read_result
from cardkit.ui.toolkit.links import query
from tests.own_games.go_fish import GoFish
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
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    assert "cardkit.analysis.simulation" in loaded
    assert not {"cardkit.ui", "ipywidgets", "matplotlib"} & set(loaded)


READERS = {
    "ck1": (CODE, lambda text: cardkit.loads(text).code()),
    "ckp1": (to_code({"dwala/ten": Record(done=True)}), lambda text: to_code(from_code(text))),
    "ckr1": (Result("Ana", 1, {}, {}).code(), lambda text: read_result(text).code()),
    "cke1": (exercise_code("task = 1"), lambda text: exercise_code(text_in_code(text))),
}


@pytest.mark.parametrize(("code", "read"), READERS.values(), ids=READERS)
def test_every_kind_of_code_survives_being_passed_on(code, read):
    assert read(code[0].upper() + code[1:]) == code
    assert read(f"({code}).") == code
    for slipped_in in ["\r\n> > ", "\n| ", *"\xad\u200b\u200e\u202c\u2060\u034f\ufe0f\U000e0020"]:
        assert read(slipped_in.join(code)) == code


@pytest.mark.parametrize(("code", "read"), READERS.values(), ids=READERS)
def test_a_lost_start_or_the_wrong_kind_is_named(code, read):
    with pytest.raises(cardkit.CardkitError, match="lost its start"):
        read(code[2:])
    with pytest.raises(cardkit.CardkitError, match="another kind of code"):
        read(codes.seal("ckz", 1, "abc"))


@pytest.mark.parametrize(
    "passed_on",
    [
        *(
            f"play.ipynb?game={CODE}&seats=human,basic{end}"
            for end in [".", ").", "%3E", "!”", "]"]
        ),
        f"<http://school.test/play.ipynb?game={CODE}&seats=human,basic>\n",
        f"> play.ipynb?game={CODE}&se\n> ats=hu\xadman,basic.%E2%80%8E",
    ],
    ids=ascii,
)
def test_a_link_survives_the_sentence_around_it(passed_on):
    assert query(passed_on) == {"game": CODE, "seats": "human,basic"}


def test_a_code_cannot_hold_half_a_character():
    packer = zlib.compressobj(wbits=-15)
    part = base64.b32encode(packer.compress(rb'"a\ud800"') + packer.flush()).decode()
    with pytest.raises(cardkit.CardkitError, match="altered"):
        text_in_code(codes.seal("cke", 1, part.rstrip("=").lower()))


def test_a_code_keeps_to_the_limit_on_moves():
    start = codes.squeeze({"game": "dwala", "players": 2})
    with pytest.raises(cardkit.CardkitError, match="50,001 moves: the limit is 50,000"):
        cardkit.loads(codes.seal("ck", 1, start, "1" * 50_001))


def test_a_game_grows_no_longer_than_its_code_may_be(monkeypatch):
    monkeypatch.setattr(history, "MOST_MOVES", 3)
    game = cardkit.Dwala(seed=1)
    with pytest.raises(cardkit.CardkitError, match="4 moves: the limit is 3"):
        for _ in range(4):
            game.play(game.legal_moves()[0])
    assert cardkit.loads(game.code()).moves == game.moves and len(game.moves) == 3


def test_no_code_or_file_is_written_that_is_too_big_to_open():
    moves = ["say " + "la" * 20] * 30_000
    with pytest.raises(cardkit.CardkitError, match="too big"):
        write_trail(kit_for(GoFish), moves)
    with pytest.raises(cardkit.CardkitError, match="too big"):
        scenario.to_toml({"game": "go-fish", "moves": moves})


@pytest.mark.parametrize("kind", [GoFish, cardkit.Dwala])
def test_a_code_that_is_spelt_a_block_at_a_time_opens_at_any_length(kind, registered, monkeypatch):
    monkeypatch.setattr(deal, "BLOCK", 3)
    game = (registered(kind) if kind is GoFish else kind)(seed=1)
    for number in range(20):
        game.play(game.legal_moves()[-1])
        if number % 7 == 6:
            game.code(), game.undo(), game.undo()
        again = cardkit.loads(game.code())
        assert (again.moves, again.code()) == (game.moves, game.code())


def test_a_name_that_unicode_would_lengthen_comes_back():
    game = cardkit.Dwala(["\u09df" * scenario.LONGEST_NAME, "Ben"], seed=1)
    assert cardkit.loads(game.code()).names == game.names


def test_a_long_note_comes_back(registered):
    @cardkit.register
    class Wordy(GoFish):
        notes = {**GoFish.notes, "story": ""}

        def deal(self, table):
            super().deal(table)
            table.story = "la" * 200

    assert cardkit.from_position(Wordy(seed=1).position()).view(0).story == "la" * 200
