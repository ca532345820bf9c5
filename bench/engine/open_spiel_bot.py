"""OpenSpiel's MCTS as a Parlor bot for UTTT; with `speed`, its iterations a CPU second."""

import json
import random
import sys
import time
from importlib import import_module
from typing import Any

pyspiel = import_module("pyspiel")
GAME = pyspiel.load_game("ultimate_tic_tac_toe")


def searcher(iterations: int, seconds: float = -1) -> Any:
    seed = random.randrange(1 << 30)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(GAME, evaluator, 2**0.5, iterations, 1000, True, seed, False, max_wall_clock_time=seconds)


def speed(seconds: float) -> float:
    bot, began, searches = searcher(5000), time.process_time(), 0
    while time.process_time() - began < seconds:
        bot.step(GAME.new_initial_state())
        searches += 1
    return 5000 * searches / (time.process_time() - began)


def is_choosing_a_board(state: Any) -> bool:
    """OpenSpiel makes two actions of a free move: first the board, then the cell."""
    return str(state.action_to_string(state.legal_actions()[0])).startswith("Choose")


def choose(turn: dict[str, Any]) -> str:
    state = GAME.new_initial_state()
    for move in turn["moves"]:
        if is_choosing_a_board(state):
            state.apply_action(3 * int(move[0]) + int(move[2]))
        state.apply_action(3 * int(move[4]) + int(move[6]))
    # One search serves both halves of a free move.
    node = searcher(10**9, turn["time_ms"] / 1000).mcts_search(state).best_child()
    board = 3 * int(turn["legal"][0][0]) + int(turn["legal"][0][2])
    if is_choosing_a_board(state):
        board = node.action
        state.apply_action(board)
        node = node.best_child() if node.children else searcher(100).mcts_search(state).best_child()
    return f"{board // 3},{board % 3};{node.action // 3},{node.action % 3}"


def main() -> None:
    if sys.argv[1:] == ["speed"]:
        print(round(speed(3)))
        return
    for line in sys.stdin:
        turn = json.loads(line)
        if turn["type"] == "turn":
            print(choose(turn), flush=True)


if __name__ == "__main__":
    main()
