import json
import os
import subprocess

import pytest


class Desk:
    """A scratch folder in which to run `parlor`."""

    def __init__(self, folder):
        self.folder = folder / "work"
        self.folder.mkdir()
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}

    def write(self, name, text):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def run(self, *words, **variables):
        environment = {**self.environment, **variables}
        return subprocess.run(
            words, cwd=self.folder, env=environment, capture_output=True, text=True, check=False, timeout=300
        )

    def parlor(self, *words, **variables):
        ran = self.run("parlor", *words, **variables)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    def play(self, *words, **variables):
        """The records of a match in which nobody forfeited."""
        out = self.folder / "games.jsonl"
        out.unlink(missing_ok=True)
        summary = json.loads(self.parlor("match", *words, "--grace=60s", "--json", f"--out={out}", **variables))
        assert summary["forfeits"] == []
        return [json.loads(line) for line in out.read_text().splitlines()]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def coins(desk):
    """A script with a weighted coin, and one move on which it fails."""
    return desk.write(
        "coins.js",
        """export const name = "coins", title = "Coins", seats = [1, 3], longest = 4;
export const start = (seats) => ({ seats, said: [] });
export const turn = ({ said }) => [0, "chance", null][said.length];
export const legal = ({ said }) => (said.length ? ["heads", "heads", "heads", "tails"] : ["<b>é</b>", "boom"]);
export function play(state, move) {
  if (move === "boom") throw new Error("it blew up");
  return { ...state, said: [...state.said, move] };
}
export const scores = ({ seats, said }) => [said[1] === "heads" ? 2.5 : -1, 0, 0].slice(0, seats);
export const draw = ({ said }) => [said.join(), { row: said.map((move) => ({ text: move })) }];
""",
    )
