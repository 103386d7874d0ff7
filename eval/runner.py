"""Turns jobs into game records within one process, and looks after the agents meanwhile."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

from ..agents import make_agent
from ..agents.base import Agent
from ..rules import CoffretError, Game
from ..rules.core.errors import quoted
from .records import GameRecord
from .referee import FAULTS, Player, describe, referee
from .schedule import Job, opening
from .seeds import agent_rng, derive

Entrant: TypeAlias = str | Agent


def spec_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else type(entrant).__name__


class Runner:
    """Each seat has an agent of its own, so that no two seats can share secrets."""

    def __init__(self, game: Game, entrants: Sequence[Entrant], seed: int) -> None:
        self._game, self._entrants, self._seed = game, entrants, seed
        self._agents: dict[tuple[int, int], Agent] = {}  # by entrant and copy

    def check(self) -> None:
        """Make every agent once, so that a bad spec fails before any game."""
        for entrant in range(len(self._entrants)):
            self._agent((entrant, 0))

    def play(self, job: Job) -> GameRecord:
        keys = [(who, job.seating[:seat].count(who)) for seat, who in enumerate(job.seating)]
        players = [
            Player(
                spec_of(self._entrants[key[0]]),
                self._agent(key),
                agent_rng(self._seed, job.deal, *job.seating, seat),
            )
            for seat, key in enumerate(keys)
        ]
        dice = derive(self._seed, "deal", job.deal)
        record = referee(self._game, players, dice, opening(self._game, dice))
        # An agent that cannot be reset would make results depend on which process played what.
        forfeited = {forfeit.seat for forfeit in record.forfeits}
        for seat, key in enumerate(keys):
            if seat in forfeited or not hasattr(self._agents[key], "new_game"):
                self._dismiss(key)
        return record

    def close(self) -> None:
        for key in list(self._agents):
            self._dismiss(key)

    def _agent(self, key: tuple[int, int]) -> Agent:
        entrant = self._entrants[key[0]]
        if key not in self._agents:
            try:
                made = make_agent(entrant, self._game) if isinstance(entrant, str) else entrant
            except CoffretError:
                raise
            except FAULTS as error:
                raise CoffretError(f"cannot make {quoted(entrant)}: {describe(error)}") from error
            self._agents[key] = made
        return self._agents[key]

    def _dismiss(self, key: tuple[int, int]) -> None:
        agent = self._agents.pop(key)
        if isinstance(self._entrants[key[0]], str) and hasattr(agent, "close"):
            with suppress(*FAULTS):  # its games are over, and their results stand
                agent.close()
