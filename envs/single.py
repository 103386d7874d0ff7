"""One game as a Gymnasium environment."""

import traceback
import warnings
from collections.abc import Mapping
from typing import Any, SupportsIndex

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from ..agents.base import Agent
from ..rules import OVER, CoffretError, Game, IllegalMove, State, View, load
from ..rules.core.errors import quoted, unknown
from .opponents import Opponents

Observation = NDArray[np.float32]
Info = dict[str, Any]

MAX_DEALS = 1000
FORFEIT = -1.0
CHECKERS = ("gymnasium.utils.env_checker", "stable_baselines3.common.env_checker")


class IllegalActionWarning(UserWarning):
    """The learner ignored the mask, and forfeited."""


class UnknownRenderMode(CoffretError, TypeError):
    """Also a TypeError, upon which SB3's `make_vec_env` tries again without a render mode."""


class GameEnv(gym.Env[Observation, Any]):
    """Any game, seen from the learner's seat. Chance and the opponents move inside `step`.

    `game` is whatever `load` takes, and further keywords are its options. `opponent` is an agent,
    a spec, or "self" to hand the caller every seat. `seat` counts from 0, or is "random".
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        game: str | Game,
        opponent: str | Agent = "random",
        seat: int | str | None = 0,
        on_illegal: str = "forfeit",
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        if render_mode not in (None, *(modes := self.metadata["render_modes"])):
            raise UnknownRenderMode(unknown("render mode", render_mode, modes))
        if on_illegal not in ("forfeit", "raise"):
            raise CoffretError(unknown("on_illegal", on_illegal, ("forfeit", "raise")))
        self.game = load(game, **options)
        self.render_mode = render_mode
        self.observation_space = gym.spaces.Box(-1, 1, self.game.observation_shape, np.float32)
        self.action_space = gym.spaces.Discrete(self.game.num_actions)
        self._wanted_seat = _checked_seat(seat, self.game)
        self._opponents = None if opponent == "self" else Opponents(opponent, self.game)
        self._strict = on_illegal == "raise"
        self._state: State | None = None
        self._seat = 0
        self._live = self._warned = False

    @property
    def state(self) -> State:
        """The whole truth, secrets included: for tools, not for the learner."""
        if self._state is None:
            raise gym.error.ResetNeeded("there is no game yet: call reset() first")
        return self._state

    @property
    def view(self) -> View:
        """What the learner knows, as an agent's `choose` takes it."""
        return self.state.view(self._seat)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options` may give a `position` and a `seat`, for this game only."""
        super().reset(seed=seed)
        options = {} if options is None else options
        if not isinstance(options, Mapping):
            raise CoffretError(
                f"options must be a dict, such as {{'position': TEXT}}, not {quoted(options)}"
            )
        seat = _checked_seat(options.get("seat", self._wanted_seat), self.game)
        start = self.game.start(options.get("position"))
        if start.mover == OVER:
            raise CoffretError("the game is already over in this position: give a live one")
        self._live = False
        self._seat = int(self.np_random.integers(self.game.players)) if seat is None else seat
        for _ in range(MAX_DEALS):
            if self._opponents:
                self._opponents.new_game(self.np_random)
            self._advance(start)
            if self._live:
                return self.view.observation(), self._info([0.0] * self.game.players)
        raise CoffretError(
            f"{MAX_DEALS} games in a row ended before seat {self._seat} could act: "
            "choose another seat, opponent or position"
        )

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        state, actor = self.state, self._seat
        if not self._live:
            raise gym.error.ResetNeeded("the game is over: call reset() to start another")
        try:
            state = state.play(action)
        except IllegalMove as error:
            if self._strict or not isinstance(action, SupportsIndex | str):
                raise
            self._warn_once(error)
            return self._forfeit()
        self._advance(state)
        returns, outcome = self.state.returns(), self.state.outcome
        truncated = outcome is not None and outcome.truncated
        terminated = outcome is not None and not truncated
        return self.view.observation(), returns[actor], terminated, truncated, self._info(returns)

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. All zeros only once the game is over."""
        mask, actions = np.zeros(self.game.num_actions, np.int8), self.state.legal_actions()
        if self._live:
            mask[actions] = 1
        return mask

    def render(self) -> Any:
        """With `render_mode="ansi"`, the table as the learner sees it."""
        return f"{self.view}\n" if self.render_mode else None

    def close(self) -> None:
        if self._opponents:
            self._opponents.close()

    def _advance(self, state: State) -> None:
        """Play chance and the opponents, until the caller must act or the game ends."""
        self._live = False  # and so it stays, should an opponent raise
        state = state.resolve(self.np_random)
        while self._opponents and state.mover not in (OVER, self._seat):
            state = self._opponents.move(state, self._seat).resolve(self.np_random)
        self._state = state
        if state.mover != OVER:
            self._seat, self._live = state.mover, True

    def _forfeit(self) -> tuple[Observation, float, bool, bool, Info]:
        self._live, players = False, self.game.players
        returns = [
            FORFEIT if seat == self._seat else -FORFEIT / (players - 1) for seat in range(players)
        ]
        return self.view.observation(), FORFEIT, True, False, self._info(returns, illegal=True)

    def _info(self, returns: list[float], illegal: bool = False) -> Info:
        return {
            "action_mask": self.action_masks(),
            "seat": self._seat,
            "returns": np.array(returns),
            "illegal_action": illegal,
        }

    def _warn_once(self, error: IllegalMove) -> None:
        if not self._warned and not _called_by_checker():
            self._warned = True
            warnings.warn(
                f"{error}. An illegal action forfeits the game: choose among those in "
                "info['action_mask'] or action_masks(), or pass on_illegal='raise'",
                IllegalActionWarning,
                stacklevel=3,
            )


def _called_by_checker() -> bool:
    """API checkers ignore the mask by design, so advice to use it would be a false alarm."""
    frames = traceback.walk_stack(None)
    return any(frame.f_globals.get("__name__") in CHECKERS for frame, _ in frames)


def _checked_seat(seat: object, game: Game) -> int | None:
    """A seat's number, or None for one drawn at each reset."""
    if isinstance(seat, int | np.integer) and 0 <= seat < game.players:
        return int(seat)
    if seat is None or seat == "random":
        return None
    raise CoffretError(
        f"there is no seat {quoted(seat)}: choose 0 to {game.players - 1}, or 'random'"
    )
