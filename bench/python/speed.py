"""The Python module beside OpenSpiel and PettingZoo, which you install yourself; see docs/python.md.

Each figure is the best of five turns of about a CPU second, and the contenders take turns.
"""

import random
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
from parlor_games import Position
from parlor_games.arrays import Batch
from parlor_games.pettingzoo import env

TURNS = 5
BATCH = 4096
OPEN_SPIEL = import_module("pyspiel").load_game("ultimate_tic_tac_toe")
PETTINGZOO = import_module("pettingzoo.classic.tictactoe.tictactoe")


def our_games() -> float:
    began, games = time.process_time(), 20_000
    for _ in range(games):
        position = Position("uttt")
        while position.result is None:
            position.play(random.choice(position.legal()))
    return games / (time.process_time() - began)


def open_spiels_games() -> float:
    began, games = time.process_time(), 12_000
    for _ in range(games):
        state = OPEN_SPIEL.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
    return games / (time.process_time() - began)


def our_batchs_games() -> float:
    """Only `step` is timed, with the observations and masks that it writes, and not the choice of actions."""
    batch, rng = Batch("uttt", BATCH), np.random.default_rng()
    step, seconds, games = batch.reset(), 0.0, 0
    for _ in range(1000):
        actions = (rng.integers(1, 256, step.action_masks.shape, np.uint8) * step.action_masks.view(np.uint8)).argmax(1)
        began = time.process_time()
        step = batch.step(actions)
        seconds += time.process_time() - began
        games += int(step.done.sum())
    return games / seconds


def steps(environment: Any) -> float:
    began, moves = time.process_time(), 0
    while moves < 50_000:
        environment.reset()
        for _ in environment.agent_iter():
            observation, _, is_over, _, _ = environment.last()
            environment.step(None if is_over else random.choice(observation["action_mask"].nonzero()[0]))
            moves += not is_over
    return moves / (time.process_time() - began)


def compare(peer: str, contenders: dict[str, Callable[[], float]]) -> None:
    turns = [{name: measure() for name, measure in contenders.items()} for _ in range(TURNS)]
    best = {name: max(turn[name] for turn in turns) for name in contenders}
    for name, rate in best.items():
        print(f"  {name:<28} {rate:>9,.0f} {rate / best[peer]:>6.2f} times")


if __name__ == "__main__":
    print("Random games of Ultimate Tic-Tac-Toe a CPU second")
    compare("OpenSpiel", {"OpenSpiel": open_spiels_games, "Position": our_games, "Batch": our_batchs_games})
    print("Random moves of tic-tac-toe a CPU second, each with its observation")
    # PettingZoo's is taken without its wrappers, which only slow it.
    environments = {"PettingZoo": lambda: steps(PETTINGZOO.raw_env()), "Parlor": lambda: steps(env("tictactoe"))}
    compare("PettingZoo", environments)
