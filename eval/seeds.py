"""Everything random in a refereed game, drawn from one seed."""

import hashlib
import json
import operator

import numpy as np

from ..rules import CoffretError, State
from ..rules.core.random import Rng, mix
from ..rules.core.records import pack_key


def derive(seed: int, *labels: int | str) -> int:
    """A new seed under 2**63. The hash is one-way, so an agent's seed does not tell the dice."""
    parts = [part if isinstance(part, str) else operator.index(part) for part in (seed, *labels)]
    digest = hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> 1


def agent_rng(seed: int, *labels: int | str) -> np.random.Generator:
    """A generator that is safe to hand to an agent."""
    return np.random.default_rng(derive(seed, "agent", *labels))


def next_chance(state: State, seed: int) -> int:
    """The pending throw or draw. It depends on `state.chance_key`, not on the way there."""
    if (key := state.chance_key) is None:
        raise CoffretError("no throw or draw is pending: check that state.mover is CHANCE")
    dice = Rng(counter=mix(derive(seed, "chance") ^ mix(pack_key(*key))))
    return state.game._rules.machine.pick_chance(state._record, dice)
