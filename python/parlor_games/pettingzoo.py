"""PettingZoo environments, in which you move for every seat."""

import operator
from typing import Any, SupportsIndex

from gymnasium.spaces import Space
from pettingzoo import AECEnv

from ._native import IllegalMove, Position
from ._table import RENDER_MODES, Observation, Table

__all__ = ["ParlorEnv", "env"]


class ParlorEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """One game. Seat 0 is the agent `player_0`, and so on.

    As in PettingZoo's own board games, an illegal action ends the game, with -1 for its agent and 0 for the
    others. That agent's info then has the reason under "illegal".
    """

    def __init__(self, ruleset: str, seats: int | None = None, render_mode: str | None = None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._table = Table(ruleset, seats, render_mode)
        self.encoding = self._table.encoding
        self.render_mode = render_mode
        self.metadata = {"name": self.encoding.ruleset, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(self.encoding.seats)]
        self.observation_spaces = {agent: self._table.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._table.action_space() for agent in self.possible_agents}
        self.reset()

    @property
    def position(self) -> Position:
        """A copy of the game, with nothing hidden."""
        return self._table.position.copy()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._table.random.seed(operator.index(seed))
        self._table.begin()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_the_turn()

    def observe(self, agent: str) -> Observation:
        return self._table.observe(self.possible_agents.index(agent))

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if not self.agents:
            raise RuntimeError("the game is over; call reset()")
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is to move, so its action cannot be None")
        try:
            self._table.play(self.encoding.move(action))
        except IllegalMove as refusal:
            self.infos[agent]["illegal"] = str(refusal)
            self._end([-1.0 if other == agent else 0.0 for other in self.agents])
            return
        self._follow_the_turn()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._table.render()

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _follow_the_turn(self) -> None:
        position = self._table.position
        if isinstance(position.turn, int):
            self.agent_selection = self.possible_agents[position.turn]
        elif position.rewards is not None:
            self._end(position.rewards)

    def _end(self, rewards: list[float]) -> None:
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, True)


def env(ruleset: str, seats: int | None = None, render_mode: str | None = None) -> ParlorEnv:
    """An environment for one of `parlor_games.rulesets()`."""
    return ParlorEnv(ruleset, seats, render_mode)
