"""A Gymnasium environment, in which you have one seat and an opponent has the others."""

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._house import LEVELS, House
from ._native import IllegalMove, Position
from ._table import RENDER_MODES, Observation, Table

__all__ = ["ParlorEnv", "env"]

# An opponent can lose the Game of Three before the other seat has moved.
MOST_DEALS = 1000


class ParlorEnv(gymnasium.Env[Observation, SupportsIndex]):
    """`opponent` is "house:random", "house:easy", "house:medium", "house:hard" or a bot's `choose` function.

    Without a `seat`, one is drawn for each game. `move_time_ms` bounds the house's thinking. An illegal action
    ends the game with a reward of -1, and the info then has the reason under "illegal".
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012 - Gymnasium reads it from the class

    def __init__(
        self,
        ruleset: str,
        opponent: str | Callable[[Position], str] = "house:random",
        *,
        seats: int | None = None,
        seat: int | None = None,
        move_time_ms: int = 100,
        render_mode: str | None = None,
    ) -> None:
        self._table = Table(ruleset, seats, render_mode)
        self.encoding = self._table.encoding
        if seat is not None and seat not in range(self.encoding.seats):
            raise ValueError(f"there is no seat {seat}; choose from 0 to {self.encoding.seats - 1}")
        self.render_mode = render_mode
        self.observation_space = self._table.observation_space()
        self.action_space = self._table.action_space()
        self._opponent = _read_opponent(opponent, move_time_ms)
        self._wanted_seat = seat
        self._seat = seat or 0
        self._is_playing = False

    @property
    def position(self) -> Position:
        """A copy of the game, with nothing hidden."""
        return self._table.position.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._is_playing = False
        if seed is not None:
            # The house then starts afresh, with a seed that follows from this one.
            self.close()
        self._table.random.seed(operator.index(self.np_random.integers(2**63)))
        for _ in range(MOST_DEALS):
            if self._wanted_seat is None:
                self._seat = self._table.random.randrange(self.encoding.seats)
            self._table.begin()
            self._let_the_others_move()
            if self._table.position.result is None:
                self._is_playing = True
                return self._table.observe(self._seat), {"seat": self._seat}
        raise RuntimeError(f"in {MOST_DEALS} games, the opponent never left seat {self._seat} a move")

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is in play; call reset()")
        info: dict[str, Any] = {"seat": self._seat}
        try:
            self._table.play(self.encoding.move(action))
        except IllegalMove as refusal:
            self._is_playing = False
            return self._table.observe(self._seat), -1.0, True, False, {**info, "illegal": str(refusal)}
        # If the opponent raises, it is still its turn, and this game cannot go on.
        self._is_playing = False
        self._let_the_others_move()
        if self.render_mode == "human":
            self.render()
        rewards = self._table.position.rewards
        self._is_playing = rewards is None
        reward = 0.0 if rewards is None else rewards[self._seat]
        return self._table.observe(self._seat), reward, not self._is_playing, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable Baselines' MaskablePPO asks for."""
        return self.encoding.action_mask(self._table.position).astype(np.bool_)

    def render(self) -> Any:
        return self._table.render()

    def close(self) -> None:
        if isinstance(self._opponent, House):
            self._opponent.close()

    def _let_the_others_move(self) -> None:
        table = self._table
        while table.position.turn not in (self._seat, None):
            if self._opponent is None:
                move = table.random.choice(table.position.legal())
            elif isinstance(self._opponent, House):
                move = self._opponent.choose(table.position, table.random.getrandbits(64))
            else:
                # As a bot, it gets only what its seat may know.
                move = self._opponent(Position.from_turn(table.position.to_turn()))
            table.play(move)


def _read_opponent(
    opponent: str | Callable[[Position], str], move_time_ms: int
) -> House | Callable[[Position], str] | None:
    """None plays at random, which needs no engine."""
    if callable(opponent):
        return opponent
    level = str(opponent).lower().removeprefix("house:")
    if level == "random":
        return None
    if level not in LEVELS:
        choices = ", ".join(f"house:{level}" for level in ("random", *LEVELS))
        raise ValueError(f"there is no opponent {opponent!r}; choose from {choices}, or give a function")
    return House(level, move_time_ms)


env = ParlorEnv
gymnasium.register("Parlor-v0", entry_point=f"{__name__}:ParlorEnv")
