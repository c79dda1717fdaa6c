"""Positions and moments that the analysis tests share."""

import cardkit
from cardkit.analysis.simulation import simulate
from tests.playing import rewound


def dwala(*seats, **keys):
    return cardkit.from_position({"game": "dwala", "seats": list(seats), **keys})


def kowah(*seats, **keys):
    return cardkit.from_position({"game": "kowah", "seats": list(seats), **keys})


def played(name, games=1, **setting):
    result = simulate(name, games=games, **setting)
    return [result.game(row["seed"]) for row in result.rows()]


def moments(game):
    """The game as it stood before each of its moves."""
    return [rewound(game, step) for step in range(len(game.moves))]
