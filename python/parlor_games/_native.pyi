from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, TypedDict, final, type_check_only

__all__ = ["Encoder", "Games", "IllegalMove", "Position", "ScriptError", "__version__", "rulesets"]
__version__: str

@type_check_only
class Result(TypedDict):
    winner: int | None
    ranks: list[int]
    reason: str

class IllegalMove(ValueError):
    """The rules refuse a move, and say why."""

class ScriptError(ValueError):
    """A game's script has a mistake."""

def rulesets() -> list[str]:
    """The names of the rulesets that come with Parlor."""

@final
class Position:
    """A game of any ruleset, at some point in it."""

    def __new__(cls, ruleset: str | PathLike[str], seats: int | None = None, moves: Iterable[str] = ()) -> Position: ...
    @staticmethod
    def from_turn(turn: str | dict[str, Any]) -> Position:
        """The position in a bot's turn."""

    def to_turn(self) -> dict[str, Any]:
        """What a bot in the mover's seat would be sent, but for its time."""

    @property
    def ruleset(self) -> str: ...
    @property
    def seats(self) -> int: ...
    @property
    def turn(self) -> int | Literal["chance"] | None:
        """The seat to move, from 0; None once the game is over."""

    @property
    def moves(self) -> list[str]: ...
    @property
    def result(self) -> Result | None: ...
    @property
    def rewards(self) -> list[float] | None:
        """At the end, from 1 for a win to -1 for a loss, by seat. Alone, the points."""

    @property
    def scores(self) -> list[float] | None: ...
    def state(self) -> Any:
        """The board, as a bot gets it in `state`."""

    def legal(self) -> list[str]:
        """What `play` takes now."""

    def chances(self) -> dict[str, float]:
        """Each chance entry that may come next, with its probability."""

    def play(self, text: str, /) -> None:
        """Plays a move or a chance entry, or raises IllegalMove."""

    def play_chance(self, seed: int | None = None) -> list[str]:
        """Draws and plays the chance entries that come next, if any."""

    def undo(self) -> str:
        """Takes back the last move or chance entry."""

    def playout(self, seed: int | None = None) -> list[float]:
        """The rewards of one game of random moves from here."""

    def guess(self, seconds: float | None = None, seed: int | None = None) -> Position | None:
        """A copy that can be played on, with whatever is hidden filled in at random."""

    def copy(self) -> Position: ...
    def __copy__(self) -> Position: ...
    def __deepcopy__(self, memo: object, /) -> Position: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_html_(self) -> str: ...

@final
class Encoder:
    def __new__(cls, ruleset: str | PathLike[str], seats: int | None) -> Encoder: ...
    @property
    def ruleset(self) -> str: ...
    @property
    def seats(self) -> int: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def shape(self) -> list[int]: ...
    @property
    def highest(self) -> int: ...
    def observe(self, position: Position, seat: int) -> bytearray: ...
    def mask(self, position: Position) -> bytearray: ...

@final
class Games:
    def __new__(cls, encoder: Encoder, count: int, seed: int) -> Games: ...
    def look(self) -> bytearray: ...
    def step(self, actions: bytes) -> bytearray: ...
