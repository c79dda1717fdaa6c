"""What can be asked about each of Kowah's rules. teaching/questions.py does the asking."""

from functools import partial
from typing import ClassVar

from cardkit.parts import Asker, Questions

from . import shapes, turns, winning
from .stage import KowahStage


def _shapes(three: shapes.Case, two: shapes.Case) -> list[Asker]:
    sets = partial(shapes.is_it_a_set, three), partial(shapes.how_many_sets, three)
    return [*sets, partial(shapes.is_it_a_pair, two)]


class KowahQuestions(Questions):
    stage = KowahStage
    askers: ClassVar = {
        "K1": [winning.do_you_win, partial(winning.which_card_wins, False)],
        "K2": [shapes.in_the_pack, shapes.copies_unseen],
        "K3": _shapes(shapes.three_ones, shapes.two_ones),
        "K4": [partial(turns.who_starts, False), partial(turns.who_starts, True)],
        "K5": [turns.may_draw, turns.may_take, turns.may_discard],
        "K6": _shapes(shapes.three_numbers, shapes.two_numbers),
        "K7": [shapes.may_call, shapes.discard_to_call],
        "K8": [shapes.may_lay_five, partial(winning.which_card_wins, True)],
        "K9": [turns.may_take_after_a_call, turns.may_discard_after_a_call, winning.after_drawing],
        "K10": [turns.is_the_draw_shown, winning.who_gets_the_draw],
        "K11": [winning.who_claims, winning.does_ben_claim, winning.may_claim],
        "K12": [winning.how_many_points],
        "K13": [winning.last_cards],
        "K14": [winning.who_deals_next],
        "K15": [turns.stalemate],
    }
    topics = ("K1", "K3", "K4 K13 K14", "K5", "K6", "K7", "K8", "K9", "K10 K11", "K12")
