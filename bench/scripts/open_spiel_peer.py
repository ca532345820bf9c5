"""OpenSpiel beside the bundled scripts.

agree RULESET   checks the games on standard input, move by move
speed RULESET   prints its random moves a CPU second, from Python
bot RULESET N   is its MCTS, at N simulations a move, as a Parlor bot
"""

import json
import random
import sys
import time
from importlib import import_module
from typing import Any

pyspiel = import_module("pyspiel")
NAMES = {"connect-four": "connect_four", "reversi": "othello"}


def legal_moves(ruleset: str, state: Any) -> dict[str, int]:
    """Its actions, by Parlor's notation."""
    if ruleset == "connect-four":
        return {str(action + 1): action for action in state.legal_actions()}
    return {state.action_to_string(action): action for action in state.legal_actions()}


def agree(ruleset: str, game: Any) -> None:
    games = 0
    moves = 0
    for line in sys.stdin:
        ours = json.loads(line)
        state = game.new_initial_state()
        for move, mover, legal in zip(ours["moves"], ours["movers"], ours["legal"], strict=True):
            theirs = legal_moves(ruleset, state)
            if sorted(theirs) != sorted(legal) or state.current_player() != mover:
                sys.exit(f"they differ at ply {state.move_number()} of {ours['moves']}")
            state.apply_action(theirs[move])
        winner = next((seat for seat, points in enumerate(state.returns()) if points > 0), None)
        if not state.is_terminal() or winner != ours["result"]["winner"]:
            sys.exit(f"they differ on the result of {ours['moves']}")
        games += 1
        moves += len(ours["moves"])
    print(f"{ruleset}: {games} games and {moves} moves agree")


def speed(game: Any) -> None:
    moves = 0
    began = time.process_time()
    while time.process_time() - began < 2:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
    print(round(moves / (time.process_time() - began)))


def bot(ruleset: str, game: Any, simulations: int) -> None:
    seed = random.randrange(1 << 30)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    # The constant of its own examples, with its solver on.
    searcher = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, True, seed, False)
    for line in sys.stdin:
        turn = json.loads(line)
        if turn["type"] != "turn":
            continue
        state = game.new_initial_state()
        for move in turn["moves"]:
            state.apply_action(legal_moves(ruleset, state)[move])
        chosen = searcher.step(state)
        print(next(move for move, action in legal_moves(ruleset, state).items() if action == chosen), flush=True)


def main(task: str, ruleset: str, simulations: str = "100") -> None:
    game = pyspiel.load_game(NAMES[ruleset])
    if task == "agree":
        agree(ruleset, game)
    elif task == "speed":
        speed(game)
    else:
        bot(ruleset, game, int(simulations))


main(*sys.argv[1:])
