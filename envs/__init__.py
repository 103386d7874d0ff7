"""Every game as a Gymnasium environment. Importing this registers `coffret/Chess-v0` and so on."""

from .ids import env_id, register_all
from .single import GameEnv, IllegalActionWarning

__all__ = ["GameEnv", "IllegalActionWarning", "env_id"]

register_all()
