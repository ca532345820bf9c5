"""Takes all of `time_ms` over each move, and logs its clock."""

import json
import sys
import time

for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        clock = f"{turn['time_ms']} of {turn['remaining_ms']}, and {turn['increment_ms']} more"
        print(clock, file=sys.stderr, flush=True)
        time.sleep(turn["time_ms"] / 1000)
        print(turn["legal"][0], flush=True)
