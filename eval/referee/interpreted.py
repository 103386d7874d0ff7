"""Plays one game in Python. The referee holds the state, clocks and dice, and trusts no agent."""

from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ...agents import make_agent
from ...agents.base import Agent, Evaluation
from ...agents.choice import checked_choice
from ...rules import CHANCE, OVER, Clock, CoffretError, Game
from ...rules.core.errors import BrokenGame
from ...rules.interface import play_unchecked, record_of, rules_of
from ..plan import Plan
from ..records import FORFEIT, TIME, pack, unpack
from ..store.rows import Ending, SearchRow
from .adjudication import Adjudicator, imposed_ending
from .deal import Deal
from .faults import FAULTS, describe
from .forfeits import with_forfeits
from .interruptions import InterruptionMonitor
from .seeds import next_chance

OUT_OF_TIME = "ran out of time"


class Played(NamedTuple):
    actions: bytes
    ending: Ending
    seconds: list[float]  # per seat
    moves: list[int]  # that those seconds were spent on
    searches: list[SearchRow]


class Referee:
    """Of one game."""

    def __init__(
        self,
        plan: Plan,
        deal: Deal,
        agents: Sequence[Agent],
        rngs: Sequence[np.random.Generator],
        adjudicator: Adjudicator,
        monitor: InterruptionMonitor,
    ) -> None:
        self._plan, self._deal, self._adjudicator, self._monitor = plan, deal, adjudicator, monitor
        self._agents, self._rngs, self._state = list(agents), rngs, deal.start
        self._actions: list[int] = []
        self._searches: list[SearchRow] = []
        self._forfeits: dict[int, str] = {}  # in order
        self._frozen_scores: dict[int, float] = {}
        self._left = [plan.clock.seconds if plan.clock else 0.0] * len(agents)
        self._turns = [0] * len(agents)  # played on the clock
        self._seconds, self._moves = [0.0] * len(agents), [0] * len(agents)

    def play(self) -> Played:
        for action in unpack(self._deal.opening):
            self._apply(action)
        for seat, agent in enumerate(list(self._agents)):
            try:
                if hasattr(agent, "new_game"):
                    agent.new_game()
            except FAULTS as error:
                self._monitor.check_error(seat, error)
                self._forfeit(seat, describe(error))
        while (ending := self._ending()) is None:
            if (seat := self._state.mover) == CHANCE:
                self._apply(next_chance(self._state, self._deal.seed))
            elif seat in self._forfeits:  # the stand-in is ours: its faults are bugs
                self._apply(self._agents[seat].choose(self._state.view(seat), self._rngs[seat]))
            else:
                self._ask(seat)
        return Played(pack(self._actions), ending, self._seconds, self._moves, self._searches)

    def _apply(self, action: int) -> None:
        self._actions.append(action)
        self._state = play_unchecked(self._state, action)

    def _ask(self, seat: int) -> None:
        plan, clock, fault = self._plan, self._clock(seat), None
        self._state.legal_actions()  # an agent in another process could only forfeit a dead end
        view, began = self._state.view(seat, clock), perf_counter()
        try:
            action = checked_choice(self._state, self._agents[seat].choose(view, self._rngs[seat]))
        except BrokenGame:
            raise
        except FAULTS as error:
            self._monitor.check_error(seat, error)
            fault = describe(error)
        spent = perf_counter() - began
        self._seconds[seat] += spent
        self._moves[seat] += 1
        limits = [self._left[seat] if plan.clock else None, plan.move_time]
        if any(limit is not None and spent > limit + plan.margin for limit in limits):
            fault = OUT_OF_TIME
        if plan.timed:
            self._monitor.check_clock(late=fault == OUT_OF_TIME)
        if fault is not None:
            self._forfeit(seat, fault)
            return
        self._searches.append(search := _search_row(len(self._actions), spent, self._agents[seat]))
        if (value := search[2]) is not None:
            self._adjudicator.hear(seat, value)
        self._apply(action)
        if plan.clock:
            # A debt is carried, or else the margin would be a free increment.
            self._left[seat] -= spent
            if not self._state.mid_turn:
                self._turns[seat] += 1
                self._left[seat] += plan.clock.gain(self._turns[seat])

    def _clock(self, seat: int) -> Clock | None:
        plan = self._plan
        if plan.clock:
            left = [max(each, 0.0) for each in self._left]
            # Where there are secrets, the time that a rival took could tell of its hand.
            rival = left[1 - seat] if len(left) == 2 and not self._state.game.has_secrets else None
            times = left[seat], plan.clock.increment, plan.move_time
            to_go = plan.clock.moves_to_go(self._turns[seat])
            return Clock(*times, rival_remaining=rival, moves_to_go=to_go)
        return Clock(per_move=plan.move_time) if plan.timed else None

    def _forfeit(self, seat: int, reason: str) -> None:
        self._forfeits[seat], self._frozen_scores[seat] = reason, self._state.scores()[seat]
        if not self._abandoned():
            self._agents[seat] = _stand_in(self._state.game)

    def _abandoned(self) -> bool:
        return len(self._forfeits) >= max(1, len(self._agents) - 1)

    def _ending(self) -> Ending | None:
        state = self._state
        if state.mover == OVER:
            ending: Ending | None = Ending.of(state)
        elif self._abandoned():
            *_, (seat, reason) = self._forfeits.items()
            on_time = reason == OUT_OF_TIME
            if on_time and len(self._agents) == 2:  # noqa: SIM102
                if not rules_of(state.game).can_win(record_of(state), 1 - seat):
                    return imposed_ending(state, TIME, drawn=True)
            level = (1,) * len(self._agents)
            ending = Ending(TIME if on_time else FORFEIT, False, level, tuple(state.scores()), ())
        else:
            ending = self._adjudicator.ending(state)
        if ending and self._forfeits:
            return with_forfeits(ending, state, self._forfeits, self._frozen_scores)
        return ending


def _search_row(move: int, seconds: float, agent: Agent) -> SearchRow:
    found = getattr(agent, "last_evaluation", None)
    # A user's agent may keep anything under that name.
    if not (isinstance(found, Evaluation) and abs(found.value) < 1e100):
        return move, round(seconds, 3), None, None, None
    mate = None if found.mate is None else int(found.mate)
    return move, round(seconds, 3), round(float(found.value), 2), int(found.depth), mate


def _stand_in(game: Game) -> Agent:
    try:
        return make_agent("heuristic", game)
    except CoffretError:
        return make_agent("random", game)
