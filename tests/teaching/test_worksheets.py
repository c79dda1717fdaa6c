from collections import Counter
from copy import copy

import pytest

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.teaching.worksheets import worksheet


@pytest.mark.parametrize("kind", [cardkit.Dwala, cardkit.Kowah])
@pytest.mark.parametrize("flipped", [False, True], ids=["default", "house rules"])
def test_six_different_questions_whose_key_agrees_with_play(kind, flipped):
    rules = kit_for(kind).house_rules
    rules = rules._replace(
        **{k: getattr(rules, k) != flipped for k in kit_for(kind).book.house_rules}
    )
    questions = worksheet(kit_for(kind), rules, 3)
    assert len({(each.allowed, each.rule) for each in questions}) == 6
    assert len({each.asked for each in questions}) == 6
    assert {each.allowed for each in questions} == {True, False}
    for each in questions:
        assert each.game.view(0).rules == rules
        assert each.rule in each.explanation
        try:
            copy(each.game).play(str(each.move))
        except cardkit.IllegalMove as refusal:
            assert (each.allowed, each.rule) == (False, refusal.rule)
        else:
            assert each.allowed


def test_a_number_gives_the_same_worksheet_again():
    rules = kit_for(cardkit.Dwala).house_rules
    first, again, other = (
        [q.asked for q in worksheet(kit_for(cardkit.Dwala), rules, n)] for n in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.slow
@pytest.mark.parametrize("kind", [cardkit.Dwala, cardkit.Kowah])
def test_no_sheet_repeats_a_question_and_no_wording_gives_its_answer_away(kind):
    answers = Counter()
    for number in range(1, 41):
        questions = worksheet(kit_for(kind), kit_for(kind).house_rules, number)
        assert len({each.asked for each in questions}) == 6
        answers.update(
            ((each.move.kind, len(each.move.checki)), each.allowed) for each in questions
        )
    for sort, allowed in answers:
        assert answers[sort, not allowed] >= answers[sort, allowed] / 4, sort
