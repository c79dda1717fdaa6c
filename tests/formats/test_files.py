"""Scenario files as people write them, and as they get them wrong."""

import codecs
import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.formats.scenario import keys, to_toml
from tests.playing import inside, play_on, position

SAMPLE = (Path(__file__).parents[1] / "samples" / "scenario-1.toml").read_text("utf-8")
EIGHT = "AH 2H 4D 4H 6S 6H 7H 8H"
SEEDED = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def curly(text, opening, closing):
    pieces = text.split('"')
    return (
        "".join(p + (closing if n % 2 else opening) for n, p in enumerate(pieces[:-1])) + pieces[-1]
    )


SAME_FILE = {
    "mark": codecs.BOM_UTF8 + SAMPLE.encode(),
    "utf-16": SAMPLE.encode("utf-16"),
    "utf-16 with no mark": SAMPLE.encode("utf-16-be"),
    "windows-1252 with curly quotes": curly(SAMPLE, "“", "”").encode("cp1252"),
    "single curly quotes": curly(SAMPLE, "‘", "’").encode(),
    "crlf": SAMPLE.replace("\n", "\r\n").encode(),
    "no-break spaces": SAMPLE.replace(" ", "\xa0").encode(),
    "capitals": SAMPLE.replace("dwala", "DWALA")
    .replace("hand", "Hand")
    .replace("true", "TRUE")
    .encode(),
    "lower case": SAMPLE.replace("JH 3C 4C", "jh 3c 4c").replace("play JH", "Play jh").encode(),
    "in a fence": f"```toml\n{SAMPLE}```\n".encode(),
    "full-width letters": SAMPLE.replace("dwala", "ｄｗａｌａ")
    .replace("3C 4C", "３Ｃ，４Ｃ")
    .encode(),
    "accents apart": SAMPLE.replace("ë", "e\u0308").encode(),
    "commas": SAMPLE.replace("JH 3C 4C", "JH,3C, 4C").encode(),
    "a list": SAMPLE.replace('"JH 3C 4C"', '["JH", "3C", "4C"]').encode(),
    "symbols": SAMPLE.replace("JH 3C 4C", "J♥\ufe0f 3♣ 4 ♣").encode(),
}


@pytest.mark.parametrize("content", SAME_FILE.values(), ids=SAME_FILE)
def test_the_same_scenario_however_it_was_saved(content, tmp_path):
    (tmp_path / "game.toml").write_bytes(content)
    game = cardkit.load(tmp_path / "game.toml")
    assert game.position() == cardkit.loads(SAMPLE).position()
    assert game.names == ["Zoë", "José"]


