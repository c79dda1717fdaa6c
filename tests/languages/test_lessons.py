"""Steps, quizzes, the coach and the home page in another language."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from itertools import count
from random import Random

import pytest

from cardkit import CardkitError, lesson
from cardkit.authoring import material
from cardkit.authoring.register import featured, kit_for
from cardkit.formats.resources import folder
from cardkit.teaching import course, exam, numbers, owed, own, progress, runner, wording
from cardkit.teaching.exercise import read_exercise
from cardkit.teaching.glossary import WORD_FORMS
from cardkit.teaching.owed import Standing
from cardkit.teaching.progress import Record
from cardkit.text.language import ENGLISH, Language, Sense, key_of, speaking
from cardkit.ui.lesson.opener import widget_for
from cardkit.ui.lesson.overview import Home
from tests import pseudo as made_up
from tests.benchmarks.coach import learner_move
from tests.pseudo import english_in, english_in_html, lengthened
from tests.ui import meeting
from tests.ui.learners import buttons, every_screen, opened
from tests.ui.pressing import APP, hello, press, text, tick_until_still

SAMPLE = (folder("seeds") / "sample-exercise.toml").read_text("utf-8")
COMMA = Language("xx", decimal_mark=",", thousands_mark=".")
SPACED = Language("xx", decimal_mark=",", thousands_mark="\u202f")
SWISS = Language("xx", thousands_mark="’")
ARABIC = Language("xx", decimal_mark="٫", thousands_mark="٬")


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seeds = count(1)
    for module in ("checking", "practising", "reviewing"):
        monkeypatch.setattr(f"cardkit.ui.lesson.{module}.fresh_seed", lambda: next(seeds))


def english_on(panel):
    return english_in_html(panel._frame["html"]) + english_in(panel._frame["once"].get("say", ""))


def without_english(panel, *presses):
    assert not english_on(panel)
    for each in presses:
        press(panel, *each)
        assert not english_on(panel), each
        tick_until_still(panel)
        assert not english_on(panel), each
    return panel


def shown(panel, *entries, **page):
    hello(panel, host=APP, stored=dict(entries), **page)
    return panel


def reloaded(panel, make):
    """In the made-up language, where it must be as it was but for its words."""
    with speaking(made_up.language()):
        again = shown(make(), *panel._browser.page.stored.items(), kept=panel._keep())
        assert again._keep() == panel._keep()
        assert presses_on(again) == presses_on(panel)
        return without_english(again)


def presses_on(panel):
    return [each[:2] for each in buttons(panel) if each.do != "word"]


def answer(quiz, right):
    return "answer", (quiz._question.answer + (not right)) % len(quiz._question.options)


# Steps


@pytest.mark.parametrize("id", ["dwala/ten", "dwala/card-order", "dwala/face-down", "kowah/triple"])
def test_no_screen_of_a_step_has_english(id):
    opened(id)  # as a static site has, so nothing that is cached may hold words
    with speaking(made_up.language()):
        assert not {word for html in every_screen(id) for word in english_in_html(html)}


def test_every_step_and_its_worked_solution_open_without_english(pseudo):
    for id in course.exercise_ids():
        assert not english_on(opened(id)), id
    for id in ("dwala/ten", "dwala/card-order"):
        assert not english_in_html(lesson.solution(id)._repr_html_())


def test_a_hint_carries_its_label_for_the_style_sheet(pseudo):
    press(step := opened("dwala/ten"), "hint", 1)
    assert f'data-label="{lengthened("Hint:")}"' in step._frame["html"]


@pytest.mark.parametrize(
    ("id", "presses"),
    [("dwala/ten", [("hint", 1), ("guess", 0)]), ("dwala/card-order", [("choose", 1)])],
)
def test_half_a_step_is_taken_up_in_another_language(id, presses):
    step = opened(id)
    for each in presses:
        press(step, *each)
    tick_until_still(step)
    assert step._keep()
    assert reloaded(step, lambda: lesson.step(id))._keep_as == step._keep_as


@pytest.mark.parametrize(
    ("id", "do"), [("dwala/ten", "house_rule"), ("dwala/king-deals", "next_deal")]
)
def test_free_play_is_kept_in_english_and_shown_in_the_language(id, do):
    def played():
        step = opened(id)
        for move in course.exercise(id).solution:
            step._match.game.play(move)
            while step._match.game.turn:
                step._match.game.play(step._match.bot_move())
        press(step, do)
        return step

    english = played()
    assert json.loads(english._keep())["free_play"] in text(english)
    reloaded(english, lambda: lesson.step(id))
    with speaking(made_up.language()):
        assert without_english(played())._keep() == english._keep()


def test_a_teachers_exercise_is_translated_by_their_catalogue_and_keeps_its_key():
    toml = 'game = "dwala"\ntitle = "Sum"\ntask = "Even?"\nchoices = ["Yes", "No"]\nanswer = "Yes"'
    key = widget_for(exercise := read_exercise(toml))._keep_as
    with speaking(Language("xx", texts={"Sum": "Jumlah", "Even?": "Genap?", "Yes": "Ya"})):
        step = widget_for(exercise)
        assert step._keep_as == key and text(step).startswith("Genap? Choose an answer. Ya No")
        press(step, "answer", 0)
        assert "Well done! The answer is Ya." in text(step)


def test_a_teachers_lessons_are_listed_under_their_translated_titles(monkeypatch):
    monkeypatch.setenv(material.FOLDER, str(folder("seeds") / "starter"))
    with speaking(Language("xx", texts={"My first lesson": "Satu", "How likely?": "Peluang"})):
        assert [each.title for each in own.lessons()] == ["Satu"]
        assert own.title_of("own/my-exercises/how-likely") == "Peluang"


def test_praise_that_names_an_unused_card_is_held_back_in_any_language():
    exercise = read_exercise(SAMPLE.replace("6S QC KH", "6S AC KH"))
    king, ace = (runner.answered(exercise, exercise.start, f"play {c}") for c in ("KH", "AC"))
    with speaking(Language("xx", texts={exercise.if_done: "Hebat.", "King": "Raja"})):
        assert [wording.authored_praise(exercise, game) for game in (king, ace)] == ["Hebat.", ""]


def test_the_workshop_has_no_english_and_still_knows_a_warning(pseudo):
    theirs = re.sub(r"(?m)^(title|task|hint|if_\w+) = .*", r'\1 = "Ж"', SAMPLE)
    editor = shown(lesson.workshop().children[0])
    meeting.enter(editor, "try", "text", f'{theirs}replies = ["play 3C"]')
    assert set(english_on(editor)) <= {"play", "if", "done", "missed"}  # notation and keys
    assert editor._frame["html"].count("ck-warning") == 1


# Words to tap


def tappable(forms, task):
    texts = {key_of(Sense("pile", WORD_FORMS)): forms}
    texts["The pile is the face-up heap of played cards, in the middle."] = "Di tengah."
    with speaking(Language("xx", texts=texts)):
        step = widget_for(read_exercise(f'game = "dwala"\ntask = "{task}"\nanswer = 1'))
        for each in buttons(step, "word"):
            press(step, "word", each.arg)
            assert "Di tengah." in text(step)
        assert text(step).startswith(task)
        return re.findall('class="ck-word"[^>]*>([^<]*)', step._frame["html"])


@pytest.mark.parametrize(
    ("forms", "task", "words"),
    [
        ("tumpukan/tumpukannya", "Tumpukannya, bukan tumpukan.", ["Tumpukannya"]),
        (" / Tumpukan  Kartu //./", "Lihat . tumpukan kartu.", ["tumpukan kartu"]),
        ("(a+/[b/c\\", "Lihat [b itu.", ["[b"]),
        ("İstif", "İSTİF", ["İSTİF"]),
        ("σωρός", "ΣΩΡΌΣ", ["ΣΩΡΌΣ"]),
        ("ढेरी", "यह ढेरी है", ["ढेरी"]),
        ("///", "Lihat tumpukan.", []),
        ("tumpukan", "Look at the pile.", ["pile"]),
    ],
)
def test_a_translators_words_can_be_tapped_however_they_are_written(forms, task, words):
    assert tappable(forms, task) == words


# Numbers


@pytest.mark.parametrize("language", [ENGLISH, COMMA, SPACED, SWISS, ARABIC])
def test_either_decimal_mark_counts_and_so_does_what_the_language_writes(language):
    for typed in ("0,375", "0.375", "37,5%", "37.5 %", "3/8", language.number(0.375)):
        assert numbers.read_number(typed, language) == Fraction(3, 8)
    for value in (1234567, 1234.5):
        assert numbers.read_number(language.number(value), language) == value
    assert numbers.read_number("1 1/2", language) == 1.5


def test_a_mark_that_could_be_either_is_asked_about():
    with speaking(COMMA):
        wanted = numbers.wanted("1.118", "")  # a file means the same in every language
        assert wanted.accepts("1,118") and "within 0,05 " in wanted.how_near
        with pytest.raises(CardkitError, match="could mean 1118 or 1,118"):
            wanted.accepts("1.118")
    assert numbers.read_number("1/22 100", SPACED) == Fraction(1, 22100)


@pytest.mark.parametrize("written", ["1.118", "0,25", "1,234.5", "5 out of 13", "2.5 per cent."])
def test_an_answer_is_shown_as_the_reader_could_type_it(written):
    with speaking(COMMA):
        assert not english_in(numbers.shown(written))
        assert numbers.wanted(written, "0").accepts(numbers.shown(written))


def test_a_number_may_be_typed_with_indonesian_words(indonesian):
    assert all(map(numbers.wanted("5/13", "").accepts, ["5 dari 13", "38,5 persen"]))


def test_a_question_for_a_number_has_no_english(pseudo):
    exercise = read_exercise('game = "dwala"\ntask = "1 ÷ 4?"\nanswer = "1/4"')
    tries = [("answer", typed) for typed in ("", "?", "1/0", "1,118", "25", "3")]
    helped = [("again",), ("hint", 1), ("hint", 2), ("show",), ("again",), ("answer", "0,25")]
    step = without_english(shown(widget_for(exercise)), *tries, *helped)
    assert step._verdict.kind == "done"
    without_english(widget_for(replace(exercise, number=numbers.wanted("2", ""))))


# Quizzes


@pytest.mark.parametrize("game", featured())
def test_a_seed_gives_the_same_paper_in_every_language(game):
    def papers():
        found = (each for seed in range(3) for each in exam.paper(kit_for(game), seed))
        return [(each.rule, each.game.code(), len(each.options), each.answer) for each in found]

    english = papers()
    with speaking(made_up.language()):
        assert papers() == english


@pytest.mark.parametrize(("game", "right"), [("dwala", True), ("kowah", False)])
def test_the_check_goes_on_in_another_language(game, right):
    press(check := shown(lesson.check(game)), "start")
    press(check, *answer(check, right))
    check = reloaded(check, lambda: lesson.check(game))
    with speaking(made_up.language()):
        without_english(shown(lesson.check(game)))
        for _ in range(exam.SIZE - 1):
            without_english(check, ("next",))
            without_english(check, answer(check, right))
        assert without_english(check, ("next",))._has_passed == right


def test_practice_goes_on_in_another_language():
    def make():
        return lesson.practice("dwala", rules={course.exercise("dwala/ten").house_rule: True})

    press(practice := shown(make()), *answer(practice, False))
    practice = reloaded(practice, make)
    with speaking(made_up.language()):
        without_english(practice, ("next",), ("form",))


def test_a_review_and_the_trail_have_no_english(pseudo):
    missed = owed.entry(course.rules_of("dwala/ten")[0], Standing(True, 1))
    entries = missed, progress.entry("dwala/ten", Record(fails=1))
    done = [progress.entry(step, Record(True)) for step in course.lesson("dwala-3").core]
    review = shown(lesson.review("dwala-3"), *entries)
    assert without_english(review, answer(review, True), ("next",))._question is None
    without_english(shown(lesson.review("dwala-3"), *done))
    without_english(shown(lesson.progress("dwala-3"), *done, *entries, storageWorks=False))


# The coach and the home page


@pytest.mark.parametrize("game", featured())
def test_a_coached_game_goes_on_in_another_language(game):
    def move(table):
        return "move", learner_move(table._match.game, 0.5, rng)

    rng, table = Random(1), shown(lesson.coach(game))
    press(table, *move(table))
    tick_until_still(table)
    again = reloaded(table, lambda: lesson.coach(game))
    assert again._said.so_far == table._said.so_far
    with speaking(made_up.language()):
        assert not english_in(again._about().title)
        for _ in range(6):
            if not again._match.game.outcome:
                without_english(again, move(again))


def test_the_home_page_has_no_english_and_gives_the_same_code():
    def work(n, title):
        about = {"version": 1, "id": str(n), "title": title, "at": n, "page": "play.ipynb"}
        return f"work:{n}", json.dumps(about | {"unfinished": True})

    works = [work(n, title) for n, title in enumerate(["A saved game"] * 3 + ["Игра"])]
    passed = progress.entry("dwala/check", Record(True)), owed.entry("D6", Standing(True, 1))
    code = progress.to_code(progress.read_progress(dict(passed)))
    with speaking(made_up.language()):
        home = shown(lesson.home(), *works, *passed, ("progress:x", "?"), forgetful=True)
        assert "Игра" in text(home) and code in home._frame["html"]
        without_english(home, ("load", code), ("reset", "ask"), ("reset", "holder"))


def test_joining_a_class_has_no_english(db, pseudo):
    work = {
        "id": "",
        "isOpen": True,
        "name": "",
        "done": 2,
        "unfinished": 1,
        "used": 1,
        "hasWork": True,
    }
    drawers = [work, work | {"id": "stray", "isOpen": False, "done": 0}]
    again = [("ask", ""), ("me", "1"), ("claim", "yes"), ("secret", "1"), ("secret", "1379")]
    again += [("forgot", ""), ("secret", "1379"), ("not_me", ""), ("join", "Ana"), ("me", "")]
    for device, presses in [("one", [("join", "Ana")]), ("two", again)]:
        home = meeting.opened(Home, device, drawers=drawers)
        without_english(home, *presses, ("claim", "yes"), ("secret", "2580"))
    assert "<bdi>Ana 2</bdi>" in home._frame["html"]
