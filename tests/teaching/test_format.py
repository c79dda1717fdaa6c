"""Exercise files, goals, the runner and `cardkit check`."""

import re
from pathlib import Path

import pytest

from cardkit import CardkitError
from cardkit.app.cli import main
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import cards
from cardkit.formats.resources import folder
from cardkit.teaching import course, runner, wording
from cardkit.teaching.exercise import exercise_code, load_exercise, read_exercise, text_in_code
from cardkit.teaching.report import played_out, report
from tests.playing import CLASSES, inside

FROZEN = Path(__file__).parent / "frozen"
SAMPLE = (folder("seeds") / "sample-exercise.toml").read_text(encoding="utf-8")
GOAL = 'goal = { happens = "pickup", who = "Ana" }'
CARDS = (FROZEN / "cards-v1.toml").read_text("utf-8")


def after(exercise, *moves):
    game = exercise.start
    for move in moves:
        game = runner.answered(exercise, game, move)
    return game


def test_a_version_1_table_exercise_still_plays():
    exercise = load_exercise(FROZEN / "table-v1.toml")
    game = runner.solved(exercise)
    assert list(map(str, game.moves)) == ["play JH", "play KC", "pickup", "play AS"]
    assert [option.say for option in runner.came_true(exercise, game)] == ["Ben"]
    assert (exercise.teaches, exercise.within) == (("D9", "D17"), 3)


def test_a_version_1_cards_exercise_still_plays():
    exercise = load_exercise(FROZEN / "cards-v1.toml")
    tried = ["5H 7H", "5D 7H", "7H 5H", "5H"]
    assert [exercise.accepts(cards(each)) for each in tried] == [True, True, False, False]


def test_a_version_2_exercise_of_each_new_sort_still_plays():
    table, number, choice = (
        load_exercise(FROZEN / f"{n}-v2.toml") for n in ("table", "number", "choice")
    )
    assert not table.aids and wording.why_missed(table, after(table, "play QC")) == "Too low."
    assert [number.number.accepts(each) for each in ("38%", "37%")] == [True, False]
    assert (choice.choices, choice.answer, choice.cards) == (("3", "Ten"), "Ten", cards("10H"))


