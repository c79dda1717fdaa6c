"""The engine's speed beside RLCard's and OpenSpiel's, in player decisions per CPU second."""

import tracemalloc
from functools import partial
from pathlib import Path
from random import Random
from runpy import run_path
from statistics import median

import pyspiel
import rlcard

import cardkit
from tests.ui.pressing import hello, press

from .own_games import crazy_eights
from .timing import Work, print_table, rates, ratio, sized

ROUNDS = sized(15, 1)
# Read from its file, because importing `rlcard.agents` runs pip, which uv does not install.
RandomAgent = run_path(str(Path(rlcard.__file__).parent / "agents/random_agent.py"))["RandomAgent"]
OVER = int(pyspiel.PlayerId.TERMINAL)


def uno_raw(seed: int, games: int = 200) -> int:
    game, rng, moves = rlcard.make("uno", config={"seed": seed}).game, Random(seed), 0
    for _ in range(games):
        game.init_game()
        while not game.is_over():
            game.step(rng.choice(game.get_legal_actions()))
            moves += 1
    return moves


class LeanAgent(Random):
    """Chooses as every other contestant does, without the NumPy that slows RLCard's own agent."""

    use_raw = False

    def eval_step(self, state: dict) -> tuple[int, dict]:
        return self.choice(list(state["legal_actions"])), {}


def uno_env(lean: bool, seed: int, games: int = 50) -> int:
    env = rlcard.make("uno", config={"seed": seed})
    env.set_agents([LeanAgent(seed) if lean else RandomAgent(env.num_actions)] * env.num_players)
    for _ in range(games):
        env.run()
    return env.timestep


def open_spiel(name: str, games: int, seed: int) -> int:
    game, rng, moves = pyspiel.load_game(name), Random(seed), 0
    for _ in range(games):
        state = game.new_initial_state()
        while (player := state.current_player()) != OVER:
            state.apply_action(rng.choice(state.legal_actions()))
            moves += player >= 0  # dealing a card is no decision
    return moves


def simulated(game: str, bot: object, games: int, seed: int) -> int:
    rows = cardkit.simulate(game, bots=[bot] * 3, games=games, seed=seed).rows()
    return sum(row["moves"] for row in rows)


def own_bot(view, rng):
    """As a student would write it: it is given a full view, memory included, at every move."""
    return rng.choice(view.legal_moves)


def played(new_game: type, games: int, seed: int) -> int:
    rng, moves = Random(seed), 0
    for number in range(games):
        game = new_game(players=3, seed=seed * games + number)
        while game.turn is not None:
            game.play(rng.choice(game.legal_moves()))
            moves += 1
    return moves


CONTESTANTS: dict[str, Work] = {
    "crazy_eights": partial(open_spiel, "crazy_eights", 300),
    "Dwala, random bots": partial(simulated, "dwala", "random", 50),
    "The manual’s Crazy Eights": partial(simulated, crazy_eights(), "random", 100),
    "raw Uno": uno_raw,
    "Dwala, basic bots": partial(simulated, "dwala", "basic", 150),
    "Dwala, your own bot": partial(simulated, "dwala", own_bot, 15),
    "Kowah, random bots": partial(simulated, "kowah", "random", 60),
    "gin_rummy": partial(open_spiel, "gin_rummy", 40),
    "Kowah, basic bots": partial(simulated, "kowah", "basic", 200),
    "Kowah, your own bot": partial(simulated, "kowah", own_bot, 15),
    "Dwala, play()": partial(played, cardkit.Dwala, 25),
    "Uno env.run": partial(uno_env, False),
    "Uno env.run, lean agent": partial(uno_env, True),
    "Kowah, play()": partial(played, cardkit.Kowah, 30),
}
COMPARISONS = [
    ("Dwala, random bots", "raw Uno"),
    ("Dwala, random bots", "crazy_eights"),
    ("The manual’s Crazy Eights", "crazy_eights"),
    ("Kowah, random bots", "gin_rummy"),
    ("Dwala, play()", "Uno env.run"),
    ("Kowah, play()", "Uno env.run"),
    ("Dwala, play()", "Uno env.run, lean agent"),
    ("Kowah, play()", "Uno env.run, lean agent"),
    ("Dwala, basic bots", "raw Uno"),
    ("Kowah, basic bots", "gin_rummy"),
    ("Dwala, your own bot", "raw Uno"),
    ("Kowah, your own bot", "gin_rummy"),
]


def against_peers() -> None:
    found = rates(CONTESTANTS, ROUNDS)
    speed = {name: f"{median(each):,.0f}" for name, each in found.items()}
    rows = [(a, speed[a], b, speed[b], ratio(found[a], found[b])) for a, b in COMPARISONS]
    print_table(["cardkit", "Moves/s", "Peer", "Moves/s", "Ratio"], rows)


def scaling(game: str) -> tuple[str, str, str]:
    """What ten times the games cost in time, and what each game costs in memory."""
    few = sized(100, 1)

    def run(games: int, seed: int) -> int:
        cardkit.simulate(game, bots=["basic"] * 3, games=games, seed=seed)
        return 1

    found = rates({"few": partial(run, few), "many": partial(run, 10 * few)}, ROUNDS)
    tracemalloc.start()
    run(10 * few, seed=0)  # fills the caches, which are bounded
    before, _ = tracemalloc.get_traced_memory()
    tracemalloc.reset_peak()
    run(10 * few, seed=0)
    extra = (tracemalloc.get_traced_memory()[1] - before) / (10 * few)
    tracemalloc.stop()
    return game.title(), ratio(found["few"], found["many"]), f"{extra:.0f} bytes"


class Endless(cardkit.Game):
    players, places = 2, {"pile": "top"}

    def deal(self, table):
        table.deal(5)
        table.draw(table.pile)

    def allowed(self, table):
        return [("swap", card) for card in table.hand[table.turn]]

    def do_swap(self, table, card):
        table.move(table.pile, table.pile, table.hand[table.turn])
        table.move(card, table.hand[table.turn], table.pile)
        table.next_turn()


def late_in_a_game() -> tuple[str, str]:
    """A press at a live table, which draws it and saves it too."""

    def presses(moves: int) -> Work:
        game, rng = Endless(seed=1), Random(1)
        for _ in range(moves):
            game.play(rng.choice(game.legal_moves()))
        hello(table := cardkit.Table(game, open_hands=True))

        def work(seed: int) -> int:
            for _ in range(count := sized(128, 2)):
                press(table, "move", str(rng.choice(game.legal_moves())))
            return count

        return work

    found = rates({"early": presses(200), "late": presses(sized(20_000, 200))}, sized(5, 1))
    return f"{1000 / median(found['late']):.1f} ms", ratio(found["early"], found["late"])


def main() -> None:
    against_peers()
    header = ["Game", "Time for 10 times the games", "Peak memory for each game"]
    print_table(header, map(scaling, ["dwala", "kowah"]))
    print_table(["A move at a table after 20,000", "To one after 200"], [late_in_a_game()])
