"""Kowah, a draw-and-discard game from Java: call checki, then get your last card."""

from ...engine.game import Game
from ...engine.protocol import Kit
from . import aim, bots, controls, hands, legal, odds, play, redeal, state, telling, view


class Kowah(Game):
    """A deal of Kowah for 2 to 4 players, given as a count or names. House rules go by keyword."""

    _kit = Kit(
        name="kowah",
        players=range(2, 5),
        house_rules=hands.HouseRules(),
        forms=legal.FORMS,
        tellings=telling.TELLINGS,
        bots=bots.BOTS,
        pack=state.pack,
        deal=state.deal,
        legal_moves=legal.legal_moves,
        refusal=legal.refusal,
        step=play.step,
        blank_memory=view.blank_memory,
        remember=view.remember,
        view=view.view,
        aim=aim.AIM,
        redeal=redeal.redeal,
        placed=redeal.placed,
        odds=odds.odds,
        deal_odds=odds.deal_odds,
        is_lucky=odds.is_lucky,
        score_name="Points",
        scored=lambda outcome: None if outcome.winner is None else (outcome.winner, outcome.points),
        zones=state.ZONES,
        zone_names={},
        extra_keys=("claim_from",),
        drops=state.drops,
        endings=state.ENDINGS,
        arrange=state.arrange,
        describe=state.describe,
        scene=controls.scene,
        prompt=controls.prompt,
        tap=controls.tap,
        offers=controls.offers,
        ending=telling.ending,
    )
