"""One game between people and agents, apart from any screen."""

from collections.abc import Sequence
from typing import NamedTuple

from ..agents import make_agent
from ..agents.base import Agent
from ..agents.factory import default_spec
from ..eval.referee import FAULTS, describe
from ..eval.seeds import agent_rng, next_chance
from ..rules import CHANCE, CoffretError, Game, IllegalMove, Outcome, State
from ..rules.core.errors import quoted

HUMAN = "human"


class Step(NamedTuple):
    before: State
    action: int
    after: State


def opponents_around(game: Game, seat: int, opponents: Sequence[str] = ()) -> list[str]:
    """A spec per seat: a person at `seat`, and the opponents in order. One alone fills them all."""
    others = game.players - 1
    if not 0 <= seat <= others:
        raise CoffretError(f"there is no seat {quoted(seat)}: choose 0 to {others}")
    if len(opponents) > others or 1 < len(opponents) < others:
        wanted = len(opponents) + 1
        way_out = "name fewer"
        if wanted in game._rules.seats:
            way_out = f"play {game.name}:players={wanted}"
        raise CoffretError(
            f"{game.spec} seats {game.players}, but you and your opponents make {wanted}: {way_out}"
        )
    specs = list(opponents or [default_spec(game)])
    specs = specs * others if len(specs) == 1 else specs
    specs.insert(seat, HUMAN)
    return specs


def is_forced_pass(state: State) -> bool:
    actions = state.legal_actions()
    return state.mover >= 0 and len(actions) == 1 and actions[0] in state.game._rules.passes


class Sitting:
    """`specs` names each seat's agent, or "human". Call `advance` until a person must `play`.

    Dice depend only on the seed and on which throw it is, so taking a move back never rerolls.
    """

    def __init__(
        self, game: Game, specs: Sequence[str], seed: int, position: str | None = None
    ) -> None:
        if len(specs) != game.players:
            raise CoffretError(f"{game.spec} needs {game.players} players, not {len(specs)}")
        self.game, self.seed, self.specs = game, seed, list(specs)
        self.steps: list[Step] = []
        self.resigned: list[int] = []
        self._start = game.start(position)
        self._choices: list[int] = []  # how many steps came before each move that a person gave
        self._agents: dict[int, Agent] = {}
        self._adviser: Agent | None = None
        try:
            for seat, spec in enumerate(specs):
                if spec.strip().casefold() != HUMAN:
                    self._agents[seat] = _seated(spec, game)
        except BaseException:
            self.close()
            raise

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self._start

    @property
    def people(self) -> list[int]:
        """The seats that people still play."""
        taken = {*self._agents, *self.resigned}
        return [seat for seat in range(self.game.players) if seat not in taken]

    @property
    def outcome(self) -> Outcome | None:
        """None while play goes on. Whoever resigned comes last, the earliest lowest."""
        outcome = self.state.outcome
        if not self.resigned:
            return outcome
        if outcome is None:
            if self.people and self.game.players - len(self.resigned) > 1:
                return None
            outcome = Outcome(
                self.game._rules.machine.places(self.state._record), "resignation", False
            )
        ranks = [
            (-self.resigned.index(seat), 0) if seat in self.resigned else (-len(self.specs), place)
            for seat, place in enumerate(outcome.places)
        ]
        places = tuple(1 + sum(other < rank for other in ranks) for rank in ranks)
        return Outcome(places, outcome.reason, outcome.truncated)

    @property
    def waiting(self) -> bool:
        """Whether a person must now choose."""
        return self.state.mover in self.people and not (is_forced_pass(self.state) or self.outcome)

    def advance(self) -> None:
        """Play one chance outcome, forced pass or agent's action."""
        state, seat = self.state, self.state.mover
        if self.waiting or self.outcome:
            raise CoffretError("nothing plays itself here: check `waiting` and `outcome` first")
        if seat == CHANCE:
            action = next_chance(state, self.seed)
        elif is_forced_pass(state):
            (action,) = state.legal_actions()
        else:
            rng = agent_rng(self.seed, seat, len(self.steps))
            try:
                action = self._agents[seat].choose(state.view(seat), rng)
            except FAULTS as error:
                raise CoffretError(f"{self.specs[seat]} failed: {describe(error)}") from error
        try:
            self._reach(state.play(action))
        except IllegalMove as error:
            raise CoffretError(f"{self.specs[seat]} chose an illegal move: {error}") from None

    def play(self, move: int | str, language: str = "en") -> None:
        """A person's action or whole turn. `IllegalMove` says why not, and changes nothing."""
        self._person()
        after = self.state.play(move, language)
        self._choices.append(len(self.steps))
        self._reach(after)

    def undo(self) -> None:
        """Take back the last move that a person gave, and all that followed it."""
        if not self._choices:
            raise CoffretError("there is no move to take back")
        del self.steps[self._choices.pop() :]

    def restart_turn(self) -> None:
        """Take back the person's unfinished turn, as far as its last throw or draw."""
        seat, kept = self._person(), len(self.steps)
        while kept and (step := self.steps[kept - 1]).before.mover == seat and step.after.mid_turn:
            kept -= 1
        if kept == len(self.steps):
            raise CoffretError("nothing of this turn can be taken back: `undo` goes further")
        del self.steps[kept:]
        self._choices = [count for count in self._choices if count < kept]

    def delegate(self) -> None:
        """The computer plays the rest of the game for the person to move."""
        self._take_over(self._person())

    def resign(self) -> None:
        """The person to move gives up. If other people play on, the computer takes the seat."""
        seat = self._person()
        self.resigned.append(seat)
        self._choices.clear()
        if not self.outcome:
            self._take_over(seat)

    def hint(self) -> str:
        """The rest of the turn, up to the next chance, from only what the person knows."""
        seat = self._person()
        self._adviser = self._adviser or _seated(default_spec(self.game), self.game)
        rng = agent_rng(self.seed, "hint", len(self.steps))
        state = self.state.view(seat).sample(rng)
        words: list[str] = []
        while state.mover == seat and (state.mid_turn or not words):
            action = self._adviser.choose(state.view(seat), rng)
            words.append(state.notation(action))
            state = state.play(action)
        return self.game._rules.join(words)

    def close(self) -> None:
        for agent in (*self._agents.values(), self._adviser):
            if agent is not None and hasattr(agent, "close"):
                agent.close()

    def _take_over(self, seat: int) -> None:
        self.specs[seat] = default_spec(self.game)
        self._agents[seat] = _seated(self.specs[seat], self.game)

    def _person(self) -> int:
        if not self.waiting:
            over = self.outcome is not None
            raise IllegalMove("the game is over" if over else "it is not a person's turn")
        return self.state.mover

    def _reach(self, state: State) -> None:
        """Record each action between the present state and a later one."""
        steps, now = [], self.state
        while state is not now and (before := state._parent) is not None:
            steps.append(Step(before, state._action, state))
            state = before
        self.steps += reversed(steps)


def _seated(spec: str, game: Game) -> Agent:
    agent: Agent = make_agent(spec, game)
    if hasattr(agent, "new_game"):
        agent.new_game()
    return agent
