"""Positions as NumPy arrays, one at a time or thousands together."""

import operator
import random
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Encoder, Games, IllegalMove, Position

__all__ = ["Batch", "Encoding", "Step"]


class Encoding:
    """How a ruleset's moves are numbered, and its positions written as arrays.

    The environments and the batch use it, so it also turns a policy that they trained into a bot.
    """

    def __init__(self, ruleset: str, seats: int | None = None) -> None:
        self._encoder = Encoder(ruleset, seats)
        self.ruleset = self._encoder.ruleset
        self.seats = self._encoder.seats
        self.moves = tuple(self._encoder.moves)
        """Every move that a seat can ever make. Its index is its action."""
        self.shape = tuple(self._encoder.shape)
        """That of an observation."""
        self.highest = self._encoder.highest
        """An observation's numbers are from 0 to this."""

    def observation(self, position: Position, seat: int | None = None) -> NDArray[np.int8]:
        """What a seat may know, as seen from that seat. By default it is the mover."""
        if seat is None:
            if not isinstance(position.turn, int):
                raise ValueError("no seat is to move, so say whose observation is wanted")
            seat = position.turn
        return np.ndarray(self.shape, np.int8, self._encoder.observe(position, seat))

    def action_mask(self, position: Position) -> NDArray[np.int8]:
        """For each action, 1 if the mover may take it."""
        return np.ndarray(len(self.moves), np.int8, self._encoder.mask(position))

    def move(self, action: SupportsIndex) -> str:
        """The move that an action stands for."""
        if not 0 <= operator.index(action) < len(self.moves):
            raise IllegalMove(f"there is no action {action}; choose from 0 to {len(self.moves) - 1}")
        return self.moves[action]

    def __reduce__(self) -> tuple[type["Encoding"], tuple[str, int]]:
        return Encoding, (self.ruleset, self.seats)


class Step(NamedTuple):
    """A batch's games, with a row for each. Later steps leave these arrays as they are."""

    observations: NDArray[np.int8]
    """As the seat to move sees the game."""
    action_masks: NDArray[np.int8]
    turns: NDArray[np.int8]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """A column for each seat. It is 0 unless the game has just ended."""
    done: NDArray[np.bool_]
    """Whether the game has just ended. The first three fields are then of the next one in its row."""


class Batch:
    """Many games of one ruleset, in which you move for every seat. Chance is played for you.

    A step releases the GIL, so threads that each have a batch run side by side.
    """

    def __init__(self, ruleset: str, size: int, seats: int | None = None, seed: int | None = None) -> None:
        self.encoding = Encoding(ruleset, seats)
        self.size = size
        self._seeds = random.Random(random.getrandbits(64) if seed is None else seed)
        self._games = self._deal()

    def reset(self, seed: int | None = None) -> Step:
        """Begins every game anew."""
        if seed is not None:
            self._seeds.seed(seed)
        self._games = self._deal()
        return self._read(self._games.look())

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game. If any is illegal, IllegalMove says which, and no game changes."""
        numbers = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        return self._read(self._games.step(numbers.tobytes()))

    def _deal(self) -> Games:
        return Games(self.encoding._encoder, self.size, self._seeds.getrandbits(64))

    def _read(self, answer: bytearray) -> Step:
        offset = 0

        def section(dtype: type[np.generic], *shape: int) -> NDArray[Any]:
            nonlocal offset
            array: NDArray[Any] = np.ndarray((self.size, *shape), dtype, answer, offset)
            offset += array.nbytes
            return array

        rewards = section(np.float32, self.encoding.seats)
        done = section(np.bool_)
        turns = section(np.int8)
        action_masks = section(np.int8, len(self.encoding.moves))
        observations = section(np.int8, *self.encoding.shape)
        return Step(observations, action_masks, turns, rewards, done)
