import copy
import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from parlor_games import IllegalMove, Position, ScriptError, rulesets

LIARS = ["die 1", "die 2", "die 3", "die 6", "die 6", "die 5", "bid 1 2"]


def random_game(ruleset, seed, seats=None):
    rng, position = random.Random(seed), Position(ruleset, seats)
    while position.result is None:
        if not position.play_chance(rng.getrandbits(32)):
            position.play(rng.choice(position.legal()))
    return position


def perft(position, depth):
    if depth == 0:
        return 1
    total = 0
    for move in position.legal():
        position.play(move)
        total += perft(position, depth - 1)
        assert position.undo() == move
    return total


# The counts are those of other engines.
@pytest.mark.parametrize(
    ("ruleset", "depth", "count"),
    [("uttt", 4, 55080), ("tictactoe", 6, 54720), ("connect-four", 4, 2401), ("reversi", 4, 244)],
)
def test_play_and_undo_walk_the_known_trees(ruleset, depth, count):
    assert perft(Position(ruleset), depth) == count


@pytest.mark.parametrize("ruleset", rulesets())
def test_a_game_is_what_the_command_makes_of_its_moves(desk, ruleset):
    position = random_game(ruleset, 1)
    view = json.loads(desk.parlor("position", "--json", "--seats=2", ruleset, "--", *position.moves))
    assert (position.state(), position.result, position.turn) == (view["state"], view["result"], None)
    assert position.legal() == []
    assert str(position) == desk.parlor("position", "--seats=2", ruleset, "--", *position.moves).rstrip()
    assert sum(position.rewards) == 0


@pytest.mark.parametrize("ruleset", rulesets())
def test_copies_and_pickles_are_equal_and_keep_their_history(ruleset):
    original = random_game(ruleset, 2)
    moves = original.moves
    for twin in original.copy(), copy.copy(original), copy.deepcopy(original), pickle.loads(pickle.dumps(original)):
        assert twin == original
        assert hash(twin) == hash(original)
        assert [twin.undo() for _ in moves] == moves[::-1]
        assert twin == Position(ruleset)
        assert twin != original
        with pytest.raises(IndexError, match="no move to take back"):
            twin.undo()
    assert eval(repr(original)).moves == moves


def test_positions_are_equal_when_the_same_can_follow():
    one = Position("tictactoe", moves=["0,0", "1,1", "2,2"])
    assert {one: "seen"}[Position("tictactoe", moves=["2,2", "1,1", "0,0"])] == "seen"
    assert Position("uttt") != Position("uttt-count")
    assert one != "0,0"
    first, second = (Position("yahtzee", moves=["dice 1,2,3,4,5", roll]) for roll in ("roll 0", "roll 1"))
    assert first.state() == second.state()
    assert first != second


def test_a_refused_move_says_why_and_changes_nothing():
    position = Position("uttt", moves=[" 1,1;0,2 "])
    for move, why in ("0,0;0,0", "must be in board 0,2"), ("e4", "write R,C;r,c"), ("\0\x1b" * 10**5, "is not a move"):
        with pytest.raises(IllegalMove, match=why):
            position.play(move)
    for not_text in None, 4, b"0,2;0,0", "\ud800":
        with pytest.raises((TypeError, UnicodeError)):
            position.play(not_text)
    with pytest.raises(TypeError, match=r"strings in legal\(\), not 4"):
        position.play(4)
    with pytest.raises(TypeError, match=r"such as \['1,1'\]"):
        Position("tictactoe", moves="1,1")
    assert position.moves == ["1,1;0,2"]
    with pytest.raises(IllegalMove, match="the game is over"):
        random_game("uttt", 1).play("1,1;1,1")


def test_a_bad_ruleset_is_named(desk):
    with pytest.raises(ValueError, match="no ruleset .chess.; choose from uttt"):
        Position("chess")
    with pytest.raises(ValueError, match="for 1 to 6 players, not 7"):
        Position("yahtzee", seats=7)
    with pytest.raises(ValueError, match="no game is for -1 players"):
        Position("uttt", seats=-1)
    with pytest.raises(FileNotFoundError, match="missing.js"):
        Position("missing.js")
    with pytest.raises(ScriptError, match="endless.js.*does a loop never end"):
        Position(desk.write("endless.js", "for (;;);"))


def test_chance_has_its_odds(coins):
    position = Position("yahtzee", seats=3)
    assert (position.turn, len(position.chances())) == ("chance", 6**5)
    position.play("dice 1,2,3,4,5")
    assert (position.turn, position.chances(), position.play_chance()) == (0, {}, [])
    position.play("roll 4")
    assert position.chances() == {f"dice 1,2,3,4,{face}": 1 / 6 for face in range(1, 7)}

    tossing = Position(coins, 1, ["<b>é</b>"])
    assert tossing.chances() == {"heads": 0.75, "tails": 0.25}
    heads = sum(tossing.playout(seed) == [2.5] for seed in range(-500, 500))
    assert 700 < heads < 800


def test_pythons_seed_repeats_the_dice():
    def throws(seed):
        random.seed(seed)
        return [Position("yahtzee").play_chance() for _ in range(5)]

    assert throws(1) == throws(1) != throws(2)


