"""A Parlor bot for any ruleset that looks ahead, by Monte Carlo tree search."""

import math
import random
import time

from parlor_games import Position, run_bot, time_left

# Higher tries more moves, and lower looks deeper into the best ones.
EXPLORATION = 1.0


class Node:
    """What has been learnt of one move: how often it was tried, and what that earned its mover."""

    def __init__(self) -> None:
        self.visits = 0
        self.total = 0.0
        self.children: dict[str, Node] = {}

    def promise(self, move: str) -> float:
        child = self.children[move]
        return child.total / child.visits + EXPLORATION * math.sqrt(math.log(self.visits) / child.visits)


def explore(node: Node, game: Position) -> list[float]:
    """Follows promising moves until one is new, and plays on at random. Returns each seat's reward."""
    game.play_chance()
    seat = game.turn
    if node.visits == 0 or not isinstance(seat, int):
        # Make it smarter here: a good guess at who is ahead beats a random game.
        rewards = game.playout()
    else:
        legal = game.legal()
        untried = [move for move in legal if move not in node.children]
        move = random.choice(untried) if untried else max(legal, key=node.promise)
        child = node.children.setdefault(move, Node())
        game.play(move)
        rewards = explore(child, game)
        child.total += rewards[seat]
    node.visits += 1
    return rewards


def choose(position: Position) -> str:
    root = Node()
    # It thinks for a second at most, and keeps some time in hand for a busy machine.
    deadline = time.perf_counter() + min(0.6 * time_left(), 1.0)
    while (seconds := deadline - time.perf_counter()) > 0:
        # This is a copy. In a game with secrets, it is one way that things may stand.
        game = position.guess(seconds)
        if game is not None:
            explore(root, game)
    tried = root.children
    return max(tried, key=lambda move: (tried[move].visits, tried[move].total), default=position.legal()[0])


if __name__ == "__main__":
    run_bot(choose)
