"""What the PettingZoo and the Gymnasium environments have in common."""

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import Position
from .arrays import Encoding

Observation = dict[str, NDArray[np.int8]]

RENDER_MODES = ["ansi", "human"]


class Table:
    """One game after another, with chance played as it comes."""

    def __init__(self, ruleset: str, seats: int | None, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"there is no render mode {render_mode!r}; choose from {', '.join(RENDER_MODES)}")
        self.encoding = Encoding(ruleset, seats)
        self.random = random.Random()
        self._render_mode = render_mode
        self._start = Position(ruleset, seats)
        self.position = self._start.copy()

    def observation_space(self) -> spaces.Space[Any]:
        observation = spaces.Box(0, self.encoding.highest, self.encoding.shape, np.int8)
        action_mask = spaces.Box(0, 1, (len(self.encoding.moves),), np.int8)
        return spaces.Dict(observation=observation, action_mask=action_mask)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.encoding.moves))

    def begin(self) -> None:
        self.position = self._start.copy()
        self._play_chance()

    def play(self, move: str) -> None:
        self.position.play(move)
        self._play_chance()

    def observe(self, seat: int) -> Observation:
        action_mask = self.encoding.action_mask(self.position)
        if self.position.turn != seat:
            action_mask.fill(0)
        return {"observation": self.encoding.observation(self.position, seat), "action_mask": action_mask}

    def render(self) -> str | None:
        if self._render_mode == "human":
            print(self.position)
        return str(self.position) if self._render_mode == "ansi" else None

    def _play_chance(self) -> None:
        if self.position.turn == "chance":
            self.position.play_chance(self.random.getrandbits(64))
