// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Board} from "./Board.sol";

/// @title Tic-tac-toe for ether
/// @notice Holds both players' stakes, judges their game and pays the result. It has not been audited.
/// A game is named by its creator's address, and the creator moves first.
/// @dev The balance is always the stakes of live games, plus credits, plus fees.
/// Every function finishes its writes before it sends ether, so a recipient that calls back finds nothing half done.
contract StakedTicTacToe {
    /// @dev Every state after `Playing` is final.
    enum State {
        None,
        Open,
        Playing,
        CreatorWon,
        OpponentWon,
        Drawn,
        CreatorWonOnTime,
        OpponentWonOnTime,
        Cancelled
    }

    /// @dev Exactly one storage slot, so that a move costs one read and one write.
    // solhint-disable-next-line gas-struct-packing
    struct Game {
        address opponent;
        // The last second in which the next move counts.
        uint40 deadline;
        // Packed as `Board` describes.
        uint40 moves;
        State state;
        bool creatorIsX;
    }

    uint256 private constant DEFAULT_STAKE = 1 ether;
    uint256 private constant DEFAULT_MOVE_TIMEOUT = 1 days;
    /// @dev With these two bounds no prize or deadline can overflow.
    uint256 private constant MAX_STAKE = type(uint128).max;
    uint256 private constant MAX_MOVE_TIMEOUT = 365 days;
    /// @dev Enough for a contract wallet to accept ether, and all that a hostile recipient can waste.
    uint256 private constant PAYMENT_GAS = 45_000;

    /// @notice Who deployed the contract and earns its fees.
    address public immutable owner;
    /// @notice What each player pays, in wei.
    uint256 public immutable stake;
    /// @notice What the owner earns from each player of a finished game: a tenth of the stake.
    uint256 public immutable fee;
    /// @notice The seconds allowed for each move.
    uint256 public immutable moveTimeout;
    /// @notice The block of the deployment, before which there are no events to search.
    uint256 public immutable firstBlock;

    /// @notice Each creator's latest game.
    mapping(address creator => Game game) public games;
    /// @notice Payments that their recipient rejected, waiting for `withdraw`.
    mapping(address player => uint256 amount) public credits;
    /// @notice What the owner has earned and not yet withdrawn.
    uint256 public fees;

    event GameCreated(address indexed creator, bool creatorIsX);
    event GameJoined(address indexed creator, address indexed opponent, uint40 deadline);
    /// @dev `deadline` is for the reply, and 0 when this move ends the game.
    event MovePlayed(address indexed creator, address player, uint8 cell, uint40 deadline);
    /// @dev Holds the whole game, since the creator's next one replaces it in storage.
    event GameEnded(address indexed creator, Game game, uint256 feesEarned);
    event Paid(address indexed player, uint256 amount);
    event Credited(address indexed player, uint256 amount);
    event Withdrawn(address indexed player, address to, uint256 amount);
    event FeesWithdrawn(address indexed to, uint256 amount);

    error InvalidTerms();
    error WrongAmount(uint256 sent, uint256 required);
    error InvalidMark();
    error GameStillLive();
    error NoSuchGame();
    error OwnGame();
    error GameNotStarted();
    error GameAlreadyStarted();
    error GameOver();
    error NotAPlayer();
    error NotYourTurn();
    error InvalidCell(uint8 cell);
    error CellTaken(uint8 cell);
    error TimeIsUp(uint40 deadline);
    error TimeIsNotUp(uint40 deadline);
    error NotOwner();
    error NothingToWithdraw();
    error ZeroAddress();
    error PaymentRejected();

    /// @param stake_ What each player pays, in wei; 0 means 1 ether.
    /// @param moveTimeout_ The seconds allowed for each move, up to 365 days; 0 means one day.
    constructor(uint256 stake_, uint256 moveTimeout_) {
        if (stake_ > MAX_STAKE || moveTimeout_ > MAX_MOVE_TIMEOUT) revert InvalidTerms();
        owner = msg.sender;
        stake = stake_ == 0 ? DEFAULT_STAKE : stake_;
        fee = stake / 10;
        moveTimeout = moveTimeout_ == 0 ? DEFAULT_MOVE_TIMEOUT : moveTimeout_;
        firstBlock = block.number;
    }

    /// @notice Opens a game for the stake, named by the caller's address.
    /// @param mark "X" or "O", in either case.
    function createGame(string calldata mark) external payable {
        if (msg.value != stake) revert WrongAmount(msg.value, stake);
        bool creatorIsX = _isX(bytes(mark));
        State state = games[msg.sender].state;
        if (state == State.Open || state == State.Playing) revert GameStillLive();

        games[msg.sender] = Game(address(0), 0, 0, State.Open, creatorIsX);
        emit GameCreated(msg.sender, creatorIsX);
    }

    /// @notice Joins an open game for the stake, with the other mark, and starts the creator's clock.
    function joinGame(address creator) external payable {
        if (msg.value != stake) revert WrongAmount(msg.value, stake);
        Game storage game = _gameIn(State.Open, creator);
        if (msg.sender == creator) revert OwnGame();

        uint40 deadline = _nextDeadline();
        (game.opponent, game.deadline, game.state) = (msg.sender, deadline, State.Playing);
        emit GameJoined(creator, msg.sender, deadline);
    }

    /// @notice Marks a cell, numbered 0 to 8 row by row. The move that ends the game also pays it out.
    function play(address creator, uint8 cell) external {
        Game storage game = _gameIn(State.Playing, creator);
        (address opponent, uint40 moves) = (game.opponent, game.moves);
        (uint256 mine, uint256 theirs, uint256 ply) = Board.read(moves);
        if (msg.sender != (ply % 2 == 0 ? creator : opponent)) {
            if (msg.sender == creator || msg.sender == opponent) revert NotYourTurn();
            revert NotAPlayer();
        }
        if (_isLate(game)) revert TimeIsUp(game.deadline);
        if (cell >= Board.CELLS) revert InvalidCell(cell);
        if ((mine | theirs) & (1 << cell) != 0) revert CellTaken(cell);

        bool won = Board.hasLine(mine | (1 << cell));
        bool full = ply == Board.CELLS - 1;
        uint40 deadline = won || full ? 0 : _nextDeadline();
        (game.moves, game.deadline) = (Board.append(moves, ply, cell), deadline);
        emit MovePlayed(creator, msg.sender, cell, deadline);

        if (won) {
            _end(creator, msg.sender == creator ? State.CreatorWon : State.OpponentWon, 2 * fee);
            _pay(msg.sender, 2 * (stake - fee));
        } else if (full) {
            _end(creator, State.Drawn, 2 * fee);
            _pay(creator, stake - fee);
            _pay(opponent, stake - fee);
        }
    }

    /// @notice Ends a game whose player to move is out of time, and pays the other player as its winner.
    /// @dev Anyone may call it. The result is already certain, and a winner who has gone must not lock the game.
    function claimWin(address creator) external {
        Game storage game = _gameIn(State.Playing, creator);
        if (!_isLate(game)) revert TimeIsNotUp(game.deadline);

        (, , uint256 ply) = Board.read(game.moves);
        bool creatorWon = ply % 2 != 0;
        _end(creator, creatorWon ? State.CreatorWonOnTime : State.OpponentWonOnTime, 2 * fee);
        _pay(creatorWon ? creator : game.opponent, 2 * (stake - fee));
    }

    /// @notice Closes the caller's game, if nobody has joined it, and refunds the whole stake.
    function cancelGame() external {
        _gameIn(State.Open, msg.sender);
        _end(msg.sender, State.Cancelled, 0);
        _pay(msg.sender, stake);
    }

    /// @notice Sends the caller's credit to `to`, which lets a player that can never accept ether name another address.
    function withdraw(address to) external {
        uint256 amount = credits[msg.sender];
        credits[msg.sender] = 0;
        emit Withdrawn(msg.sender, to, amount);
        _release(to, amount);
    }

    /// @notice Sends the fees earned so far to `to`. This is the owner's only power.
    function withdrawFees(address to) external {
        if (msg.sender != owner) revert NotOwner();
        uint256 amount = fees;
        fees = 0;
        emit FeesWithdrawn(to, amount);
        _release(to, amount);
    }

    /// @notice The nine cells, each followed by a comma, such as "X,O,-,-,-,-,-,-,-,".
    function getCurrentGrid(address creator) external view returns (string memory) {
        Game storage game = games[creator];
        (uint256 mover, uint256 waiter, uint256 ply) = Board.read(game.moves);
        (uint256 xs, uint256 os) = (ply % 2 == 0) == game.creatorIsX ? (mover, waiter) : (waiter, mover);
        bytes memory grid = "-,-,-,-,-,-,-,-,-,";
        for (uint256 cell = 0; cell < Board.CELLS; ++cell) {
            if (xs & (1 << cell) != 0) grid[2 * cell] = "X";
            if (os & (1 << cell) != 0) grid[2 * cell] = "O";
        }
        return string(grid);
    }

    /// @notice "PLAYING", "WINNER", "Draw", or "NOT STARTED" for a missing, open or cancelled game.
    function getStatus(address creator) external view returns (string memory) {
        State state = games[creator].state;
        if (state == State.Playing) return "PLAYING";
        if (state == State.Drawn) return "Draw";
        return state < State.Playing || state == State.Cancelled ? "NOT STARTED" : "WINNER";
    }

    /// @notice "Player 1" (the creator), "Player 2", "Draw", or "" while there is no result.
    function getWinner(address creator) external view returns (string memory) {
        State state = games[creator].state;
        if (state == State.CreatorWon || state == State.CreatorWonOnTime) return "Player 1";
        if (state == State.OpponentWon || state == State.OpponentWonOnTime) return "Player 2";
        return state == State.Drawn ? "Draw" : "";
    }

    /// @notice All the ether that the contract holds, in wei.
    function balanceOfContract() external view returns (uint256) {
        return address(this).balance;
    }

    function _end(address creator, State state, uint256 feesEarned) private {
        Game storage game = games[creator];
        (game.state, game.deadline) = (state, 0);
        fees += feesEarned;
        emit GameEnded(creator, game, feesEarned);
    }

    /// @dev Never reverts on the recipient's account: what it rejects becomes its credit.
    function _pay(address player, uint256 amount) private {
        if (_send(player, amount, PAYMENT_GAS)) {
            emit Paid(player, amount);
        } else {
            credits[player] += amount;
            emit Credited(player, amount);
        }
    }

    function _release(address to, uint256 amount) private {
        if (amount == 0) revert NothingToWithdraw();
        if (to == address(0)) revert ZeroAddress();
        if (!_send(to, amount, gasleft())) revert PaymentRejected();
    }

    /// @dev Solidity's own `call` copies whatever the recipient returns, at the sender's expense.
    function _send(address to, uint256 amount, uint256 gasLimit) private returns (bool sent) {
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            sent := call(gasLimit, to, amount, 0, 0, 0, 0)
        }
    }

    /// @dev The creator's game if it is in the wanted state, and otherwise the error that says why not.
    function _gameIn(State wanted, address creator) private view returns (Game storage game) {
        game = games[creator];
        State state = game.state;
        if (state == wanted) return game;
        if (state == State.None) revert NoSuchGame();
        if (state == State.Open) revert GameNotStarted();
        if (state == State.Playing) revert GameAlreadyStarted();
        revert GameOver();
    }

    function _nextDeadline() private view returns (uint40) {
        return uint40(block.timestamp + moveTimeout);
    }

    function _isLate(Game storage game) private view returns (bool) {
        return block.timestamp > game.deadline;
    }

    function _isX(bytes calldata mark) private pure returns (bool) {
        if (mark.length == 1) {
            if (mark[0] == "X" || mark[0] == "x") return true;
            if (mark[0] == "O" || mark[0] == "o") return false;
        }
        revert InvalidMark();
    }
}
