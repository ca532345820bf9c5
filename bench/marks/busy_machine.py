"""Bots that compute for 80% of their time, while other processes fill every core, in the sandbox and out of it."""

import json
import os
import subprocess
import sys
from pathlib import Path

HOGS_A_CORE = 3
# Bounded, so that none is left if this script is killed.
HOG = "import time\nend = time.monotonic() + 900\nwhile time.monotonic() < end: pass"
BOT = """import json, random, sys, time
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        end = time.process_time() + 0.8 * turn["time_ms"] / 1000
        while time.process_time() < end:
            pass
        print(random.choice(turn["legal"]), flush=True)
"""


def play(parlor: str, games: str, isolation: str) -> None:
    # With no grace, the time that a bot is told is all that it has.
    command = [parlor, "match", "uttt", "a=bot.py", "b=bot.py", "--games", games, "--grace", "0ms", "--json", isolation]
    summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    lost = {forfeit["game"] for forfeit in summary["forfeits"]}
    print(f"{isolation}: {len(lost)} of {summary['games']} games forfeited")
    for times in filter(None, summary["move_times"]):
        print(f"  {times['moves']} moves charged a median of {times['median_ms']} ms, and at most {times['worst_ms']}")


def main(parlor: str, games: str = "20") -> None:
    Path("bot.py").write_text(BOT)
    count = HOGS_A_CORE * len(os.sched_getaffinity(0))
    # A kernel that shares the cores out by session would otherwise count them all as one.
    hogs = [subprocess.Popen([sys.executable, "-c", HOG], start_new_session=True) for _ in range(count)]
    try:
        print(f"100 ms a move, beside {count} busy processes")
        play(parlor, games, "--sandbox")
        play(parlor, games, "--no-sandbox")
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


main(*sys.argv[1:])
