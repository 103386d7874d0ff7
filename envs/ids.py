"""The games' names in Gymnasium's registry."""

import gymnasium as gym

from ..rules.core.errors import CoffretError, unknown
from ..rules.registry import ENTRIES

_IDS = {
    entry.name: f"coffret/{entry.name.title().replace('_', '')}-v{entry.version}"
    for entry in ENTRIES
}


def env_id(game: str) -> str:
    """The name that `gym.make` knows a catalogue game by: `coffret/Mill-v0` for `mill`."""
    if game not in _IDS:
        raise CoffretError(unknown("game", game, _IDS))
    return _IDS[game]


def register_all() -> None:
    for game, name in _IDS.items():
        if name not in gym.registry:
            # Either default wrapper would hide `action_masks()`; GameEnv checks the call order.
            gym.register(
                name,
                entry_point=f"{__package__}:GameEnv",
                kwargs={"game": game},
                order_enforce=False,
                disable_env_checker=True,
            )
