"""Plays a stage's games within one process, and looks after the agents meanwhile."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from time import perf_counter
from typing import NamedTuple, TypeAlias

import numpy as np

from ...agents import make_agent
from ...agents.base import Agent, BuiltIn, compiled_agent
from ...agents.external.agent import ExternalAgent
from ...agents.identity.watched import Watched
from ...rules import Clock, CoffretError, load
from ...rules.core.error_messages import quoted
from ..files.suffixes import writers
from ..plan import Plan
from ..records import Opening, is_users_own, pgn_date, spell
from ..referee.adjudication import Adjudicator
from ..referee.compiled import CompiledReferee, seated
from ..referee.deal import Deal
from ..referee.faults import FAULTS, describe
from ..referee.interpreted import Played, Referee
from ..referee.interruptions import InterruptionMonitor, play_uninterrupted
from ..referee.seeds import agent_rng, generators, streams
from ..schedule import Group, Stage
from ..store.header import Identities
from ..store.rows import Row, compact
from .dealer import Dealer
from .identities import IdentityGuard
from .settings import Entrant

Key: TypeAlias = tuple[int, int]  # an entrant, and which copy of it

TIME_SLICE = 0.25  # seconds of play before the results are handed in
FAST_MOVE = 0.002  # seconds; with slower moves, the compiled referee only delays Ctrl-C
KNOWN_LINEUPS = 4096


class WorkerContext(NamedTuple):
    """All that a worker must be told, once."""

    plan: Plan
    entrants: Sequence[Entrant]
    timeout: float | None = None
    stored: bool = False  # whether the games go to a file
    identities: Identities | None = None  # None until the agents have first been made


class Batch(NamedTuple):
    stage: Stage
    numbers: range
    openings: Mapping[int, Opening]  # by deal; empty without a book


class Lineup(NamedTuple):
    text: str
    keys: list[Key]
    agents: list[Agent]
    players: bytes | None  # if the compiled referee is to play
    spelled: bool  # whether moves are stored as notation


class Runner:
    """Each seat has an agent of its own, so that no two seats can share secrets."""

    def __init__(self, context: WorkerContext) -> None:
        self._context, self._plan, self._game = context, context.plan, load(context.plan.game)
        if self._game.version != context.plan.version:
            raise CoffretError("a worker has another release of Coffret: install one everywhere")
        self.guard = IdentityGuard(context.plan, self._game, context.entrants, context.identities)
        self._compiled = CompiledReferee(self._game)
        self._dealer = Dealer(self._game, context.plan, self._compiled)
        self._deal: Deal | None = None
        self._analyser: Agent | None = None  # the agent that the setting `judge` names
        self._failure: CoffretError | None = None
        self._agents: dict[Key, Agent] = {}
        self._fast: set[int] = set()  # entrants that have been timed, and were
        self._lineups: dict[Group, Lineup] = {}
        self._keeps_searches = any(
            each.tells_searches for each in writers(context.plan.game).values()
        )

    def check(self) -> None:
        """Make every agent once, so that a bad spec fails before any game."""
        for entrant in range(len(self._context.entrants)):
            self._agent((entrant, 0))
        self._fresh_analyser()

    def play_some(self, batch: Batch) -> list[Row]:
        """The first of the games, and as many more as a slice of time allows."""
        if self._failure:
            raise self._failure
        rows, deadline = list[Row](), perf_counter() + TIME_SLICE
        for number in batch.numbers:
            try:
                rows.append(self.play(batch, number))
            except CoffretError as error:
                if not rows:
                    raise
                self._failure = error  # for the next call, once the games before it are stored
                break
            if perf_counter() > deadline:
                break
        return rows

    def play(self, batch: Batch, number: int) -> Row:
        stage = batch.stage
        deal_number, seating = stage.job(number)
        if (deal := self._deal) is None or deal.number != deal_number:
            deal = self._deal = self._dealer.deal(deal_number, batch.openings.get(deal_number))
        lineup = self._lineups.get(seating) or self._line_up(seating)
        rngs = streams(f"agents {self._plan.seed} {deal_number} {lineup.text}", len(seating))
        moves: bytes | str
        if lineup.players and (game := self._play_compiled(deal, lineup, rngs)):
            (moves, ending), timing = game, None
        else:
            moves, ending, timing = self._play_in_python(deal, lineup, rngs)
        if lineup.spelled:
            moves = compact(spell(deal.start, self._game.version, moves))
        opening = len(deal.opening) // 2
        where = number, stage.round, deal_number, lineup.text
        return Row(*where, ending, deal.position, opening, moves, timing)

    def close(self) -> None:
        for key in list(self._agents):
            self._discard(key)
        _close(self._analyser)
        self._analyser = None

    def _play_compiled(self, deal: Deal, lineup: Lineup, rngs: bytes) -> tuple[bytes, str] | None:
        assert lineup.players is not None
        try:
            return self._compiled.play(deal, lineup.players, rngs)
        except Exception:
            if is_users_own(self._plan.game):  # Python can name the position where it is broken
                self._play_in_python(deal, lineup, rngs)
            raise

    def _play_in_python(self, deal: Deal, lineup: Lineup, rngs: bytes) -> tuple[bytes, str, str]:
        def attempt(monitor: InterruptionMonitor) -> Played:
            rng = agent_rng(self._plan.seed, "judge", deal.number)
            adjudicator = Adjudicator(self._plan, deal.start, self._fresh_analyser(), rng)
            seats = lineup.agents, generators(rngs)
            return Referee(self._plan, deal, *seats, adjudicator, monitor).play()

        date, played = pgn_date(), play_uninterrupted(attempt)
        self._check_identities(lineup)
        for (who, _), seconds, moves in zip(lineup.keys, played.seconds, played.moves, strict=True):
            if who not in self._fast and seconds < FAST_MOVE * moves:
                self._fast.add(who)
                self._lineups.clear()
        for seat, _ in played.ending.forfeits:
            if isinstance(lineup.agents[seat], BuiltIn):  # an outside agent restarts itself
                self._discard(lineup.keys[seat])
        spent = [round(each, 6) for each in played.seconds]
        timing: dict[str, object] = {"seconds": spent, "moves": played.moves, "date": date}
        if self._keeps_searches and not all(map(_is_instant, lineup.agents)):
            timing["searches"] = played.searches
        return played.actions, played.ending.to_json(), compact(timing)

    def _check_identities(self, lineup: Lineup) -> None:
        """An outside agent may have restarted, or read a file again."""
        specs = [self._context.entrants[who] for who, _ in lineup.keys]
        present = [*zip(specs, lineup.agents, strict=True), (self._plan.analyser, self._analyser)]
        for spec, agent in present:
            if isinstance(spec, str) and isinstance(agent, ExternalAgent):
                self.guard.check(spec, agent)

    def _line_up(self, seating: Group) -> Lineup:
        plan, stored = self._plan, self._context.stored
        keys = [(who, seating[:seat].count(who)) for seat, who in enumerate(seating)]
        agents = [self._agent(key) for key in keys]
        players = [player for agent in agents if (player := compiled_agent(agent)) is not None]
        # Compiled games are not timed, so a search, and any agent that a report may show, is
        # timed in a first game.
        ready = all(
            who in self._fast or (_is_instant(agent) and not stored)
            for who, agent in zip(seating, agents, strict=True)
        )
        searched = stored and self._keeps_searches and not all(map(_is_instant, agents))
        watched = plan.timed or plan.max_turns or plan.judge or searched
        compiled = len(players) == len(agents) and ready and not watched
        spelled = is_users_own(plan.game) or (stored and not all(map(_is_instant, agents)))
        if len(self._lineups) == KNOWN_LINEUPS:
            self._lineups.clear()
        lineup = Lineup(
            compact(seating), keys, agents, seated(players) if compiled else None, spelled
        )
        return self._lineups.setdefault(seating, lineup)

    def _agent(self, key: Key) -> Agent:
        if key not in self._agents:
            entrant = self._context.entrants[key[0]]
            agent = self._agents[key] = self._make(entrant) if isinstance(entrant, str) else entrant
            if isinstance(entrant, str):
                self.guard.check(entrant, agent)
            if self._plan.timed and isinstance(agent, BuiltIn):
                self._warm_up(agent)
        return self._agents[key]

    def _make(self, spec: str) -> Agent:
        try:
            agent = (
                Watched(spec, self._game) if is_users_own(spec) else make_agent(spec, self._game)
            )
        except CoffretError:
            raise
        except FAULTS as error:
            raise CoffretError(f"cannot make {quoted(spec)}: {describe(error)}") from error
        if self._context.timeout is not None and hasattr(agent, "timeout"):
            agent.timeout = self._context.timeout
        return agent

    def _warm_up(self, agent: Agent) -> None:
        """One real choice off the clock, for whatever is loaded or compiled on first use."""
        rng = np.random.default_rng(0)
        state = self._game.start().resolve(rng)
        while len(actions := state.legal_actions()) == 1:
            state = state.play(actions[0]).resolve(rng)
        with suppress(Exception):  # it will forfeit in its game
            agent.choose(state.view(state.mover, Clock(per_move=FAST_MOVE)), rng)

    def _fresh_analyser(self) -> Agent | None:
        if self._analyser is None and (spec := self._plan.analyser) is not None:
            self._analyser = make_agent(spec, self._game)
            self.guard.check(spec, self._analyser)
            if not hasattr(self._analyser, "analyse"):
                raise CoffretError(f"{spec} cannot analyse, so cannot judge: try minimax:depth=4")
        if self._analyser is not None and hasattr(self._analyser, "new_game"):
            self._analyser.new_game()
        return self._analyser

    def _discard(self, key: Key) -> None:
        self._lineups.clear()
        agent = self._agents.pop(key)
        if isinstance(self._context.entrants[key[0]], str):
            _close(agent)


def _is_instant(agent: Agent) -> bool:
    return isinstance(agent, BuiltIn) and agent.compiled is not None and not agent.searches


def _close(agent: Agent | None) -> None:
    if agent is not None and hasattr(agent, "close"):
        with suppress(*FAULTS):  # its games are over, and their results stand
            agent.close()
