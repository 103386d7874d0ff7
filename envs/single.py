"""One game as a Gymnasium environment."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import index
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from ..agents.stepper import DECISION, ENDED, NO_ACTION
from ..rules import Game, IllegalMove, State, View
from ..rules.core.error_messages import quoted
from ..rules.interface import read_actions
from ..rules.jit import address, native
from .arguments import Position, game_of, planes_of, reset_options, seat_of, seed_of, start_of
from .batch.batch import EnvBatch, Settings, Snapshot
from .batch.commands import STEP, run_command
from .batch.opponents import Opponents
from .batch.records import FORFEITED, ILLEGAL, NOT_READY
from .common import RENDER_FPS, RENDER_MODES, picture, render_mode_of, spaces_of, warn_of_forfeit

Observation = NDArray[np.float32]
Info = dict[str, Any]
Step = tuple[Observation, float, bool, bool, Info]


class GameEnv(gym.Env[Observation, Any]):
    """Any game, seen from the learner's seat. Chance and the opponents move inside `step`.

    `game` is whatever `load` takes, and further keywords are its options. `opponent` is an agent,
    a spec, a pool of them, or "self" to hand the caller every seat. `seat` counts from 0, or is
    "random". `position` starts every game, or is a list to draw from, and `opening_turns` random
    turns follow it. `observation` is "flat" or "planes", and `reward` is "outcome" or "score".
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}

    def __init__(
        self,
        game: str | Game,
        *,
        opponent: Opponents = "random",
        seat: int | str | None = 0,
        position: Position | Sequence[Position] | None = None,
        opening_turns: int = 0,
        observation: str = "flat",
        reward: str = "outcome",
        on_illegal: str = "forfeit",
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self.game = game_of(game, options)
        self.render_mode = render_mode_of(render_mode)
        planes = planes_of(observation, self.game)
        self.observation_space, self.action_space = spaces_of(self.game, planes)
        playing = opponent, seat, position, opening_turns, planes, reward, on_illegal
        self._batch = EnvBatch(Settings(self.game, *playing))
        self._seeded_by: np.random.Generator | None = None
        self._warned = False
        self._shortcuts = _Shortcuts(self._batch)

    @property
    def state(self) -> State:
        """The whole truth, secrets included: for tools, not for the learner."""
        self._batch.require_games()
        return self._batch.state(0)

    @property
    def view(self) -> View:
        """What the learner knows, as an agent's `choose` takes it."""
        return self.state.view(self._shortcuts.seat[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options` may give a `position` and a `seat`, for this game only."""
        seats = positions = None
        if options is not None:
            if "seat" in reset_options(options):
                seats = [seat_of(options["seat"], self.game)]
            if options.get("position") is not None:
                positions = {0: start_of(options["position"], self.game)}
        if seed is not None:
            self._seed(seed_of(seed))
        elif self.np_random is not self._seeded_by:  # the first reset, or the caller's generator
            self._seeded_by = self.np_random
            self._batch.seed({0: int.from_bytes(self.np_random.bytes(16))})
        self._batch.reset(True, seats, positions)
        return self._shortcuts.observe(), self._info()

    def step(self, action: Any) -> Step:
        """`action` is a number, or a move or whole turn as text."""
        now = self._shortcuts
        try:
            now.action[0] = index(action)
        except TypeError:
            return self._step_by_text(action)
        except ValueError:  # too large for a word
            now.action[0] = NO_ACTION
        if (events := now.run(now.worker, STEP)) != DECISION:
            return self._finish_step(events, action)
        return now.observe(), now.reward[0], False, False, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. Once the game is over, for action 0 alone."""
        if self._shortcuts.status[0] != DECISION:
            self._batch.require_games()
        return self._shortcuts.mask.copy()

    def clone_state(self) -> Snapshot:
        """The position, its history and the future dice, for `restore_state`."""
        self._batch.require_games()
        return self._batch.snapshot()

    def restore_state(
        self, snapshot: Snapshot, seed: int | None = None
    ) -> tuple[Observation, Info]:
        """Go back to a snapshot, and return what `reset` does. A seed gives it another future."""
        seed = None if seed is None else seed_of(seed)
        self._batch.restore(snapshot)
        self._seeded_by = self.np_random
        if seed is not None:
            self._seed(seed)
        return self._shortcuts.observe(), self._info()

    def render(self) -> Any:
        """The table as the learner sees it: text for "ansi", pixels for "rgb_array"."""
        return picture(self.view, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        self._batch.close()

    def _seed(self, seed: int) -> None:
        super().reset(seed=seed)
        self._seeded_by = self.np_random
        self._batch.seed({0: seed})

    def _info(self, illegal: bool = False) -> Info:
        now = self._shortcuts
        info = {
            "action_mask": now.mask.copy(),
            "seat": now.seat[0],
            "returns": now.returns.copy(),
            "illegal_action": illegal,
        }
        if now.opponent is not None:
            info["opponent"] = now.opponent[0]
        return info

    def _finish_step(self, events: int, action: Any) -> Step:
        batch, now = self._batch, self._shortcuts
        if events & NOT_READY:
            raise self._no_game()
        if events & ILLEGAL:
            raise self._refusal(action)
        if events & FORFEITED and not self._warned:
            self._warned = warn_of_forfeit(self._refusal(action))
        batch.settle(events)
        ending = bool(batch.terminated[0]), bool(batch.truncated[0])
        return now.observe(), now.reward[0], *ending, self._info(bool(events & FORFEITED))

    def _step_by_text(self, text: object) -> Step:
        if not isinstance(text, str):
            raise IllegalMove(f"an action is an int or text, not {quoted(text)}")
        if self._shortcuts.status[0] != DECISION:
            raise self._no_game()
        try:
            self.state.play(text)
        except IllegalMove:
            self._shortcuts.action[0] = NO_ACTION
            return self._finish_step(self._batch.run(STEP), text)
        steps = [self.step(action) for action in read_actions(self.state, text, "en")]
        observation, _, terminated, truncated, info = steps[-1]
        info["returns"] = sum(step[4]["returns"] for step in steps)
        return observation, sum(step[1] for step in steps), terminated, truncated, info

    def _no_game(self) -> gym.error.ResetNeeded:
        if self._shortcuts.status[0] == ENDED:
            return gym.error.ResetNeeded("the game is over: call reset() to start another")
        return gym.error.ResetNeeded("there is no game under way: call reset() first")

    def _refusal(self, action: Any) -> IllegalMove:
        """The rules' own words for an action that the mask did not allow."""
        try:
            self.state.play(action)
        except IllegalMove as error:
            return error
        raise AssertionError("the mask and the rules disagree")


class _Shortcuts:
    """The one slot's rows, looked up once: a step is so short that each lookup would show."""

    def __init__(self, batch: EnvBatch) -> None:
        self._batch, self.run, self.worker = batch, native(run_command), address(batch.workers[0])
        flat, planes = batch.observations[0], batch.settings.planes
        self.observe: Callable[[], Observation] = partial(planes, flat) if planes else flat.copy
        self.mask: NDArray[np.int8] = batch.legal[0]
        self.returns: NDArray[np.float64] = batch.returns[0]
        self.action, self.seat, self.status = (
            batch.actions.data,
            batch.seats.data,
            batch.statuses.data,
        )
        self.reward: Any = batch.rewards.data
        self.opponent = batch.opponents.data if batch.pooled else None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Shortcuts, (self._batch,)
