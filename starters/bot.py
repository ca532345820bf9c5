"""A Parlor bot for any ruleset: it reads one position a line and prints one move a turn."""

import json
import random
import sys


def choose(turn):
    # Make it smarter here. turn["state"] is the board and turn["time_ms"] your time.
    # To log, use print(..., file=sys.stderr): standard output is only for moves.
    return random.choice(turn["legal"])


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        print(choose(message), flush=True)
