"""Getting games into interesting states."""

import re
from base64 import b64decode
from random import Random
from xml.etree import ElementTree

import cardkit
from cardkit.authoring.game import face, history_of
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import RANKS
from cardkit.play.deal import Deal

CLASSES = {"dwala": cardkit.Dwala, "kowah": cardkit.Kowah}


def inside(game):
    """The history behind a game."""
    return game if isinstance(game, Deal) else history_of(game)


def rewound(game, steps):
    return face(inside(game).rewound(steps))


def play_on(game, level="basic", until=lambda game: False, seed=1):
    """Let one bot play every seat, until the condition holds or the game is over."""
    bot, rng = cardkit.bot(inside(game).kit.name, level), Random(seed)
    while game.turn is not None and not until(game):
        game.play(bot(game.view(game.turn), rng))
    return game


def position(game, *seats, **keys):
    """A game from a few cards. A seat is a hand, or a dict of zones."""
    seats = [{"hand": seat} if isinstance(seat, str) else seat for seat in seats]
    return cardkit.from_position({"game": game, "seats": seats, **keys})


def invented(game, rng):
    """A value at random for each of a game's invented rules."""
    found = {}
    for key, rule in kit_for(game).book.invented.items():
        if rule.powers:
            found[key] = {rank: rng.choice([*rule.powers]) for rank in RANKS if rng.random() < 0.4}
        else:
            numbers = [rng.choice(rule.allowed) for _ in rule.parts or [key]]
            found[key] = numbers if rule.parts else numbers[0]
    return found


def drawn(html):
    """The words of the picture in this HTML, and its size."""
    svg = b64decode(re.search(r"data:image/svg\+xml;base64,([^\"]*)", html)[1])
    return list(ElementTree.fromstring(svg).itertext()), len(svg)
