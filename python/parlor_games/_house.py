"""A house player as an opponent. The module holds no engine, so the `parlor` command plays."""

import json
import subprocess

from ._command import find_command
from ._native import Position

LEVELS = ("easy", "medium", "hard")


class House:
    """It runs from its first move until `close`, and then starts again with the next seed that it is given."""

    def __init__(self, level: str, move_time_ms: int) -> None:
        self._level = level
        self._move_time_ms = move_time_ms
        self._process: subprocess.Popen[bytes] | None = None

    def choose(self, position: Position, seed: int) -> str:
        if self._process is None:
            words = [find_command(), "engine", position.ruleset, f"--level={self._level}", f"--seed={seed}"]
            # In a session of its own, so that interrupting a notebook's cell does not end it.
            self._process = subprocess.Popen(
                words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            requests.write(json.dumps({**position.to_turn(), "time_ms": self._move_time_ms}).encode() + b"\n")
            requests.flush()
            answer = answers.readline()
            if not answer:
                raise RuntimeError("parlor engine has stopped")
        except BaseException:
            # An answer that came late would be taken for that of the next position.
            self.close()
            raise
        return answer.decode().strip()

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.communicate()

    def __del__(self) -> None:
        self.close()
