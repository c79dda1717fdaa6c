"""What can be asked about each of Dwala's rules. teaching/questions.py does the asking."""

from functools import partial
from typing import ClassVar

from cardkit.parts import Asker, Questions

from . import effects, fits, turns
from .stage import DwalaStage


def _fitting(case: fits.Case) -> list[Asker]:
    return [partial(fits.may_play, case), partial(fits.how_many_fit, case)]


def _burning(case: effects.Case) -> list[Asker]:
    return [partial(effects.does_it_burn, case), partial(effects.how_many_burn, case)]


class DwalaQuestions(Questions):
    stage = DwalaStage
    askers: ClassVar = {
        "D1": [effects.who_is_king, effects.who_deals_next],
        "D2": [turns.misdeal],
        "D3": [turns.may_swap, turns.which_swap],
        "D4": [partial(fits.extreme, True), partial(fits.extreme, False)],
        "D5": [turns.who_starts, partial(effects.next_after_the_dealer, "")],
        "D6": _fitting(fits.plain),
        "D7": [
            turns.may_play_together,
            turns.most_at_once,
            partial(fits.may_play, fits.on_several),
        ],
        "D8": [partial(effects.draws, False)],
        "D9": [turns.may_pick_up, turns.hand_after_picking_up],
        "D10": [partial(effects.draws, True)],
        "D11": [turns.may_play_face_up, partial(turns.what_now, False)],
        "D12": [turns.may_flip, partial(turns.what_now, True), turns.hand_after_flipping],
        "D13": [effects.have_you_finished, effects.next_after_you],
        "D14": _fitting(fits.reset),
        "D15": [*_burning(effects.ten), partial(effects.next_after_the_dealer, "burn")],
        "D16": _burning(effects.four),
        "D17": [effects.who_gets_your_hand, effects.hand_after_a_jack],
        "D18": [*_fitting(fits.trick), fits.may_play_four],
        "D19": [effects.stalemate],
        "D20": _fitting(fits.lower),
        "D21": _fitting(fits.invisible),
        "D22": [partial(effects.next_after_the_dealer, "skip")],
        "D23": [partial(effects.next_after_the_dealer, "reverse")],
    }
    topics = (
        "D1 D13",
        "D3 D5",
        "D4 D6",
        "D7 D16",
        "D8 D10",
        "D9",
        "D11 D12",
        "D14",
        "D15 D18",
        "D17",
    )
