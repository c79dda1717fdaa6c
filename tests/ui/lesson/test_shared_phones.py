"""Work belongs to a person, whichever phone she picks up, and whoever had it last."""

import base64
from random import Random

import pytest

from cardkit import lesson, pages
from cardkit.app.class_line import open_the_class_file
from cardkit.classroom import classes, merging, pupils, satchel, sheet, signing, votes, watching
from cardkit.teaching import course, owed, progress
from cardkit.teaching.owed import Standing
from cardkit.teaching.progress import Record
from tests.playing import inside, position
from tests.ui.meeting import look
from tests.ui.phones import Phone
from tests.ui.pressing import press, sent, text, type_in

TEN, TWO, ACE = "dwala/ten", "dwala/two", "dwala/ace"
WEEK, SECRET = 7 * 24 * 3600, "2580"


@pytest.fixture
def new_phone(db, clock):
    return lambda: Phone(db, lambda: clock.now).open()


def join(phone, name, secret=SECRET):
    return phone.press("join", name).press("secret", secret)


def sign_in(phone, name, secret=SECRET):
    if "asking" not in phone.entries:
        phone.press("ask")
    return phone.tap(name).press("secret", secret)


def do(phone, step):
    phone.entries.update([progress.entry(step, Record(True))])
    return phone.look()


def ticks(entries):
    return {step for step, each in progress.read_progress(entries).items() if each.done}


def grid(db, class_id=None):
    everyone = pupils.of_class(db, class_id or classes.current(db).id).values()
    return {each.name: ticks(satchel.entries_of(each)) for each in everyone}


def row(db, name):
    return next(id for id, each in pupils.names(db, classes.current(db).id).items() if each == name)


def test_next_week_on_another_phone_her_ticks_owed_rules_and_check_come_back(db, new_phone, clock):
    first = do(join(new_phone(), "Ana"), TEN).open(lambda: lesson.check("dwala"))
    first.press("start").press("answer", 0).press("next")
    first.entries.update([owed.entry("D15", Standing(True, 9))])
    question = first.look().text
    clock.now += WEEK
    second = sign_in(new_phone(), "Ana")
    assert "You are Ana in My class" in second.text and "to try again" in second.text
    assert second.open(lambda: lesson.check("dwala")).text == question
    assert grid(db) == {"Ana": {TEN}} == {"Ana": ticks(second.entries)}


def test_a_phone_that_is_weeks_behind_undoes_nothing(db, new_phone, clock):
    old, new = join(new_phone(), "Ana"), sign_in(new_phone(), "Ana")
    old.entries.update([owed.entry("D99", Standing(True, 1))])
    old.open(lambda: lesson.check("dwala")).press("start")
    clock.now += WEEK
    sign_in(new.open(), "Ana").entries.update([owed.entry("D99", Standing(False, 1))])
    new.open(lambda: lesson.check("dwala"))
    for _ in range(10):
        new.press("answer", 0).press("next")
    paper = new.press("start").entries["check:dwala"]
    sign_in(old.open(), "Ana")
    assert old.entries["check:dwala"] == paper
    assert owed.read_standings(old.entries)["D99"] == Standing(False, 1)


@pytest.mark.parametrize("why", ["another class", "hours", "hours, by the server's clock"])
def test_a_phone_that_may_have_changed_hands_asks_first(db, new_phone, clock, why):
    phone, first = do(join(new_phone(), "Ben"), TEN), classes.current(db).id
    if why == "another class":
        classes.call_in(db, classes.add(db, "B"))
    else:
        clock.now += signing.RESTED_SECONDS + 1
        phone.entries["used"] = str(clock.now) if "server" in why else phone.entries["used"]
    phone.open(lambda: lesson.step(TWO))
    assert phone.text.startswith("Who are you in") and "Learn Dwala" not in phone.text
    do(join(phone, "Yara"), TWO)
    assert (grid(db, first)["Ben"], grid(db)["Yara"], ticks(phone.entries)) == ({TEN}, {TWO}, {TWO})


def test_changing_pupil_keeps_each_ones_games_apart(db, new_phone):
    phone = join(new_phone(), "Ana")
    phone.entries["work:1"] = "her game"
    join(phone.tap("Not you?"), "Ben")
    assert "work:1" not in phone.entries
    assert sign_in(phone.tap("Not you?"), "Ana").entries["work:1"] == "her game"


