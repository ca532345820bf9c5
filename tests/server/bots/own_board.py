"""A 3x3 player in socialgorithm's style, which keeps its own board."""

import sys

taken = set()
for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word == "init":
        taken = set()
    if word in ("move", "opponent"):
        taken.add(rest)
        move = next(f"{r},{c}" for r in range(3) for c in range(3) if f"{r},{c}" not in taken)
        taken.add(move)
        print(f"thinking...\nsend: {move}", flush=True)
