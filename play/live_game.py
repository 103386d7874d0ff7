"""A game being played between people and agents, apart from any screen."""

import hashlib
import secrets
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from ..agents.base import Agent
from ..agents.early import make_early
from ..eval.records import RESIGNATION, TIME
from ..eval.referee.faults import FAULTS, describe
from ..eval.referee.seeds import agent_rng, next_chance
from ..rules import CHANCE, CoffretError, Game, IllegalMove, Outcome, State
from ..rules.core.messages import Translator
from ..rules.interface import (
    forget_actions,
    last_action,
    parent_of,
    record_of,
    rules_of,
    start_early,
)
from .clocks import TimeControl
from .seats import HUMAN, new_key, require_full_table
from .steps import Step, is_forced_pass, uncovers
from .turns import Hint, advise

_ = Translator(__file__)

ADVISER = "expert"  # gives the hints
STAND_IN = "club"  # plays for a person who has resigned or asked for it
AGREEMENT = "agreement"
USUAL_PACE = 600  # milliseconds


class Proposal(NamedTuple):
    kind: Literal["take-back", "draw"]
    seat: int
    waiting: list[int]  # the seats that have yet to agree


def played(state: State, parts: Sequence[int | str], language: str = "en") -> State:
    """The state after some actions or typed moves, all of one turn."""
    if not parts:
        raise IllegalMove(_("give at least one action"))
    after = state
    for part in parts:
        if after is not state and not (after.mover == state.mover and after.mid_turn):
            raise IllegalMove(_("these actions go past the end of the turn"))
        after = after.play(part, language)
    return after


