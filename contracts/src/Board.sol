// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @title The rules of tic-tac-toe, on a move list packed into one number
/// @notice Each move is one hexadecimal digit, its cell plus one, and the first move is the lowest:
/// 0x915 is the centre, then the top left, then the bottom right. A set of cells has bit `cell` set for each.
library Board {
    uint256 internal constant CELLS = 9;

    /// @dev Nine-bit sets, ten bits apart: the three rows, the three columns and the two diagonals.
    uint256 private constant LINES =
        0x007 | (0x038 << 10) | (0x1c0 << 20) |
        (0x049 << 30) | (0x092 << 40) | (0x124 << 50) |
        (0x111 << 60) | (0x054 << 70);

    /// @dev The lowest bit of each of those eight fields.
    uint256 private constant EACH_LINE = 0x401004010040100401;

    /// @notice The cells of the player to move, those of the other player, and the number of moves made.
    function read(uint256 moves) internal pure returns (uint256 mover, uint256 waiter, uint256 ply) {
        unchecked {
            for (; moves != 0; moves >>= 4) {
                (mover, waiter) = (waiter, mover | (1 << ((moves & 0xf) - 1)));
                ++ply;
            }
        }
    }

    /// @notice The move list with `cell` as move number `ply`, counted from 0. Both must be below nine.
    function append(uint40 moves, uint256 ply, uint256 cell) internal pure returns (uint40) {
        unchecked {
            return moves | uint40((cell + 1) << (4 * ply));
        }
    }

    /// @notice Whether the set holds three in a row.
    /// @dev Tests all eight lines at once. Each field is left with the cells that its line lacks,
    /// and adding 0x1ff carries into the field's tenth bit unless it lacks none.
    function hasLine(uint256 cells) internal pure returns (bool) {
        unchecked {
            uint256 lacking = LINES & ~(cells * EACH_LINE);
            return ~(lacking + 0x1ff * EACH_LINE) & (0x200 * EACH_LINE) != 0;
        }
    }
}
