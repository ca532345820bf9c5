import pickle
import sys
import threading

import numpy as np
import pytest
from parlor_games import IllegalMove, Position, rulesets
from parlor_games.arrays import Batch, Encoding


def random_actions(rng, masks):
    return (rng.random(masks.shape) + masks).argmax(axis=1)


def marked(planes):
    return [np.argwhere(plane).tolist() for plane in planes]


def observe(ruleset, *moves, seats=None, seat=None):
    return Encoding(ruleset, seats).observation(Position(ruleset, seats, moves), seat)


@pytest.mark.parametrize("ruleset", rulesets())
def test_the_mask_is_the_legal_moves_all_through_a_game(ruleset):
    encoding, position, rng = Encoding(ruleset), Position(ruleset), np.random.default_rng(1)
    while True:
        position.play_chance(int(rng.integers(2**32)))
        actions = np.flatnonzero(encoding.action_mask(position))
        assert sorted(encoding.move(action) for action in actions) == sorted(position.legal())
        assert encoding.observation(position, 1).max() <= encoding.highest
        if position.result:
            break
        # A policy that is run as a bot sees what it was trained on.
        assert (encoding.observation(Position.from_turn(position.to_turn())) == encoding.observation(position)).all()
        position.play(encoding.move(rng.choice(actions)))


def test_the_boards_are_laid_out_as_documented():
    own, other, free = marked(observe("uttt", "1,0;0,2", "0,2;2,1"))
    assert (own, other) == ([[3, 2]], [[2, 7]])
    assert free == [[row, column] for row in (6, 7, 8) for column in (3, 4, 5)]
    assert Encoding("uttt").moves[9 * 2 + 7] == "0,2;2,1"
    won = observe("uttt", "0,0;1,0", "1,0;0,0", "0,0;1,1", "1,1;0,0", "0,0;1,2")
    assert won[1, :3, :3].all()

    assert marked(observe("tictactoe-5x5", "0,4")) == [[], [[0, 4]]]
    assert marked(observe("connect-four", "2", "2", "7")) == [[[4, 1]], [[5, 1], [5, 6]]]
    assert marked(observe("reversi", "d3")) == [[[4, 4]], [[2, 3], [3, 3], [3, 4], [4, 3]]]
    assert Encoding("reversi").moves[8 * 2 + 3] == "d3"


def test_the_other_games_are_laid_out_as_documented():
    assert observe("three", "start 47").tolist() == [2, 0, 2, 1, 0, 0, 0, 0, 0]
    assert marked(observe("prisoners-dilemma", "defect", "cooperate", "defect")) == [[[0, 0]], [[0, 1]]]
    dice = [f"die {face}" for face in (1, 2, 3, 6, 6, 5)]
    assert observe("liars-dice", *dice, "bid 2 4").tolist() == [0, 0, 0, 0, 1, 2, 2, 4, 3, 3]

    yahtzee = observe("yahtzee", "dice 2,2,2,5,6", "score twos", "dice 6,5,4,3,1")
    assert yahtzee[:6].tolist() == [6, 5, 4, 3, 1, 2]
    own, other = yahtzee[6:].reshape(2, 27)
    assert (own.any(), other[1], other[13 + 1], other.sum()) == (False, 1, 6, 7)
    assert Encoding("yahtzee").moves[12:16] == ("score yahtzee", "roll 0", "roll 1", "roll 0,1")


def test_an_observation_does_not_depend_on_a_secret():
    own = ["die 4", "die 4", "die 1"]
    low, high = (observe("liars-dice", *own, *[f"die {face}"] * 3) for face in (1, 6))
    assert (low == high).all()
    assert (observe("prisoners-dilemma", "defect") == observe("prisoners-dilemma", "cooperate")).all()


def test_an_encoding_refuses_what_is_not_its_own(coins):
    with pytest.raises(ValueError, match="coins has no arrays"):
        Encoding(coins)
    with pytest.raises(ValueError, match="position is of yahtzee for 3"):
        Encoding("yahtzee").observation(Position("yahtzee", 3), 0)
    with pytest.raises(ValueError, match="no seat 2"):
        Encoding("uttt").observation(Position("uttt"), 2)
    with pytest.raises(IllegalMove, match="no action -1"):
        pickle.loads(pickle.dumps(Encoding("uttt"))).move(-1)


@pytest.mark.parametrize("ruleset", ["uttt", "uttt-count", "tictactoe", "connect-four", "prisoners-dilemma"])
def test_a_batch_plays_the_same_games_as_positions_do(ruleset):
    batch, rng = Batch(ruleset, 5), np.random.default_rng(2)
    positions, step, ended = [Position(ruleset) for _ in range(5)], batch.reset(), 0
    while ended < 10:
        for row, position in enumerate(positions):
            assert (step.observations[row] == batch.encoding.observation(position)).all()
            assert (step.action_masks[row] == batch.encoding.action_mask(position)).all()
            assert step.turns[row] == position.turn
        actions = random_actions(rng, step.action_masks)
        step = batch.step(actions)
        for row, position in enumerate(positions):
            position.play(batch.encoding.move(actions[row]))
            assert step.done[row] == (position.result is not None)
            assert step.rewards[row].tolist() == (position.rewards or [0, 0])
            if step.done[row]:
                positions[row], ended = Position(ruleset), ended + 1


@pytest.mark.parametrize(("ruleset", "seats"), [("yahtzee-joker", 1), ("three", 2), ("liars-dice", 3)])
def test_a_seed_repeats_a_batchs_chance(ruleset, seats):
    def played(seed):
        batch, rng = Batch(ruleset, 4, seats), np.random.default_rng(3)
        steps = [batch.reset(seed)]
        while not steps[-1].done.any():
            steps.append(batch.step(random_actions(rng, steps[-1].action_masks)))
        assert steps[-1].rewards[steps[-1].done].any()
        return [step.observations.tolist() for step in steps]

    assert played(1) == played(1) != played(2)


def test_one_bad_action_changes_no_game():
    batch = Batch("tictactoe", 2)
    batch.step([4, 4])
    for actions, why in ([0, 4], "game 1, action 4: 1,1 is illegal"), ([0, -1], "choose from 0 to 8"), ([0], "2 games"):
        with pytest.raises(ValueError, match=why):
            batch.step(actions)
    with pytest.raises(TypeError):
        batch.step([0.5, 1.5])
    assert batch.step([0, 1]).action_masks.sum(axis=1).tolist() == [7, 7]
    for size in 0, -1, 10**12:
        with pytest.raises(ValueError, match="from 1 to 1048576 games"):
            Batch("uttt", size)


def test_another_thread_runs_during_a_step():
    batch = Batch("connect-four", 2000)
    actions, is_stepping, seen = np.zeros(2000, np.int64).tobytes(), threading.Event(), []
    watcher = threading.Thread(target=lambda: is_stepping.wait() and seen.append(True))
    watcher.start()
    usual = sys.getswitchinterval()
    # Python then hands the GIL over only when it is released.
    sys.setswitchinterval(1000)
    try:
        is_stepping.set()
        for _ in range(6):
            if not seen:
                batch._games.step(actions)
        assert seen
    finally:
        sys.setswitchinterval(usual)
        watcher.join()
