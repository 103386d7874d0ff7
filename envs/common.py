"""What the single and the vector environment share: spaces, pictures and warnings."""

import inspect
import traceback
import warnings
from typing import Any

import gymnasium as gym
import numpy as np

from ..rules import Game, View
from .arguments import one_of
from .planes import BoardPlanes
from .quantising import ONE

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 2
CHECKERS = ("gymnasium.utils.env_checker", "stable_baselines3.common.env_checker")


class IllegalActionWarning(UserWarning):
    """The learner ignored the mask, and forfeited."""


def spaces_of(
    game: Game, planes: BoardPlanes | None, int8: bool = False
) -> tuple[gym.Space[Any], gym.Space[Any]]:
    shape = planes.shape if planes else game.observation_shape
    observations = (
        gym.spaces.Box(-ONE, ONE, shape, np.int8)
        if int8
        else gym.spaces.Box(-1, 1, shape, np.float32)
    )
    return observations, gym.spaces.Discrete(game.num_actions)


def render_mode_of(mode: str | None) -> str | None:
    return None if mode is None else one_of("render mode", mode, *RENDER_MODES)


def picture(view: View, mode: str) -> Any:
    if mode == "ansi":
        return f"{view}\n"
    from ..draw import to_pixels

    return to_pixels(view.scene())


def warn_of_forfeit(cause: object) -> bool:
    """Whether it warned. API checkers ignore the mask by design, so they are not told to use it."""
    callers = [frame.f_globals for frame, _ in traceback.walk_stack(inspect.currentframe())]
    if any(caller.get("__name__") in CHECKERS for caller in callers):
        return False
    warnings.warn(
        f"{cause}. An illegal action forfeits the game: choose among those in "
        "info['action_mask'] or action_masks() (info['legal_actions'] with legal='list'), "
        "or pass on_illegal='raise'",
        IllegalActionWarning,
        stacklevel=1 + sum(caller.get("__package__") == __package__ for caller in callers),
    )
    return True