def test_a_version_1_link_still_opens():
    code = "cke1-kmveslgok2yflcabhnm6duomuuyuusqa-905e2f5e"
    assert text_in_code(code) == 'task = "Play ♥"'
    assert text_in_code(exercise_code(SAMPLE)) == SAMPLE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_word_processor_reads_the_same(tmp_path, encoding):
    messy = SAMPLE.replace('"pickup"', "“Pickup”").replace("goal", "GOAL").replace('"D6"', '"d6"')
    (tmp_path / "mine.toml").write_bytes(messy.replace("\n", "\r\n").encode(encoding))
    assert report(load_exercise(tmp_path / "mine.toml")) == report(read_exercise(SAMPLE))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 4\nnovelty = 1", "made by a newer cardkit"),
        ("task =", "taks =", 'Unknown key "taks". Did you mean "task"?'),
        ('"D9"', '"K9"', 'teaches: Unknown rule "K9"'),
        ('"6S QC KH"', '"6S QC KX"', 'hand: Unknown card "KX"'),
        (GOAL, "", "goal is missing"),
        (GOAL, "goal = \"__import__('os')\"", "goal: Write a goal in curly brackets"),
        ('"pickup"', '"pick_up"', 'goal: Unknown event "pick_up". Did you mean "pickup"?'),
        ('who = "Ana"', 'who = "Anna"', 'goal: Unknown player "Anna". Did you mean "Ana"?'),
        ('who = "Ana"', 'never = "draw"', "goal: Each { } needs exactly one of"),
        ('who = "Ana"', 'zone = "up"', "goal: zone does not go with happens"),
        (GOAL, 'goal = { never = "pickup" }', "reached before the learner has made a move"),
        ('"play KH"', '"play QC"', "does not reach the goal. This is what happens: You play Q♣."),
        ('"play KH"', '"pickup"', 'solution: Move 1, "pickup": You can play 6♠'),
        ('"play KH"', '"play KH", "play 6S"', 'Move 2, "play 6S": The goal is already reached'),
        ('"play KH"', '"paly KH"', 'solution: Unknown move "paly"'),
        (GOAL, f'{GOAL}\nreplies = ["play 7X"]', 'replies: Unknown card "7X"'),
        (GOAL, f"{GOAL}\nwithin = 0", "within must be a whole number from 1"),
        (GOAL, f'{GOAL}\nhouse_rule = "jokers"', 'Unknown house_rule "jokers"'),
        (GOAL, f'{GOAL}\nchoose_from = "3H 4H"', "cannot go with choose_from"),
        (GOAL, f"{GOAL}\n#{'x' * 20_000}", "the limit is 20,000 characters"),
        (
            GOAL,
            GOAL + '\npredict = { question = "So?", options = [{ say = "No", has = 9 }] }',
            "predict: Exactly one option must come true, but 0 do",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_with_its_place(old, new, message):
    assert old in SAMPLE
    with pytest.raises(CardkitError) as caught:
        report(read_exercise(SAMPLE.replace(old, new)))
    assert message in str(caught.value)


def test_an_answer_must_be_among_the_cards():
    with pytest.raises(CardkitError, match='answers: "5S 7H" cannot be made'):
        read_exercise(CARDS.replace("5D 7H", "5S 7H"))


def test_any_move_that_reaches_the_goal_counts():
    exercise = course.exercise("kowah/turn")
    verdicts = {
        card: runner.verdict(exercise, after(exercise, "take", f"discard {card}"))
        for card in ("9H", "2S", "7S")
    }
    assert verdicts == {"9H": "done", "2S": "done", "7S": "missed"}


def test_a_miss_is_played_out_before_it_is_judged():
    exercise = read_exercise(SAMPLE)
    game = after(exercise, "play QC")
    assert (str(game.moves[-1]), runner.verdict(exercise, game)) == ("play QD", "missed")
    assert exercise.start.moves == []


def test_what_must_never_happen_ends_a_try_early():
    exercise = course.exercise("dwala/swap")
    assert runner.verdict(exercise, after(exercise, "swap 4C 3D")) is None
    assert runner.verdict(exercise, after(exercise, "ready")) == "missed"


def test_a_scripted_reply_comes_before_the_bots():
    exercise = read_exercise(SAMPLE + 'replies = ["play 2H", "play QD"]')
    assert str(after(exercise, "play 6S").moves[-1]) == "play QD"
    assert str(after(read_exercise(SAMPLE), "play 6S").moves[-1]) == "play 7S"


def test_hints_lead_back_from_a_detour_or_admit_defeat():
    exercise = course.exercise("dwala/swap")
    game = after(exercise, "swap 4C 3D")
    while not runner.verdict(exercise, game):
        game = after(
            exercise, *runner.own_moves(exercise, game), runner.outlook(exercise, game).move
        )
    assert runner.verdict(exercise, game) == "done"
    race = course.exercise("dwala/first-race")
    assert runner.outlook(race, after(race, "play KS")) == (None, True)


def test_a_hint_gives_up_only_when_there_is_no_way():
    exercise = course.exercise("dwala/swap")
    table = {inside(exercise.start).state: exercise.start}
    for _ in range(4):  # which leaves two swaps and Ready
        swaps = ((game, move) for game in table.values() for move in game.legal[:-1])
        table = {
            inside(game).state: game for game in (runner.answered(exercise, *s) for s in swaps)
        }
    hopeless = [game for game in table.values() if runner.outlook(exercise, game).move is None]
    assert [game.view(0).hand for game in hopeless] == [cards("QC KS AH")]


@pytest.mark.parametrize(
    ("words", "said_after_the_ace"),
    [
        ("Neither of her cards could beat your King.", False),
        ("K♥ was enough.", False),
        ("kings win", False),
        ("She had to pick up, as you planned.", True),
    ],
)
def test_praise_for_a_card_is_kept_for_a_try_that_used_it(words, said_after_the_ace):
    text = re.sub("if_done = .*", f'if_done = "{words}"', SAMPLE.replace("QC KH", "QC KH AS"))
    exercise = read_exercise(text)
    assert wording.authored_praise(exercise, after(exercise, "play KH")) == words
    assert bool(wording.authored_praise(exercise, after(exercise, "play AS"))) == said_after_the_ace
    note = "Note: if_done must also be true after: play A♠."
    assert (note in report(exercise)) == said_after_the_ace


def test_an_author_is_shown_the_tries_that_get_if_missed():
    assert report(read_exercise(SAMPLE))[-1].endswith("true after: play 6♠; play Q♣.")


def test_a_reply_that_is_never_made_gets_a_warning_and_the_file_still_opens(tmp_path, capsys):
    (tmp_path / "mine.toml").write_text(SAMPLE + 'replies = ["play AD", "play QD"]', "utf-8")
    assert main(["check", str(tmp_path / "mine.toml")]) == 0
    warnings = re.findall("Warning: the reply (.*) is never made", capsys.readouterr().out)
    assert warnings == ['"play AD"']  # Q♦ is no part of the solution, but it answers a miss


def test_check_reports_every_file_and_fails_if_one_does(tmp_path, capsys):
    good, bad = folder("seeds") / "sample-exercise.toml", tmp_path / "bad.toml"
    bad.write_text(SAMPLE.replace("play KH", "play QC"), encoding="utf-8")
    assert main(["check", str(good)]) == 0
    assert main(["check", str(bad), str(tmp_path / "none.toml"), str(good)]) == 1
    out, err = capsys.readouterr()
    assert out.count("OK: Stop Ana") == out.count(played_out(read_exercise(SAMPLE))[-1]) == 2
    assert "bad.toml: solution: It does not reach the goal" in err
    assert "Cannot open" in err


def test_the_manuals_examples_work_and_it_names_every_event():
    manual = (Path(__file__).parents[2] / "docs/write-lessons.md").read_text(encoding="utf-8")
    table, prediction, misses, row, *questions = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert "\n  ".join(report(read_exercise(table))) in manual
    assert played_out(read_exercise(table + prediction))[-1].endswith("play? No.")
    assert "Her Queen fitted" in "".join(report(read_exercise(table + misses)))
    assert [read_exercise(each).answer for each in questions] == ["5/13", "A 10"]
    assert read_exercise(row).accepts(cards("5D 5H 5H"))
    events = {kind for game in CLASSES.values() for kind in kit_for(game).tellings}
    assert events <= set(re.findall(r"`(\w+)`", manual))