@pytest.mark.parametrize(("answer", "hers"), [("yes", {TEN}), ("no", set())])
def test_work_with_no_name_is_credited_only_after_a_yes(db, new_phone, answer, hers):
    phone = do(new_phone(), TEN).press("join", "Ana")
    assert "Ana, is the work on this device yours? 1 step done" in phone.text
    assert phone.press("secret", SECRET) and grid(db) == {}
    phone.press("claim", answer).press("secret", SECRET)
    assert grid(db) == {"Ana": hers}
    if not hers:
        phone.tap("Not you?").tap("It is mine").press("join", "Ben")
        phone.tap("Yes, I did all of it").press("secret", SECRET)
        assert grid(db) == {"Ana": set(), "Ben": {TEN}}


def test_a_name_is_not_enough_and_nor_is_guessing(db, new_phone, clock):
    do(join(new_phone(), "Ana"), TEN)
    thief = new_phone().press("join", "ana").tap("I am Ana")
    for guess in range(1001, 1001 + signing.MOST_TRIES):
        assert "not the secret number" in thief.press("secret", guess).problem
    assert "too many" in thief.press("secret", SECRET).problem
    assert ticks(thief.entries) == set()
    clock.now += signing.LOCKED_SECONDS + 1
    assert ticks(sign_in(new_phone(), "Ana", " ٢٥ ٨٠ ").entries) == {TEN}


@pytest.mark.parametrize("secret", ["", "123", "1234", "7777", "9876", "abcd", "123456789"])
def test_a_secret_must_be_four_digits_that_are_not_obvious(db, new_phone, secret):
    assert join(new_phone(), "Ana", secret).problem and grid(db) == {}


def test_two_pupils_may_share_a_first_name_and_a_number_in_a_name_is_no_twin(db, new_phone):
    do(join(new_phone(), "Ana"), TEN)
    twin = new_phone().press("join", "Ana").tap("I am new: another Ana").press("secret", SECRET)
    assert "You are Ana 2" in twin.text and "Somebody else is called Ana" in twin.text
    assert "Somebody" not in join(new_phone(), "Zoë 7").text
    assert grid(db) == {"Ana": {TEN}, "Ana 2": set(), "Zoë 7": set()}


def forget(phone, name, new="1379"):
    return phone.press("ask").tap(name).tap("I forgot it").press("secret", new)


def test_a_forgotten_secret_costs_the_teacher_one_press(db, new_phone, teacher, clock):
    do(join(new_phone(), "Ana"), TEN)
    clock.now += WEEK
    ana = forget(new_phone(), "Ana")
    (knock,) = signing.knocks(db, classes.current(db).id)
    look(teacher)
    assert f"Ana, on the phone that shows {knock.ticket}." in text(teacher)
    assert f"this number: {knock.ticket}" in ana.text and not ticks(ana.entries)
    press(teacher, "let_in", knock.id)
    assert "You are Ana" in ana.look().text and ticks(ana.entries) == {TEN}
    assert sign_in(new_phone(), "Ana", SECRET).problem
    assert not sign_in(new_phone(), "Ana", "1379").problem


def test_the_teacher_is_told_when_two_phones_claim_one_name(db, new_phone, teacher):
    join(new_phone(), "Ana")
    thief = forget(new_phone(), "Ana")
    look(teacher)
    assert "Another phone has this name too" in text(teacher)
    press(teacher, "keep_out", signing.knocks(db, classes.current(db).id)[0].id)
    assert "has not let you in" in thief.look().text
    assert not sign_in(new_phone(), "Ana").problem


def test_a_phone_that_was_handed_on_is_no_longer_asking(db, new_phone, teacher, clock):
    join(new_phone(), "Ana")
    forget(new_phone(), "Ana")
    clock.now += watching.PRESENT_SECONDS + 1
    look(teacher)
    press(teacher, "let_in", signing.knocks(db, classes.current(db).id)[0].id)
    assert "Let in" not in text(teacher) and not sign_in(new_phone(), "Ana").problem


def test_everybodys_work_is_wiped_only_outside_a_class_and_by_name(db, new_phone, monkeypatch):
    def try_to_wipe(phone):
        for answer in ("ask", "everybody", "ask", "ask all"):
            phone.press("reset", answer)
        said = phone.text
        return said, [
            each.get("person") for each in phone.press("reset", "everybody").drawers.values()
        ]

    phone = join(join(new_phone(), "Ana").tap("Not you?"), "Ben")
    assert try_to_wipe(phone)[1] == ["Ana", "Ben"]
    monkeypatch.delenv("CARDKIT_CLASS")
    said, left = try_to_wipe(
        Phone().open().press("join", "Ana").tap("Not you?").press("join", "Ben")
    )
    assert "games of: Ana." in said and left == [None]


