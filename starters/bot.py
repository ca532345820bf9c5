"""A Parlor bot for any ruleset: it reads one position a line and prints one move a turn."""

import json
import random
import sys
from typing import Any


def choose(turn: dict[str, Any]) -> str:
    # Make it smarter here. turn["state"] is the board and turn["time_ms"] your time.
    # To log, use print(..., file=sys.stderr): standard output is only for moves.
    legal: list[str] = turn["legal"]
    return random.choice(legal)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        print(choose(message), flush=True)
