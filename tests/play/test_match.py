import pytest

import cardkit
from cardkit.play.match import Match
from tests.playing import inside, position


def moves(match):
    return list(map(str, match.game.moves))


def after_a_round():
    match = Match(inside(position("dwala", "5H 9H AH", "8C KC 3C")), {1: "basic"})
    match.play("play 5H")
    match.play_bot()
    return match


def test_undo_goes_back_past_the_bots_and_no_further():
    match = after_a_round()
    assert (match.undo(), moves(match), match.undo()) == (True, [], False)


def test_a_move_for_an_earlier_position_is_refused_even_after_an_undo():
    match = after_a_round()
    seen = match.position
    match.play("play 9H", answering=seen)
    match.undo()
    with pytest.raises(cardkit.IllegalMove, match="moved on"):
        match.play("play AH", answering=seen)
    assert moves(match) == ["play 5H", "play 8C"]


def test_a_refused_move_leaves_the_position_as_it_was():
    match = after_a_round()
    seen = match.position
    with pytest.raises(cardkit.IllegalMove):
        match.play("play 5H")
    assert match.position == seen


def test_playing_on_from_the_past_keeps_both_branches():
    match = after_a_round()
    match.go_to(0)
    assert match.in_the_past
    match.play("play 9H")
    assert not match.in_the_past
    firsts = [str(branch.moves[0]) for branch in match.timeline.all_branches()]
    assert firsts == ["play 5H", "play 9H"]


def test_skipping_plays_the_same_game_as_a_move_at_a_time():
    skipped, stepped = (
        Match(inside(cardkit.Dwala(seed=3)), {0: "easy", 1: "basic"}) for _ in range(2)
    )
    skipped.skip()
    while stepped.bot_to_act:
        stepped.play_bot()
    assert skipped.game.outcome and skipped.game.code() == stepped.game.code()


def test_the_next_deal_carries_on_after_a_look_at_the_last():
    finished = position("dwala", "3H AH", "KC", moves=["play 3H", "play KC"])
    match = Match(inside(finished))
    match.next_deal()
    match.play("ready")
    match.turn_to_other_deal()
    assert match.looking_back and match.game is inside(finished)
    match.next_deal()
    assert (moves(match), match.game.scores, match.looking_back) == (["ready"], [1, 0], False)