def test_quotes_inside_a_title_are_left_alone():
    text = 'game = “dwala”\nplayers = ["李明", ‘D’Arcy’]\ntitle = "The “red” Jack # ck1-x"'
    game = cardkit.loads(text)
    assert (game.position()["title"], game.names) == ("The “red” Jack # ck1-x", ["李明", "D’Arcy"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("JH 3C 4C", "JH 3C 1H", 'Zoë’s hand: Unknown card "1H". Did you mean "10H"'),
        ("pile =", "piel =", 'Unknown key "piel". Did you mean "pile"'),
        ("ten_on_anything", "ten_on_any", 'Did you mean "ten_on_anything"'),
        ('"dwala"', '"dwalla"', 'Unknown game "dwalla". Did you mean "dwala"'),
        ('"6D"', '"as"', "José’s face-down cards: A♠ is one copy too many: the pack holds 1"),
        ("play JH", "play 3C", r'Move 1, "play 3C": A 3 cannot go on a 9.*\(D6\)'),
        ("version = 1", "version = 4\ncolour = 1", "newer cardkit"),
        ("turn = 0", "turn = 2", 'turn must be a whole number from 0 to 1, not "2"'),
        ("turn = 0", "turn = true", "turn must be a whole number"),
        ("= true", '= "perhaps"', "ten_on_anything must be true or false"),
        ('"AS AH 2C"', '""', "José’s hand cannot be empty while there are cards in the stock"),
        ("4H 9C *", "* 4H", r'stock: "\*" may stand only at the end'),
        ("? ? ?", "? " * 50, "no card left"),
        ('"5S 9D"', '"5S 9D', 'Cannot read line 5, "pile = "5S 9D .*quotation mark is missing'),
        ('"5S 9D"', "5", "pile: Write cards like"),
        ("seed = 3", "players = 2", "not both"),
        ("seed = 3", "seed = " + "[" * 500, "nested too deeply"),
        ("seed = 3", "a." * 500 + "a = 1", "nested too deeply"),
        ("seed = 3", "seed = " + "9" * 5000, "Cannot read"),
        ("seed = 3", 'seed = """' + "\\" * 500, "Cannot read"),  # must not backtrack for ever
        ("seed = 3", "#" * 1_000_000, "too big"),
        ('"Zoë"', '"' + "x" * 41 + '"', "The first seat: name must be text of at most 40"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_place(old, new, message):
    with pytest.raises(cardkit.CardkitError, match=message):
        cardkit.loads(SAMPLE.replace(old, new))


@pytest.mark.parametrize(
    ("game", "seats", "more", "message"),
    [
        ("dwala", ["", "3C", "4C"], {}, "Player 1 has no cards"),
        ("dwala", ["3C"], {}, "2 to 10 players, not 1"),
        ("kowah", ["AS 2S", EIGHT], {"stock": "9S"}, "Player 1 has 2 cards"),
        ("kowah", [EIGHT, EIGHT + " 9D"], {"stock": "9S"}, "Player 2 has 9 cards"),
        ("kowah", [EIGHT, EIGHT], {}, "the stock is empty"),
        ("kowah", [EIGHT, EIGHT], {"stock": "10S"}, "not in this game's pack"),
        ("kowah", [{"hand": "3H 3H 3S 5H 5D 5S", "checki": "QC KC"}, EIGHT], {}, "not a pair"),
        ("kowah", [EIGHT, EIGHT], {"stock": "9S", "claim_from": 1}, "wins for nobody"),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(game, seats, more, message):
    with pytest.raises(cardkit.CardkitError, match=message):
        position(game, *seats, **more)


def test_size_is_counted_in_bytes():
    with pytest.raises(cardkit.CardkitError, match="too big"):
        cardkit.loads(SAMPLE + "#" + "♥" * 400_000)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: cardkit.from_position({"game": "dwala", "a\ud800\x1b\n\u202e": 1}),
        lambda: cardkit.loads(SAMPLE + "\x07\ud800"),
        lambda: cardkit.loads(SAMPLE.replace("play JH", "play" + " 3S" * 5000)),
        lambda: cardkit.loads(SAMPLE + f"[{'a' * 5000}]\n" * 2),
        lambda: position("kowah", {"hand": EIGHT, "checki": "? " * 90}, EIGHT),
    ],
)
def test_a_message_is_short_and_printable(attempt):
    with pytest.raises(cardkit.CardkitError) as error:
        attempt()
    assert str(error.value).isprintable()
    assert len(str(error.value)) <= 1000


def test_any_error_is_cut_in_the_middle_and_made_printable():
    message = str(cardkit.CardkitError("\udc80start" + "x" * 900_000 + "end"))
    assert (len(message), message[:6], message[-3:]) == (1000, "\ufffdstart", "end")


def test_loads_never_opens_a_file(tmp_path):
    (tmp_path / "game.toml").write_text(SAMPLE, "utf-8")
    with pytest.raises(cardkit.CardkitError):
        cardkit.loads(str(tmp_path / "game.toml"))


def test_an_empty_file_is_called_empty():
    with pytest.raises(cardkit.CardkitError, match="empty"):
        cardkit.loads("\ufeff\n")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(cardkit.CardkitError, match="Cannot open"):
        cardkit.load(tmp_path / "none.toml")


def test_a_written_file_reads_back_with_its_history():
    game = play_on(cardkit.Kowah(['A "B" \\', "Ünï 🂡"], seed=2, exact_pair=False))
    assert cardkit.loads(to_toml(inside(game).scenario())).code() == game.code()
    assert cardkit.loads(to_toml(game.position())).position() == game.position()


@SEEDED
@given(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 12),
    st.text("\"'“”’#=[]{}.,*?\n\\ 019AHé", max_size=5),
)
def test_a_damaged_file_loads_or_gets_a_cardkit_error(start, cut, noise):
    with contextlib.suppress(cardkit.CardkitError):
        game = cardkit.loads(SAMPLE[:start] + noise + SAMPLE[start + cut :])
        assert cardkit.loads(game.code()).position() == game.position()


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.just("? ?"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["hand", "name", "reason", "loser", "exact_pair"]), inner)
    ),
)


@SEEDED
@given(st.sampled_from([cardkit.Dwala, cardkit.Kowah]), st.data())
def test_any_value_under_any_key_plays_or_gets_a_cardkit_error(kind, data):
    table = kind(seed=1).position()
    table[data.draw(st.sampled_from(keys(kit_for(kind))))] = data.draw(VALUES)
    try:
        game = cardkit.from_position(table)
    except cardkit.CardkitError:
        return
    assert play_on(game).outcome


@pytest.mark.parametrize("title", ["€5", "♠♥♦♣" * 30, "😀🎴" * 40, "日本語のカード", "½ ± § ©"])
def test_utf_8_is_never_taken_for_another_encoding(title, tmp_path):
    (tmp_path / "game.toml").write_text(
        f'game = "dwala"\nplayers = 2\ntitle = "{title}"\n', "utf-8"
    )
    assert cardkit.load(tmp_path / "game.toml").position()["title"] == title
