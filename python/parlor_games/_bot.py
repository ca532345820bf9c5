"""The bot's side of Parlor's protocol."""

import contextlib
import json
import math
import sys
import time
from collections.abc import Callable

from ._native import Position

_deadline = math.inf


def time_left() -> float:
    """The seconds until this move is due. Outside `run_bot` there is no clock, and it is infinite."""
    return _deadline - time.perf_counter()


def run_bot(choose: Callable[[Position], str]) -> None:
    """Plays as a bot on standard input and output, with the moves that `choose` returns.

    Whatever `choose` prints goes to standard error, where it is a log and not an illegal move.
    """
    global _deadline
    if sys.stdin.isatty():
        print(f"This bot waits for a game. Try: parlor match uttt {sys.argv[0]} house:easy", file=sys.stderr)
    # Whatever was printed before is an illegal move. Left in a buffer, it would be one only on some machines.
    sys.stdout.flush()
    # The protocol is in UTF-8, which is not what Windows reads as text.
    for line in sys.stdin.buffer:
        arrival = time.perf_counter()
        message = json.loads(line)
        if message["type"] != "turn":
            continue
        _deadline = arrival + message["time_ms"] / 1000
        with contextlib.redirect_stdout(sys.stderr):
            move = choose(Position.from_turn(line.decode()))
        _deadline = math.inf
        if not isinstance(move, str):
            raise TypeError(f"choose returned {move!r}; return one of the strings in position.legal()")
        sys.stdout.buffer.write(move.encode() + b"\n")
        sys.stdout.buffer.flush()
