"""The rules of Parlor's games, for bots that look ahead.

    from parlor_games import Position

    position = Position("uttt")
    position.play("1,1;0,2")
    print(position)
    print(position.legal())

For learning there are also `parlor_games.pettingzoo`, `parlor_games.gymnasium` and `parlor_games.arrays`.
"""

from ._bot import run_bot, time_left
from ._native import IllegalMove, Position, ScriptError, __version__, rulesets

__all__ = ["IllegalMove", "Position", "ScriptError", "__version__", "rulesets", "run_bot", "time_left"]