def test_work_that_was_handed_in_under_her_name_is_offered_when_she_joins(db, new_phone):
    phone = do(new_phone(), TEN).open(pages.HandIn).press("name", "Eka")
    phone.open().press("join", "Budi").tap("No, it is somebody else’s").press("secret", SECRET)
    assert "Earlier work under your name" in join(phone.tap("Not you?"), "Eka").text


def test_looking_at_a_class_does_not_call_it_in(db, new_phone, teacher):
    join(new_phone(), "Ana")
    first = classes.current(db).id
    classes.call_in(db, classes.add(db, "B"))
    yara = join(new_phone(), "Yara")
    press(teacher, "look", first)
    assert "You are only looking. B is in the room." in text(teacher) and "Ana" in text(teacher)
    press(teacher, "send", "rules.ipynb")
    assert "Call it in first" in text(teacher)
    assert "You are Yara in B" in do(yara, TEN).text
    assert (grid(db, first), grid(db)) == ({"Ana": set()}, {"Yara": {TEN}})


def test_a_tick_taken_back_stays_gone_until_she_does_the_step(db, new_phone, teacher, clock):
    old = do(do(join(new_phone(), "Ana"), TEN), TWO)
    clock.now += WEEK
    here = sign_in(new_phone(), "Ana")
    look(teacher)
    press(teacher, "pupil", row(db, "Ana"))
    press(teacher, "untick", TEN)
    assert ticks(here.look().entries) == ticks(sign_in(old.open(), "Ana").entries) == {TWO}
    assert grid(db) == {"Ana": {TWO}}
    do(here, TEN)
    assert grid(db) == {"Ana": {TEN, TWO}} == {"Ana": ticks(old.look().entries)}


def test_an_undone_merge_gives_each_her_own_work_up_to_then(db, new_phone, teacher):
    ana, anna = do(join(new_phone(), "Ana"), TEN), do(join(new_phone(), "Anna", "1379"), TWO)
    look(teacher)
    press(teacher, "merge", f"{row(db, 'Anna')} {row(db, 'Ana')}")
    do(anna, ACE)
    assert grid(db) == {"Ana": {TEN, TWO, ACE}} == {"Ana": ticks(ana.look().entries)}
    assert "Undo the merge with Anna" in text(teacher)
    for _ in range(2):
        press(teacher, "part", [*merging.merges(db, row(db, "Ana")), merging.Merge(*[0] * 5)][0].id)
    assert [ticks(each.look().entries) for each in (ana, anna)] == [{TEN}, {TWO, ACE}]
    assert grid(db) == {"Ana": {TEN}, "Anna": {TWO, ACE}} and "You are Anna" in anna.text
    assert sign_in(new_phone(), "Ana", "1379").problem


def test_if_the_class_is_lost_her_phone_offers_her_what_it_has(db, new_phone):
    phone = do(join(new_phone(), "Ana"), TEN)
    classes.delete(db, classes.current(db).id)
    assert "It is mine" not in join(phone.open(), "Ben").text
    join(phone.tap("Not you?"), "Ana").tap("It is mine")
    assert grid(db) == {"Ben": set(), "Ana": {TEN}}


def test_a_reset_buys_no_second_vote_but_two_who_share_a_phone_have_one_each(db, new_phone):
    votes.put_up(db, now := classes.current(db).id, inside(position("dwala", "4H 10S", "7C")), "?")
    phone = new_phone()

    def votes_after(card):
        phone.open(pages.Vote).press("move", f"play {card}").open()
        return sorted(votes.ballots(db, votes.of_class(db, now)).values())

    def reset():
        return phone.press("reset", "ask").tap("Wipe them")

    assert votes_after("4H") == ["play 4H"]
    assert reset() and votes_after("10S") == ["play 10S"]
    assert join(phone, "Ana") and votes_after("4H") == ["play 4H"]
    assert reset() and votes_after("10S") == ["play 4H"]
    assert join(phone, "Ben") and votes_after("10S") == ["play 10S", "play 4H"]


