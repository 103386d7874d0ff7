"""Ends a game early: at a number of turns, or on the word of a judge or of both players."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...rules import CoffretError, State
from ...rules.core.records import CAP, NOBODY, finish
from ...rules.interface import make_state, packed_history, record_of
from ...rules.jit import copy_of
from ..plan import PLAYERS, Plan
from ..records import ADJUDICATION
from ..store.rows import Ending

WIN_TURNS = 6  # in a row, counting both seats'
DRAW_TURNS = 20
FIRST_DRAW = 80  # a level opening is no draw


def imposed_ending(state: State, reason: str, winner: int = NOBODY, drawn: bool = False) -> Ending:
    """As if the rules ended it here. With no winner and no draw, the standings rank the seats."""
    record = copy_of(record_of(state))
    finish(record, CAP, winner)
    record.drawn = drawn
    ending = Ending.of(make_state(state.game, record, packed_history(state)))
    if drawn:
        ending = replace(ending, returns=(0.0,) * state.game.players)
    return replace(ending, reason=reason, truncated=winner == NOBODY and not drawn)


class Adjudicator:
    """Follows one game. The `analyser` is the agent that the setting `judge` names, if any."""

    def __init__(self, plan: Plan, start: State, analyser: Any, rng: np.random.Generator) -> None:
        self._plan, self._analyser, self._rng = plan, analyser, rng
        self._first_turn: int = record_of(start).turns
        # Values to the first seat, turn by turn: the judge's, or each player's.
        self._opinions: list[list[float]] = [[], []] if plan.judge == PLAYERS else [[]]

    def hear(self, seat: int, value: float) -> None:
        """What a player makes of the move that it has just chosen."""
        if self._plan.judge == PLAYERS:
            self._opinions[seat].append(-value if seat else value)

    def ending(self, state: State) -> Ending | None:
        """To be asked before each action of a live game."""
        if state.mid_turn:
            return None
        plan, turns = self._plan, record_of(state).turns - self._first_turn
        if plan.max_turns is not None and turns >= plan.max_turns:
            return imposed_ending(state, ADJUDICATION)
        if self._analyser is not None:
            self._opinions[0].append(self._value(state))
        latest = self._latest(WIN_TURNS)
        if plan.win_at is not None and len(latest) == WIN_TURNS:
            for winner, lead in enumerate((min(latest), -max(latest))):
                if lead >= plan.win_at:
                    return imposed_ending(state, ADJUDICATION, winner)
        latest = self._latest(DRAW_TURNS)
        late = turns >= FIRST_DRAW and len(latest) == DRAW_TURNS
        if plan.draw_at is not None and late and max(map(abs, latest)) <= plan.draw_at:
            return imposed_ending(state, ADJUDICATION, drawn=True)
        return None

    def _latest(self, turns: int) -> list[float]:
        each = turns // len(self._opinions)
        return [value for opinion in self._opinions for value in opinion[-each:]]

    def _value(self, state: State) -> float:
        try:
            value = float(self._analyser.analyse(state.view(state.mover), self._rng)[0][1])
        except Exception as error:
            raise CoffretError(f"the judge {self._plan.judge} failed: {error}") from error
        return -value if state.mover else value
