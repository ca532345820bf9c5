"""Plays very many pairs of Yahtzee games between two builds' hard house; see docs/engine.md.

    python3 bench/engine/yahtzee_duel.py PAIRS PARLOR OTHER_PARLOR

It needs the module parlor_games. `parlor match` starts a program anew before it would see the same dice twice,
and each start solves Yahtzee again, which takes far longer than the game.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from parlor_games import Position

RULESET = "yahtzee-joker"
WORKERS = 2


class Engine:
    def __init__(self, program: str) -> None:
        words = [program, "engine", RULESET]
        self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        # The first answer waits for the tables.
        self.slowest = 0.0
        self.choose(Position(RULESET, moves=["dice 1,1,1,1,1"]))
        self.slowest = 0.0

    def choose(self, position: Position) -> str:
        assert self.process.stdin and self.process.stdout
        # An engine reads only the number of seats from the state.
        turn = {"type": "turn", "ruleset": RULESET, "moves": position.moves, "state": {"totals": [0, 0]}}
        began = time.perf_counter()
        print(json.dumps(turn), file=self.process.stdin)
        move = str(self.process.stdout.readline().strip())
        self.slowest = max(self.slowest, time.perf_counter() - began)
        return move


def play(seated: list[Engine], seed: int) -> list[float]:
    """Each turn's three throws are drawn ahead, so that both games of a pair have the same luck."""
    position, rng = Position(RULESET), random.Random(seed)
    while (rewards := position.rewards) is None:
        throws = [rng.choices("123456", k=5) for _ in range(3)]
        dice, move = throws[0], "roll 0,1,2,3,4"
        while move.startswith("roll"):
            faces = throws.pop()
            dice = [faces[place] if str(place) in move else dice[place] for place in range(5)]
            position.play(f"dice {','.join(dice)}")
            assert isinstance(position.turn, int)
            move = seated[position.turn].choose(position)
            position.play(move)
    return rewards


def play_pairs(seeds: range) -> tuple[list[float], float]:
    """The first program's share of each pair, and its slowest move."""
    own, other = Engine(sys.argv[2]), Engine(sys.argv[3])
    shares = [(play([own, other], seed)[0] + play([other, own], seed)[1] + 2) / 4 for seed in seeds]
    return shares, own.slowest


if __name__ == "__main__":
    pairs = int(sys.argv[1])
    with ProcessPoolExecutor(WORKERS) as pool:
        parts = list(pool.map(play_pairs, [range(worker, pairs, WORKERS) for worker in range(WORKERS)]))
    shares = [share for part, _ in parts for share in part]
    margin = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
    print(f"{statistics.mean(shares):.2%} ± {margin:.2%} of the points in {2 * len(shares):,} games")
    print(f"The slowest move took {1000 * max(slowest for _, slowest in parts):.0f} ms")
