"""Dwala, a shedding game: whoever is left holding cards is the Dwala King."""

from ...engine.game import Game
from ...engine.protocol import Kit, Outcome
from . import aim, bots, controls, legal, odds, play, redeal, state, telling, view


class Dwala(Game):
    """A game of Dwala for 2 to 10 players, given as a count or names. House rules go by keyword."""

    _kit = Kit(
        name="dwala",
        players=range(2, 11),
        house_rules=state.HouseRules(),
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
        score_name="Crowns",
        scored=lambda outcome: None if outcome.loser is None else (outcome.loser, 1),
        zones=state.ZONES,
        zone_names={"up": "face-up cards", "down": "face-down cards"},
        extra_keys=("phase",),
        drops=state.drops,
        endings={"dwala_king": Outcome("dwala_king", loser=0), "stalemate": state.STALEMATE},
        arrange=state.arrange,
        describe=state.describe,
        scene=controls.scene,
        prompt=controls.prompt,
        tap=controls.tap,
        offers=controls.offers,
        ending=telling.ending,
    )
