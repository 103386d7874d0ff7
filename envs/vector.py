"""Many games as one Gymnasium vector environment, stepped by one compiled call for each thread."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import DTypeLike, NDArray

from ..agents.stepper import DECISION, ENDED
from ..rules import CoffretError, Game, IllegalMove, State, View
from ..rules.core.error_messages import listing, unknown
from ..rules.core.validation import checked
from ..rules.interface import checked_action
from .arguments import (
    Position,
    actions_of,
    count_of,
    each,
    game_of,
    one_of,
    planes_of,
    reset_options,
    seat_of,
    seed_of,
    start_of,
)
from .background import Background
from .batch.batch import EnvBatch, Settings, Snapshot
from .batch.commands import CHECK, STEP
from .batch.opponents import Opponents
from .batch.records import FORFEITED, ILLEGAL, NEVER, NEXT_STEP, NOT_READY, SAME_STEP
from .batch.thread_pool import MAX_THREADS
from .common import RENDER_FPS, RENDER_MODES, picture, render_mode_of, spaces_of, warn_of_forfeit

Observations = NDArray[Any]
Info = dict[str, Any]
Step = tuple[Observations, NDArray[Any], NDArray[np.bool_], NDArray[np.bool_], Info]
Seeds = int | Sequence[int | None] | None

MAX_ENVS = 1 << 20
MAX_BYTES = 4 << 30  # of one step's observations and masks
_KEYWORDS = "num_envs", "threads", "autoreset_mode", "copy", "dtype", "legal"
_AUTORESETS = {
    AutoresetMode.NEXT_STEP: NEXT_STEP,
    AutoresetMode.SAME_STEP: SAME_STEP,
    AutoresetMode.DISABLED: NEVER,
}


class VectorGameEnv(gym.vector.VectorEnv[Observations, Any, NDArray[Any]]):
    """What `gym.make_vec` returns. It takes `GameEnv`'s arguments, and five of its own.

    Against compiled opponents, game i under `reset(seed=s)` is `GameEnv`'s under seed `s + i`.
    """

    metadata = {
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        game: str | Game,
        num_envs: int = 1,
        *,
        opponent: Opponents = "random",
        seat: int | str | None = 0,
        position: Position | Sequence[Position] | None = None,
        opening_turns: int = 0,
        observation: str = "flat",
        reward: str = "outcome",
        on_illegal: str = "forfeit",
        render_mode: str | None = None,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        dtype: DTypeLike = "float32",
        legal: str = "mask",
        **options: object,
    ) -> None:
        self.game = game_of(game, options, _KEYWORDS)
        planes = planes_of(observation, self.game)
        int8, listed = _is_int8(dtype), one_of("legal", legal, "mask", "list") == "list"
        self.copy = bool(checked("copy", copy, bool))
        self.single_observation_space, self.single_action_space = spaces_of(self.game, planes, int8)
        row_size = 4 * gym.spaces.flatdim(self.single_observation_space) + self.game.num_actions
        self.num_envs = count_of("num_envs", num_envs, min(MAX_ENVS, MAX_BYTES // row_size))
        self.render_mode = render_mode_of(render_mode)
        self.autoreset_mode = _mode_of(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        size = self.num_envs, count_of("threads", threads, MAX_THREADS)
        playing = opponent, seat, position, opening_turns, planes, reward, on_illegal
        self._batch = EnvBatch(
            Settings(self.game, *playing, *size, _AUTORESETS[self.autoreset_mode], int8, listed)
        )
        self._may_refuse = on_illegal == "raise" or self.autoreset_mode == AutoresetMode.DISABLED
        self._ready = self._warned = False
        self._background = Background()

    @cached_property
    def observation_space(self) -> gym.Space[Observations]:  # type: ignore[override]
        """Made on demand, since its bounds weigh more than the games do."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        """`options` may give a `reset_mask` and, for this game only, a `position` and a `seat`.

        Each of the last two is one value for all, or a list with one for each environment.
        """
        self._background.require_idle("reset")
        given, batch = reset_options(options), self._batch
        chosen = self._chosen(given.get("reset_mask"))
        seats = None
        if "seat" in given:
            seats = [seat_of(seat, self.game) for seat in each("seat", given["seat"], len(chosen))]
        positions = self._positions(given, chosen)
        self._seed(self._seeds(seed, chosen))
        self._ready = False
        self._renew_arrays()
        batch.reset(chosen, seats, positions)
        self._ready = True
        return batch.settings.shaped(batch.observations), self._info()

    def step(self, actions: Any) -> Step:
        before = self._take(actions)
        return self._outcome(self._batch.run(STEP), before)

    def step_async(self, actions: Any) -> None:
        """Begin a step in another thread. Nothing else may be asked before `step_wait`."""
        before, batch = self._take(actions), self._batch
        self._background.begin(lambda: (batch.run(STEP), before))

    def step_wait(self) -> Step:
        return self._outcome(*self._background.result())

    def _take(self, actions: Any) -> Info | None:
        """Ready a step. Returns what the games that it ends will need for their `final_info`."""
        batch = self._require_batch()
        batch.actions[:] = self._given = actions = actions_of(actions, self.num_envs)
        if self._may_refuse:
            self._check(actions)
        self._ready = False  # and so it stays, should an opponent raise
        self._renew_arrays()
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return None
        return {
            "seat": batch.seats.copy(),
            **({"opponent": batch.opponents.copy()} if batch.pooled else {}),
        }

    def _outcome(self, events: int, before: Info | None) -> Step:
        batch, info, self._ready = self._batch, self._info(), True
        if before and events & ENDED:
            info |= self._endings(before)
        if events & FORFEITED and not self._warned:
            self._warn()
        ending = batch.terminated.copy(), batch.truncated.copy()
        return batch.settings.shaped(batch.observations), batch.rewards.copy(), *ending, info

    def action_masks(self) -> NDArray[np.int8]:
        """A row for each environment, with 1 for each legal action."""
        return self._require_batch().masks()

    @property
    def states(self) -> list[State]:
        """The whole truth of each game, secrets included, but not always its history."""
        batch = self._require_batch()
        return [batch.state(row) for row in range(self.num_envs)]

    @property
    def views(self) -> list[View]:
        """What the learner knows of each game."""
        seats = self._batch.seats.tolist()
        return [state.view(seat) for state, seat in zip(self.states, seats, strict=True)]

    def clone_state(self) -> Snapshot:
        """Every game's position and future dice, for `restore_state`."""
        return self._require_batch().snapshot()

    def restore_state(self, snapshot: Snapshot, seed: Seeds = None) -> tuple[Observations, Info]:
        """Go back to a snapshot, and return what `reset` does. A seed gives it another future."""
        self._background.require_idle("restore_state")
        seeds = self._seeds(seed, self._chosen(None))
        self._renew_arrays()
        self._batch.restore(snapshot)
        self._seed(seeds)
        self._ready = True
        return self._batch.settings.shaped(self._batch.observations), self._info()

    def render(self) -> tuple[Any, ...] | None:
        mode = self.render_mode
        return tuple(picture(view, mode) for view in self.views) if mode else None

    def close_extras(self, **_: Any) -> None:
        self._background.close()
        self._batch.close()

    def _renew_arrays(self) -> None:
        if self.copy:
            self._batch.renew_arrays()

    def _require_batch(self) -> EnvBatch:
        if not self._ready:
            self._background.require_idle("this")
            raise gym.error.ResetNeeded("there are no games under way: call reset() first")
        return self._batch

    def _chosen(self, reset_mask: Any) -> NDArray[np.bool_]:
        chosen = np.ones(self.num_envs, np.bool_) if reset_mask is None else np.asarray(reset_mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise CoffretError(f"reset_mask must be an array of {self.num_envs} bools")
        if not chosen.all():
            self._require_batch()
        return chosen

    def _positions(self, given: Mapping[str, Any], chosen: NDArray[np.bool_]) -> dict[int, State]:
        if (position := given.get("position")) is None:
            return {}
        if isinstance(position, str):
            position = start_of(position, self.game)  # read once for all
        rows = enumerate(each("position", position, self.num_envs))
        return {i: start_of(one, self.game) for i, one in rows if chosen[i] and one is not None}

    def _seeds(self, seed: Seeds, chosen: NDArray[np.bool_]) -> dict[int, int]:
        if seed is None:
            return {}
        if isinstance(seed, np.ndarray):
            seed = seed.tolist()
        if not isinstance(seed, list | tuple):
            first = seed_of(seed)
            return {row: first + row for row in np.flatnonzero(chosen).tolist()}
        rows = enumerate(each("seed", seed, self.num_envs))
        return {row: seed_of(one) for row, one in rows if chosen[row] and one is not None}

    def _seed(self, seeds: Mapping[int, int]) -> None:
        super().reset(seed=seeds.get(0))
        self._batch.seed(seeds)

    def _check(self, actions: NDArray[Any]) -> None:
        """Refuse the whole step before any game has moved."""
        batch = self._batch
        events = batch.run(CHECK)
        if events & NOT_READY:
            rows = listing(map(str, np.flatnonzero(batch.statuses == ENDED)))
            raise gym.error.ResetNeeded(
                f"the game is over in environments {rows}: "
                "call reset(options={'reset_mask': terminated | truncated})"
            )
        for row in range(self.num_envs if events & ILLEGAL else 0):
            if batch.statuses[row] == DECISION:
                try:
                    checked_action(batch.state(row), int(actions[row]))
                except IllegalMove as error:
                    raise IllegalMove(f"environment {row}: {error}") from None

    def _warn(self) -> None:
        row = self._batch.illegal.argmax()
        self._warned = warn_of_forfeit(f"environment {row}: action {self._given[row]} is not legal")

    def _info(self) -> Info:
        batch = self._batch
        info = {
            "legal_actions" if batch.settings.listing else "action_mask": batch.legal,
            "seat": batch.seats.copy(),
            "returns": batch.returns.copy(),
            "illegal_action": batch.illegal.copy(),
        }
        if batch.settings.listing:
            info["num_legal"] = batch.counts.copy()
        if batch.pooled:
            info["opponent"] = batch.opponents.copy()
        return _flagged(info, self._everywhere)

    @cached_property
    def _everywhere(self) -> NDArray[np.bool_]:
        return np.ones(self.num_envs, np.bool_)

    def _endings(self, before: Info) -> Info:
        """The last observation and info of each game that has just given way to the next."""
        batch = self._batch
        ended = batch.terminated | batch.truncated
        observations = np.empty(self.num_envs, object)
        for row in np.flatnonzero(ended).tolist():
            observations[row] = batch.settings.shaped(batch.final_observations[row].copy())
        last = {**before, "returns": batch.returns.copy(), "illegal_action": batch.illegal.copy()}
        return _flagged({"final_obs": observations, "final_info": _flagged(last, ended)}, ended)


def _flagged(info: Info, present: NDArray[np.bool_]) -> Info:
    """Gymnasium pairs each key with `_key`, which says which environments have it."""
    for key in list(info):
        info["_" + key] = present.copy()
    return info


def _is_int8(dtype: DTypeLike) -> bool:
    """It may be a name, or NumPy's type."""
    name = getattr(dtype, "__name__", None) or str(dtype)
    return one_of("dtype", name, "float32", "int8") == "int8"


def _mode_of(mode: object) -> AutoresetMode:
    """From the enum, "NextStep" or "next_step"."""
    for known in AutoresetMode:
        if mode is known or str(mode).replace("_", "").casefold() == known.value.casefold():
            return known
    raise CoffretError(unknown("autoreset_mode", mode, (m.name.lower() for m in AutoresetMode)))
