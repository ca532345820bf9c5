import copy

import gymnasium
import numpy as np
import parlor_games.gymnasium
import parlor_games.pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from parlor_games import rulesets
from pettingzoo.test import api_test, seed_test

TABLES = [(ruleset, None) for ruleset in rulesets()] + [("yahtzee", 1), ("liars-dice", 3)]


# It also gives advice, such as not to use a dict for masks, from which it exempts PettingZoo's own games by name.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("ruleset", "seats"), TABLES)
def test_pettingzoos_own_checks_pass(ruleset, seats):
    api_test(parlor_games.pettingzoo.env(ruleset, seats), num_cycles=100)
    seed_test(lambda: parlor_games.pettingzoo.env(ruleset, seats), num_cycles=50)


@pytest.mark.parametrize(("ruleset", "seats"), TABLES)
def test_gymnasiums_own_checks_pass(ruleset, seats):
    check_env(gymnasium.make("Parlor-v0", ruleset=ruleset, seats=seats).unwrapped)


def last_rewards(env):
    rewards = {}
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    return rewards


def test_each_agent_is_told_how_it_did():
    env = parlor_games.pettingzoo.env("tictactoe", render_mode="ansi")
    for action in 0, 3, 1, 4:
        env.step(action)
    assert not env.observe("player_1")["action_mask"].any()
    other = copy.deepcopy(env)
    env.step(np.int64(2))
    assert "Seat 0 won" in env.render()
    assert last_rewards(env) == {"player_0": 1, "player_1": -1}

    other.step(4)
    assert "that cell is taken" in other.infos["player_0"]["illegal"]
    assert last_rewards(other) == {"player_0": -1, "player_1": 0}


def episode(env, seed=None):
    """It takes the first legal action each time."""
    observation, _ = env.reset(seed=seed)
    is_over = False
    while not is_over:
        assert (env.action_masks() == observation["action_mask"]).all()
        observation, reward, is_over, _, _ = env.step(observation["action_mask"].argmax())
    return reward, env.position.moves


def test_the_house_is_an_opponent_that_a_seed_repeats():
    with parlor_games.gymnasium.env("tictactoe", "house:hard", seat=1, move_time_ms=10_000) as env:
        assert [episode(env, seed)[0] for seed in range(3)] == [-1] * 3
    with parlor_games.gymnasium.env("uttt", "house:easy", move_time_ms=10_000) as env:
        assert episode(env, 1) == episode(env, 1) != episode(env, 2)
    with parlor_games.gymnasium.env("liars-dice", "house:easy", seats=3) as env:
        episode(env)
        assert env.position.result


def test_a_function_as_the_opponent_sees_only_its_own_dice():
    seen = []

    def choose(position):
        seen.append(position.state()["dice"])
        return position.legal()[0]

    episode(parlor_games.gymnasium.env("liars-dice", choose, seat=0), seed=1)
    assert seen
    assert all(not any(theirs) and all(own) for theirs, own in seen)


def test_an_illegal_action_loses():
    env = parlor_games.gymnasium.env("tictactoe", seat=0)
    env.reset()
    env.step(4)
    _, reward, is_over, _, info = env.step(4)
    assert (reward, is_over, "taken" in info["illegal"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(ValueError, match="choose from house:random"):
        parlor_games.gymnasium.env("uttt", "house:best")