class LiveGame:
    """`specs` names each seat's agent, or "human". Call `advance` until a person must `play`.

    Dice depend only on the seed and on which throw it is, so taking a move back never rerolls.
    Without a seed, one of 128 bits is drawn.
    """

    def __init__(
        self,
        game: Game,
        specs: Sequence[str],
        seed: int | None = None,
        position: str | None = None,
    ) -> None:
        require_full_table(game, specs)
        start_early(game)
        self.game, self.position, self.start = game, position, game.start(position)
        self.specs = list(specs)
        self.seed = secrets.randbits(128) if seed is None else seed
        self.steps: list[Step] = []
        self.choices: list[int] = []  # how many steps came before each move that a person gave
        self.resigned: list[int] = []
        self.assisted: list[int] = []  # people's seats that the computer plays for now
        self.unconfirmed = False  # a person's finished turn, which they may still change
        self.names = [""] * game.players
        self.helped: list[int] = []  # people who have had a hint, a take-back or a stand-in
        self.proposal: Proposal | None = None  # it lapses when a person moves
        self.agreed = False  # on a draw
        self.time_control: TimeControl | None = None
        self.time_left: list[float] = []  # for each seat, if there is a time control
        self.flagged: list[int] = []  # those of `resigned` whose time ran out
        # The rest is for people who sit apart, each at their own screen.
        self.keys: list[str] = []  # for each seat; a computer's is empty
        self.watch_key = ""
        self.pace = USUAL_PACE  # between the steps that play themselves
        self.drafts: dict[int, list[list[int]]] = {}  # by seat, moves given before its turn came
        self.rematch = ""  # the name of the save that follows this one
        self._agents: dict[int | None, Agent] = {}  # by seat; None is the adviser

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.start

    @property
    def apart(self) -> bool:
        return bool(self.keys)

    @property
    def seal(self) -> str:
        """The SHA-256 of the seed's digits. It shows that the dice were fixed, but not how."""
        return hashlib.sha256(str(self.seed).encode()).hexdigest()

    @property
    def humans(self) -> list[int]:
        """The seats that people took at the start."""
        return [seat for seat, spec in enumerate(self.specs) if spec == HUMAN]

    @property
    def active_humans(self) -> list[int]:
        """The seats that people still play."""
        return [seat for seat in self.humans if seat not in (*self.resigned, *self.assisted)]

    @property
    def hides(self) -> bool:
        """Whether there are people with secrets from each other."""
        return self.game.has_secrets and len(self.humans) > 1

    @property
    def outcome(self) -> Outcome | None:
        """None while play goes on. Whoever resigned comes last, the earliest lowest."""
        outcome = self.state.outcome
        if self.agreed:
            return Outcome((1,) * self.game.players, AGREEMENT, False)
        if not self.resigned:
            return outcome
        if outcome is None:
            if len(self.resigned) < min(len(self.humans), self.game.players - 1):
                return None
            rules, record, last = rules_of(self.game), record_of(self.state), self.resigned[-1]
            if (
                last in self.flagged
                and len(self.specs) == 2
                and not rules.can_win(record, 1 - last)
            ):
                return Outcome((1, 1), TIME, False)
            reason = TIME if last in self.flagged else RESIGNATION
            outcome = Outcome(rules.machine.places(record), reason, False)
        ranks = [
            (-self.resigned.index(seat), 0) if seat in self.resigned else (-len(self.specs), place)
            for seat, place in enumerate(outcome.places)
        ]
        places = tuple(1 + sum(other < rank for other in ranks) for rank in ranks)
        return Outcome(places, outcome.reason, outcome.truncated)

    @property
    def waiting(self) -> bool:
        """Whether a person must now choose."""
        idle = self.unconfirmed or is_forced_pass(self.state) or self.outcome
        return self.state.mover in self.active_humans and not idle

    @property
    def agent_to_move(self) -> str | None:
        """The spec of the agent that must now choose, if one must."""
        seat = self.state.mover
        if seat < 0 or seat in self.active_humans or is_forced_pass(self.state) or self.outcome:
            return None
        return STAND_IN if self.specs[seat] == HUMAN else self.specs[seat]

    @property
    def turn_so_far(self) -> int:
        """How many of the last steps are a person's open turn, since its last throw or draw.

        Among people with secrets, it also begins after whatever it has uncovered.
        """
        kept = len(self.steps) - self.unconfirmed
        seat = (self.steps[-1].before if self.unconfirmed else self.state).mover
        while seat in self.active_humans and kept:
            step = self.steps[kept - 1]
            if step.before.mover != seat or not step.after.mid_turn:
                break
            kept -= 1
        turn, count = self.steps[kept:], 0
        if not self.hides:
            return len(turn)
        for _action, group in groupby(reversed(turn), key=lambda step: step.action):
            run = list(group)  # a stake may be thousands of chips, so its ends speak for it
            if uncovers(run[0]) or uncovers(run[-1]):
                break
            count += len(run)
        return count

    @property
    def can_undo(self) -> bool:
        """Among people with secrets, only the open turn: someone has seen all that came before."""
        if not self.choices:
            return False
        return not self.hides or len(self.steps) - self.choices[-1] <= self.turn_so_far

    def rng(self, purpose: int | str) -> np.random.Generator:
        """For a seat's agent, or for a "hint", at this point of the game."""
        return agent_rng(self.seed, purpose, len(self.steps))

    def seat_apart(self) -> None:
        """Give each person a key to their seat."""
        if not self.humans:
            raise CoffretError(_("a table that is apart needs at least one person"))
        self.keys = [new_key() if spec == HUMAN else "" for spec in self.specs]
        self.watch_key = new_key()

    def set_clock(self, control: TimeControl | None) -> None:
        self.time_control = control
        self.time_left = [control.seconds] * self.game.players if control else []

    def note_help(self, seat: int) -> None:
        if seat in self.humans and seat not in (*self.helped, *self.resigned):
            self.helped.append(seat)

    def prepare(self) -> None:
        """Make the agents now, not at their first move, and so find any mistake in a spec."""
        for seat, spec in enumerate(self.specs):
            if spec != HUMAN:
                self._agent(seat, spec)

    def advance(self, action: int | list[int] | None = None) -> None:
        """Play one chance outcome, forced pass or agent's action.

        A caller that has had the `agent_to_move` choose elsewhere gives its action, or several.
        """
        state, spec = self.state, self.agent_to_move
        if self.waiting or self.unconfirmed or self.outcome:
            raise CoffretError("nothing plays itself here: check `waiting` and `outcome` first")
        if state.mover == CHANCE:
            action = next_chance(state, self.seed)
        elif spec is None:
            (action,) = state.legal_actions()
        elif action is None:
            agent = self._agent(state.mover, spec)
            try:
                action = agent.choose(state.view(state.mover), self.rng(state.mover))
            except FAULTS as error:
                why = describe(error)
                raise CoffretError(_("{agent} failed: {why}", agent=spec, why=why)) from error
        try:
            for each in action if isinstance(action, list) else [action]:
                state = state.play(each)
        except IllegalMove as error:
            fault = _("{agent} chose an illegal move: {why}", agent=spec, why=error)
            raise CoffretError(fault) from None
        if spec:
            self.note_help(self.state.mover)
        self.extend_to(state)

    def play(self, move: int | str | list[int], language: str = "en") -> None:
        """A person's actions or typed turn. `IllegalMove` says why not, and changes nothing."""
        seat = self._person()
        after = played(self.state, move if isinstance(move, list) else [move], language)
        self.choices.append(len(self.steps))
        if self.proposal and self.proposal[:2] != ("draw", seat):  # one may offer, then move
            self.proposal = None
        self.extend_to(after)

    def undo(self) -> None:
        """Take back the last move that a person gave, and all that followed it."""
        if not self.choices:
            raise CoffretError(_("there is no move to take back"))
        if not self.can_undo:
            raise CoffretError(_("what has been seen cannot be taken back"))
        self.take_back_to(self.choices[-1])

    def take_back_to(self, count: int) -> None:
        """Return to the choice that a person had after so many steps."""
        if count < len(self.steps) - self.turn_so_far:
            self.note_help(self.steps[count].before.mover)
            self.drafts.clear()
        self._rewind(count)

    def restart_turn(self) -> None:
        """Take back the person's open turn, as far as its last throw or draw."""
        if not self.turn_so_far:
            fault = _("nothing of this turn can be taken back")
            raise CoffretError(fault if self.hides else fault + _(": `undo` goes further"))
        self._rewind(len(self.steps) - self.turn_so_far)

    def delegate(self) -> None:
        """The computer plays for the person to move, until their seat leaves `assisted`."""
        self.assisted.append(self._person())

    def resign(self, seat: int | None = None) -> None:
        """A person gives up: by default, the mover. If others play on, the computer steps in."""
        seat = self._person() if seat is None else seat
        if self.outcome or seat not in self.humans or seat in self.resigned:
            raise IllegalMove(_("only a person who is still playing can resign"))
        self.resigned.append(seat)
        self.choices.clear()
        self.unconfirmed, self.proposal = False, None

    def flag(self, seat: int) -> None:
        """A person's time has run out."""
        self.resign(seat)
        self.flagged.append(seat)

    def hint(self) -> str:
        return self.advice().text

    def advice(self) -> Hint:
        """The rest of the turn, up to the next chance, from only what the person knows."""
        view = self.state.view(self._person())
        self.note_help(view.seat)
        return advise(self._agent(None, ADVISER), view, self.rng("hint"))

    def extend_to(self, state: State) -> None:
        """Record each action between the present state and one that was played from it."""
        steps, now = [], self.state
        while state is not now and (before := parent_of(state)) is not None:
            steps.append(Step(before, last_action(state), state))
            forget_actions(state := before)  # a long game would keep thousands of such lists
        self.steps += reversed(steps)
        if self.drafts:  # one lasts until its seat has played, and never into another round
            movers = {step.before.mover for step in steps}
            kept = () if CHANCE in movers else self.drafts.keys() - movers
            self.drafts = {seat: self.drafts[seat] for seat in kept}

    def close(self) -> None:
        while self._agents:
            if hasattr(agent := self._agents.popitem()[1], "close"):
                agent.close()

    def _rewind(self, count: int) -> None:
        del self.steps[count:]
        self.choices = [choice for choice in self.choices if choice < count]
        self.assisted = [seat for seat in self.assisted if seat != self.state.mover]
        self.unconfirmed, self.proposal = False, None

    def _agent(self, seat: int | None, spec: str) -> Agent:
        if seat not in self._agents:
            self._agents[seat] = agent = make_early(spec, self.game)
            if hasattr(agent, "new_game"):
                agent.new_game()
        return self._agents[seat]

    def _person(self) -> int:
        if not self.waiting:
            over = self.outcome is not None
            raise IllegalMove(_("the game is over") if over else _("it is not a person's turn"))
        return self.state.mover
