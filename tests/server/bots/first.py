"""Plays its first legal move. An argument makes it misbehave."""

import json
import os
import sys
import time

mode = sys.argv[1] if len(sys.argv) > 1 else ""
print(f"pid {os.getpid()}.", file=sys.stderr, flush=True)
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] != "turn":
        continue
    if mode == "crash":
        sys.exit(3)
    if mode == "slow":
        time.sleep(0.02)
    print("<b>nonsense</b>" if mode == "illegal" else turn["legal"][0], flush=True)