def test_her_seat_at_a_table_follows_her_and_not_the_phone(db, new_phone):
    phone = new_phone().open(pages.Friends).press("open", "Ana")
    phone.open().press("join", "Ana").press("claim", "yes").press("secret", SECRET)
    assert "Your tables" in sign_in(new_phone(), "Ana").open(pages.Friends).text
    assert "Your tables" not in join(phone.tap("Not you?"), "Ben").open(pages.Friends).text


def test_with_no_class_a_name_is_enough_and_one_reader_is_never_asked(clock):
    phone = do(Phone(now=lambda: clock.now).open(), TEN)
    clock.now += WEEK
    assert "Who are you" not in phone.open().text
    phone.tap("Share this device").press("join", "Ana").tap("Yes, I did all of it")
    do(phone.tap("Not you?").press("join", "Ben"), TWO)
    clock.now += WEEK
    assert ticks(phone.open().tap("Ana").entries) == {TEN}
    phone.press("reset", "ask").tap("Wipe them")
    assert ticks(phone.press("ask").tap("Ben").entries) == {TWO}


def test_a_result_code_is_not_made_of_somebody_elses_work():
    def hand_in(name):
        type_in(phone.open(pages.HandIn).panel, {"name": name})
        return sent(phone.press("name", name).panel)

    phone = do(Phone().open(), TEN)
    assert "only if that work is yours. It is not mine" in phone.open(pages.HandIn).text
    assert "ckr1-" in hand_in("Ana") and "not mine" not in phone.text
    assert "ckr1-" not in hand_in("Ben") and "is Ana’s. Is that you?" in phone.text
    phone.tap("No").open().press("join", "Ben")
    assert "Ben, 0 steps done" in hand_in("Ben")


@pytest.mark.slow
def test_two_classes_of_thirty_share_one_set_of_phones_for_three_weeks(
    db, new_phone, teacher, clock, tmp_path
):
    rng, phones = Random(20), [new_phone() for _ in range(30)]
    names = ["Ana", "Ana 2", *(f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZЖЯ")]
    rooms = {name: classes.add(db, name) for name in ("7A", "7B")}
    own = {(room, name): {} for room in rooms for name in names}  # each one's entries
    secrets = {pupil: str(rng.randrange(2000, 2200)) for pupil in own}

    def take_up(phone, pupil, week):
        name, secret = pupil[1], secrets[pupil]
        if week == 0:
            phone.press("join", name.removesuffix(" 2"))
            if name == "Ana 2":
                phone.tap("I am new: another Ana")
            phone.press("secret", secret)
        elif rng.random() < 0.1:
            forget(phone, name, secret)
            look(teacher)
            press(teacher, "let_in", signing.knocks(db, rooms[pupil[0]])[0].id)
        else:
            sign_in(phone, name, secret)

    def work_on(phone):
        return {k: v for k, v in phone.look().entries.items() if k.startswith(("progress", "rule"))}

    for week in range(3):
        for room in rooms:
            open_the_class_file(tmp_path / "class.sqlite")  # a restart
            press(teacher, "call_in", rooms[room])
            rng.shuffle(phones)
            for phone, name in zip(phones, names, strict=True):
                take_up(phone.open(), (room, name), week)
                hers = own[room, name]
                assert work_on(phone) == hers
                for step in rng.sample(
                    [s for s in course.exercise_ids() if s not in ticks(hers)], 2
                ):
                    hers.update([progress.entry(step, Record(True, 0, rng.randrange(6)))])
                hers.update([owed.entry("D15", Standing(rng.random() < 0.5, week + 1))])
                phone.entries.update(hers)
                if phone.look() and rng.random() < 0.5:  # the others forget
                    phone.press("reset", "ask").tap("Wipe them")
            clock.now += 50 * 60
        if week == 1:
            before = sheet.rows(db, rooms["7B"])
            press(teacher, "export")
            file = teacher._frame["once"]["download"]["text"].encode()
            press(teacher, "delete", rooms["7B"])
            press(teacher, "import", f"0 {len(file)} {base64.b64encode(file).decode()}")
            rooms["7B"] = teacher._desk.now.id
            assert sheet.rows(db, rooms["7B"]) == before
        clock.now += WEEK

    for room, class_id in rooms.items():
        everyone = pupils.of_class(db, class_id).values()
        filed = {each.name: satchel.entries_of(each) for each in everyone}
        assert all(entries.pop("pupil:seed") for entries in filed.values())
        assert filed == {name: own[room, name] for name in names}
