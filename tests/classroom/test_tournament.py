"""Pairing, and rounds that nobody can hold up."""

from itertools import combinations
from random import Random

import pytest

from cardkit import CardkitError
from cardkit.classroom import classes, merging, pupils, tournament, watching
from cardkit.classroom.pairing import seat_round
from cardkit.classroom.shared_match import SharedMatch
from tests.classroom.seating import arrive, like


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("count", [1, 2, 5, 30, 31])
def test_everyone_has_one_seat_and_bots_fill_as_few_as_they_can(size, count):
    tables = seat_round(dict.fromkeys(range(1, count + 1), 0), size, [], Random(1))
    seated = [each for table in tables for each in table]
    assert sorted(filter(None, seated)) == list(range(1, count + 1))
    assert {len(table) for table in tables} == {size}
    bots = [table.count(None) for table in tables]
    assert sum(bots) < size
    assert max(bots) - min(bots) <= 1


def test_like_scores_meet():
    tables = seat_round({1: 4, 2: 0, 3: 2, 4: 4, 5: 2, 6: 0}, 2, [], Random(1))
    assert list(map(set, tables)) == [{1, 4}, {3, 5}, {2, 6}]


@pytest.mark.parametrize(("count", "size", "rounds"), [(30, 2, 8), (30, 3, 5), (9, 2, 4)])
def test_nobody_meets_twice_or_has_the_bot_twice(count, size, rounds):
    rng, scores, earlier = Random(2), dict.fromkeys(range(1, count + 1), 0), []
    for _ in range(rounds):
        earlier += (tables := seat_round(scores, size, earlier, rng))
        for winner in filter(None, (table[0] for table in tables)):
            scores[winner] += 2
    met = [frozenset(two) for table in earlier for two in combinations(table, 2)]
    assert len(met) == len(set(met))


def running(db):
    return tournament.of_class(db, classes.current(db).id)


def games(db):
    return {each.pupil: each.games for each in tournament.standings(db, classes.current(db).id)}


def test_a_latecomer_joins_the_next_round_and_a_leaver_holds_nobody_up(db, clock):
    ana, ben = arrive(db, "Ana", "Ben")
    tournament.begin(db, classes.current(db).id, like())
    assert classes.current(db).sent_to == tournament.PAGE
    clock.now += watching.PRESENT_SECONDS + 1
    _, cy = arrive(db, "Ana", "Cy")
    first = running(db)
    assert tournament.seat_of(db, first, cy) is None
    for _ in range(2):  # a double press
        tournament.next_round(db, first)
    assert running(db).round == 2
    assert tournament.seat_of(db, running(db), ben) is None
    tournament.end(db, first.class_id)
    assert games(db) == {ana: 2, ben: 1, cy: 1}
    assert sum(each.points for each in tournament.standings(db, first.class_id)) == 4


def test_in_dwala_all_but_the_king_score(db, clock):
    ids = arrive(db, "Ana", "Ben", "Cy")
    tournament.begin(db, classes.current(db).id, like(players=3))
    tournament.end(db, classes.current(db).id)
    points = {each.pupil: each.points for each in tournament.standings(db, running(db).class_id)}
    for id in ids:
        match = SharedMatch(db, *tournament.seat_of(db, running(db), id))
        loser = match.game.outcome and match.game.outcome.loser
        assert points[id] == (1 if loser is None else 0 if loser == match.seat else 2)


def test_a_merged_pupil_has_one_game_a_round_and_a_removed_one_spoils_nothing(db, clock):
    ana, twin, ben, _ = arrive(db, "Ana", "Anna", "Ben", "Cy")
    tournament.begin(db, classes.current(db).id, like())
    merging.merge(db, classes.current(db).id, twin, ana)
    pupils.remove(db, ben)
    tournament.next_round(db, running(db))
    assert (games(db)[ana], len(games(db))) == (1, 2)


def test_an_empty_room_starts_nothing(db):
    with pytest.raises(CardkitError, match="Nobody is here"):
        tournament.begin(db, classes.current(db).id, like())
    assert running(db) is None
