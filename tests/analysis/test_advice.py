from copy import copy
from functools import wraps
from random import Random

import pytest

import cardkit
from cardkit.analysis.advice import AdviceJob, advise
from cardkit.analysis.estimates import gap, mean, share
from cardkit.analysis.review import ReviewJob, review
from tests.analysis.samples import dwala, kowah, played
from tests.playing import inside, rewound


def endgame():
    """Lead the 4, and they go out on it. Lead the Ace, and they must pick it up."""
    return dwala({"hand": "4S AS"}, {"hand": "9H"})


def escapes(game, seat):
    """Solves a small Dwala position with no hidden cards, by trying everything."""
    if game.outcome or len(game.moves) > 8:
        return bool(game.outcome) and game.outcome.loser != seat
    results = (escapes(after(game, move), seat) for move in game.legal_moves())
    return any(results) if game.turn == seat else all(results)


def after(game, move):
    branch = copy(game)
    branch.play(move)
    return branch


@pytest.mark.parametrize(
    ("mine", "theirs"), [("4S AS", "9H"), ("3S 3H KD", "QH"), ("JH 3C", "KS"), ("2S KD 4D", "6C")]
)
def test_advice_finds_a_best_move_in_solved_endgames(mine, theirs):
    game = dwala({"hand": mine}, {"hand": theirs})
    winning = [move for move in game.legal_moves() if escapes(after(game, move), 0)]
    assert 0 < len(winning) < len(game.legal_moves())
    advice = advise(game, rollouts=30)
    assert advice.best in winning
    assert advice.rows()[0]["estimate"] == 1


def test_advice_prefers_a_live_wait_to_a_dead_one():
    game = kowah(
        {"hand": "3H 3H 3D 5S 5S 5D 5D 5H 9H"},
        {"hand": "2S 2H 4S 4H 6S 6H 8S 8H"},
        pile="5S 5S",
        stock="5D 5D 7H 7D",
    )
    worth = {row["move"]: row["estimate"] for row in advise(game, rollouts=60).rows()}
    assert worth["discard 9H checki 5S 5S"] == 0
    assert worth["discard 9H checki 5D 5D"] > 0.5


@pytest.mark.parametrize("bot", ["basic", lambda view, rng: view.legal_moves[-1]])
@pytest.mark.parametrize(
    ("name", "hand"), [("dwala", "4S 9H JD"), ("kowah", "3H 3D 5S 5S 7H 8D AS QC 9D")]
)
def test_advice_is_identical_when_only_hidden_cards_differ(name, hand, bot):
    seats = [{"hand": hand}, {"hand": "? " * min(len(hand.split()), 8)}]
    one, other = (
        cardkit.from_position({"game": name, "seats": seats, "stock": "*", "seed": seed})
        for seed in (1, 2)
    )
    assert one.position()["seats"] != other.position()["seats"]
    assert advise(one, 4, bot=bot).rows() == advise(other, 4, bot=bot).rows()


def test_moves_that_differ_only_in_suit_are_one_move_unless_a_jack_is_red():
    game = dwala({"hand": "5S 5H JS JH"}, {"hand": "9H 9D"})
    moves = {row["move"] for row in advise(game, 1).rows()}
    assert moves == {"play 5S", "play 5S 5H", "play JS", "play JH", "play JS JH"}
    assert "nothing to choose" in advise(dwala({"down": "3S 4S"}, {"hand": "9H"}), 1).verdict


def test_a_swap_is_judged_as_final_or_the_bot_would_undo_it():
    game = dwala({"hand": "AS", "up": "3C"}, {"hand": "9H"}, phase="swap")
    advice = advise(game, 20)
    assert len({row["estimate"] for row in advice.rows()}) == 2
    assert "swap is judged as your last" in advice.method


def test_the_verdict_says_whether_moves_can_be_told_apart():
    assert advise(endgame(), 30).verdict.startswith("Best is play AS")
    assert "cannot be told apart" in advise(endgame(), 2).verdict
    assert "cannot be told apart" in advise(dwala({"hand": "KS AS"}, {"hand": "9H"})).verdict
    assert "The easy bot played" in advise(endgame(), 1, bot="easy").method


def test_slices_give_the_same_advice_and_the_bars_sharpen():
    game = rewound(played("dwala")[0], 12)
    job, widths = AdviceJob(inside(game), rollouts=15), []
    while not job.done:
        row = job.result.rows()[0]
        widths.append(row["high"] - row["low"])
        job.work(0)
    assert job.result.rows() == advise(game, rollouts=15).rows()
    assert (job.progress, widths[0]) == (1, 1)
    assert widths[-1] < 0.6


def test_intervals_hold_the_truth_about_95_times_in_100():
    rng, held = Random(1), [0, 0, 0]
    for _ in range(500):
        points = [rng.choices([0, 1, 3], [8, 1, 1])[0] for _ in range(80)]
        found = share(points.count(3), 80), mean(points, 0, 3), gap(points[:40], points[40:], 3)
        for n, (estimate, truth) in enumerate(zip(found, [0.1, 0.4, 0], strict=True)):
            held[n] += estimate.low <= truth <= estimate.high
    assert all(460 <= count <= 497 for count in held)


def test_review_finds_a_blunder_and_names_the_better_move():
    game = after(after(endgame(), "play 4S"), "play 9H")
    (row,) = review(game, rollouts=30).rows()
    assert (row["step"], row["move"], row["better"], row["loss"]) == (0, "play 4S", "play AS", 1)
    assert "nothing to review" in review(game, seat=1).verdict
    assert review(after(endgame(), "play AS"), rollouts=30).rows() == []


def test_review_does_not_dress_noise_as_a_blunder():
    # Hearts and diamonds are alike in Kowah, so these are all exactly as good as each other.
    game = kowah(
        {"hand": "3S 3S 3S 5S 5S 7S 7S 9H 9D"},
        {"hand": "2S 2S 4S 4S 6S 6S 8S 8S"},
        stock="5S 5S 7S 7S 2S 4S 6S 8S",
    )
    game.play("discard 9H")
    assert [review(game, rollouts=45, seed=seed).rows() for seed in range(8)] == [[]] * 8


def test_a_review_keeps_to_the_game_it_was_given_however_it_is_sliced():
    game = after(after(endgame(), "play 4S"), "play 9H")
    job, whole = ReviewJob(inside(game), rollouts=30), review(game, rollouts=30)
    game.undo()
    game.undo()
    while not job.done:
        job.work(0)
    assert job.result.rows() == whole.rows()


def test_a_bot_that_wraps_a_forgetful_one_still_gets_its_memory():
    game = dwala({"hand": "4S AS", "down": "3H"}, {"hand": "9H KH", "down": "5H"})
    for move in ("play AS", "pickup"):
        game.play(move)
    basic, remembered = cardkit.bot("dwala", "basic"), set()

    @wraps(basic)
    def curious(view, rng):
        remembered.update(map(str, view.seats[1].known) if view.seat == 0 else ())
        return basic(view, rng)

    advise(game, rollouts=1, bot=curious)
    assert "AS" in remembered


def test_bad_requests_are_named():
    with pytest.raises(cardkit.CardkitError, match="over"):
        advise(played("kowah")[0])
    with pytest.raises(cardkit.CardkitError, match="rollouts must be a whole number from 1"):
        advise(endgame(), rollouts=0)
    with pytest.raises(cardkit.CardkitError, match="seat must be"):
        review(endgame(), seat=2)
    with pytest.raises(cardkit.CardkitError, match=r"Playing on from play 4S.*ZeroDivision"):
        advise(endgame(), bot=lambda view, rng: 1 / 0)