def test_rewards_count_who_was_beaten():
    position = random_game("yahtzee", 3, seats=3)
    assert [reward for _, reward in sorted(zip(position.scores, position.rewards, strict=True))] == [-1, 0, 1]
    alone = random_game("yahtzee", 3, seats=1)
    assert alone.rewards == alone.state()["totals"]


def test_a_script_that_fails_raises_and_changes_nothing(coins):
    position = Position(coins)
    with pytest.raises(ScriptError, match="coins, line 6.*it blew up"):
        position.play("boom")
    assert (position.moves, position.turn) == ([], 0)
    with pytest.raises(ScriptError, match="check-game"):
        [position.playout(seed) for seed in range(50)]


def test_a_pickle_holds_its_script(coins):
    pickled = pickle.dumps(Position(coins, 3, ["<b>é</b>"]))
    coins.unlink()
    code = "import pickle, sys; p = pickle.load(sys.stdin.buffer); p.play('tails'); print(p.result['ranks'])"
    assert subprocess.check_output([sys.executable, "-c", code], input=pickled) == b"[3, 1, 1]\n"


def test_a_script_saved_on_windows_reads_the_same(desk, coins):
    saved = desk.folder / "COINS.JS"
    saved.write_bytes(b"\xef\xbb\xbf" + coins.read_bytes().replace(b"\n", b"\r\n"))
    assert Position(saved).legal() == Position(coins).legal()


def test_a_seats_view_is_played_on_only_through_a_guess():
    view = Position.from_turn(Position("liars-dice", moves=LIARS).to_turn())
    assert (view.turn, view.moves[:4]) == (1, ["die ?", "die ?", "die ?", "die 6"])
    assert view.state()["dice"] == [[None] * 3, [6, 6, 5]]
    for attempt in view.playout, lambda: view.play("liar"):
        with pytest.raises(ValueError, match=r"guess\(\)"):
            attempt()

    guesses = [view.guess(seed=seed) for seed in range(30)]
    assert {tuple(guess.state()["dice"][1]) for guess in guesses} == {(6, 6, 5)}
    assert len({tuple(guess.state()["dice"][0]) for guess in guesses}) > 20
    guesses[0].play("liar")
    for position in view, guesses[0]:
        restored = pickle.loads(pickle.dumps(position))
        assert (restored, restored.moves, str(restored)) == (position, position.moves, str(position))


def test_what_is_no_turn_is_refused():
    turn = Position("liars-dice", moves=LIARS).to_turn()
    damaged = [{**turn, "seats": 9}, {**turn, "turn": "me"}, {**turn, "ruleset": "unheard-of"}]
    for bad in "", "[" * 10**5, {}, {"ruleset": "uttt", "moves": ["9"]}, *damaged:
        with pytest.raises(ValueError, match=r"no turn|not 9|no ruleset|not a move"):
            Position.from_turn(bad)


def test_a_notebook_gets_a_board_in_which_a_scripts_text_stays_text(coins):
    board = Position("uttt", moves=["1,1;0,2"])._repr_html_()
    assert (board.count(">X<"), board.count("title="), board.count("#ffe9a8")) == (1, 81, 9)
    assert "Seat 1 to move" in board
    assert "The second player to move" in Position("reversi", moves=["d3"])._repr_html_()
    scripted = Position(coins, moves=["<b>é</b>"])._repr_html_()
    assert "<b>" not in scripted
    assert scripted.count("&lt;b&gt;é") == 2


def test_threads_can_share_a_script():
    with ThreadPoolExecutor(4) as pool:
        games = list(pool.map(lambda seed: random_game("connect-four", seed), range(8)))
    assert games == [random_game("connect-four", seed) for seed in range(8)]


def test_the_stubs_describe_the_compiled_module():
    compiled = sys.modules["parlor_games._native"]
    with open(compiled.__file__.replace("abi3.so", "pyi")) as stubs:
        text = stubs.read()
    for kind in compiled.Position, compiled.Encoder, compiled.Games:
        part = text.split(f"class {kind.__name__}:")[1].split("\nclass ")[0]
        declared = {line.split("def ")[1].split("(")[0] for line in part.splitlines() if line.startswith("    def ")}
        assert {name for name in declared if name[0] != "_"} == {name for name in dir(kind) if name[0] != "_"}


def test_a_stored_pickle_still_opens():
    stored = (
        b'c__builtin__\ngetattr\np0\n(cparlor_games\nPosition\np1\nV_restore\np2\ntp3\nRp4\n(V{"moves":[],"rul'
        b'eset":"tictactoe","seats":2}\np5\nN(lp6\nV1,1\np7\naV0,2\np8\natp9\nRp10\n.'
    )
    position = pickle.loads(stored)
    assert (position.ruleset, position.moves) == ("tictactoe", ["1,1", "0,2"])


def test_no_public_name_is_lost():
    promised = {"IllegalMove", "Position", "ScriptError", "__version__", "rulesets", "run_bot", "time_left"}
    assert promised <= set(dir(sys.modules["parlor_games"]))
