import json
import shutil
import sys
from pathlib import Path

import parlor_games
import pytest

CHECKER = """from parlor_games import Position, run_bot, time_left

def choose(position):
    print("This goes to the log.")
    assert 0 < time_left() <= 60
    for move in position.legal():
        position.guess().play(move)
    return move

run_bot(choose)
"""

SEES_THE_COMMAND = """import os, sys
from parlor_games import run_bot

run_bot(lambda position: f"{{position.legal()[0]}} # {{os.path.getsize({path!r}) if os.path.exists({path!r}) else 0}}")
"""


def test_choose_is_given_a_position_of_any_game(desk):
    desk.write("bot.py", CHECKER)
    desk.parlor("new-game", "mine")
    for ruleset in "uttt", "yahtzee", "liars-dice", "prisoners-dilemma", "mine.js":
        assert len(desk.play(ruleset, "bot.py", "house:random", "--games=1", "--move-time=60s")) == 1


def test_a_choice_that_is_no_move_is_explained(desk):
    desk.write("bot.py", "from parlor_games import run_bot\nrun_bot(lambda position: None)")
    assert "choose returned None" in desk.run("parlor", "check", "uttt", "bot.py", "--grace=60s").stdout


def test_the_searching_starter_finds_the_only_good_moves(desk):
    assert '"python3 bot.py" house:easy' in desk.parlor("new-bot", "--lang=python", "--search")
    # It searches until a clock runs out, so here the clock ticks once for each look at it.
    code = """import itertools, random, time, bot
from parlor_games import Position
time.perf_counter = itertools.count(step=1 / 1500).__next__
random.seed(1)
print(bot.choose(Position("tictactoe", moves=["0,0", "1,1", "0,1"])))
print(bot.choose(Position("three", moves=["start 56"])))
print(bot.choose(Position("connect-four", moves=list("172737"))))
"""
    assert desk.run(sys.executable, "-c", code).stdout.split() == ["0,2", "+1", "4"]
    assert len(desk.play("liars-dice", "bot.py", "house:easy", "--games=1", "--move-time=10ms")) == 1


@pytest.mark.parametrize("python", ["the one that has the module", "another"])
def test_a_sandboxed_entry_has_the_module_and_not_the_command(desk, python):
    command = shutil.which("parlor")
    path = desk.environment["PATH"]
    if python == "another":
        desk.run(sys.executable, "-m", "venv", "--without-pip", "other")
        path = f"{desk.folder}/other/bin:{path}"
    desk.write("bot.py", SEES_THE_COMMAND.format(path=command))

    def size_of_the_command(walls):
        (record,) = desk.play("tictactoe", "bot.py", "house:random", "--games=1", walls, PATH=path)
        return int(next(filter(None, record["comments"])))

    assert size_of_the_command("--no-sandbox") > 0
    assert size_of_the_command("--sandbox") == 0


def test_a_second_copy_of_the_command_is_hidden_too(desk):
    desk.run(sys.executable, "-m", "venv", "--without-pip", "shown")
    decoy = desk.write("shown/bin/parlor", "a decoy")
    desk.write("bot.py", SEES_THE_COMMAND.format(path=str(decoy)))
    (record,) = desk.play("tictactoe", "bot.py", "house:random", "--games=1", "--sandbox", "--read-only=shown")
    assert next(filter(None, record["comments"])) == "0"


def test_the_module_holds_none_of_the_houses_weights():
    weights = (Path(__file__).parents[2] / "crates/engine/nets/uttt.bin").read_bytes()[:256]
    assert weights in Path(shutil.which("parlor")).read_bytes()
    assert weights not in Path(parlor_games._native.__file__).read_bytes()


def test_the_module_runs_the_command(desk):
    ran = desk.run(sys.executable, "-m", "parlor_games", "position", "--json", "tictactoe", "1,1")
    assert json.loads(ran.stdout)["turn"] == 1
    assert desk.run(sys.executable, "-m", "parlor_games", "nonsense").returncode == 2


def test_a_python_without_the_module_is_told_so_briefly(desk, coins):
    desk.run(sys.executable, "-m", "venv", "--without-pip", "other")
    desk.write("bot.py", CHECKER)
    ran = desk.run("parlor", "match", coins, "other/bin/python bot.py", "house:random", "--games=1", "--grace=60s")
    assert "activate the environment" in ran.stdout + ran.stderr
    assert "export const" not in ran.stdout + ran.stderr


def test_printing_before_the_bot_runs_fails_alike_everywhere(desk):
    desk.write("bot.py", f"print('hello')\n{CHECKER}")
    for unbuffered in "", "1":
        assert "hello" in desk.run("parlor", "check", "uttt", "bot.py", "--grace=60s", PYTHONUNBUFFERED=unbuffered).stdout
