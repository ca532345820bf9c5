//! The part of the contract's interface that the client uses.

alloy_sol_types::sol! {
    interface Staked {
        struct Game {
            address opponent;
            uint40 deadline;
            uint40 moves;
            uint8 state;
            bool creatorIsX;
        }

        function owner() returns (address);
        function stake() returns (uint256);
        function fee() returns (uint256);
        function moveTimeout() returns (uint256);
        function firstBlock() returns (uint256);
        function games(address creator) returns (Game);
        function credits(address player) returns (uint256);
        function fees() returns (uint256);

        function createGame(string mark);
        function joinGame(address creator);
        function play(address creator, uint8 cell);
        function claimWin(address creator);
        function cancelGame();
        function withdraw(address to);
        function withdrawFees(address to);

        event GameCreated(address indexed creator, bool creatorIsX);
        event GameEnded(address indexed creator, Game game, uint256 feesEarned);
        event Credited(address indexed player, uint256 amount);
    }
}

/// The code that deploys the contract, in hexadecimal.
pub(crate) const BYTECODE: &str = include_str!("../compiled/bytecode.hex");
/// The code that a deployment leaves, with `<name>` in the place of each of its terms.
pub(crate) const RUNTIME: &str = include_str!("../compiled/runtime.txt");
