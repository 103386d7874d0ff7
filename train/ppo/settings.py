"""What a recipe's `[settings]` may hold for `ppo`. `docs/learners.md` explains each."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from ...models.structured.model import Blocks, Channels
from ..network import BLOCKS, CHANNELS
from ..settings import Factor, Jobs, Share, Width


@dataclass(frozen=True)
class PPOSettings:
    # The network.
    channels: Channels = CHANNELS
    blocks: Blocks = BLOCKS
    hidden: tuple[Width, ...] = ()
    net: str = ""
    start: str = ""
    shortlist: bool = True
    structured: bool = True
    mixed: bool = False

    # The opponents. The games that these two shares leave are self-play.
    opponents: tuple[str, ...] = ()
    fixed_share: Share = 0.5
    league_share: Share = 0.125
    league_size: Annotated[int, Meta(ge=1, le=100)] = 8
    league_every: Annotated[int, Meta(ge=1)] = 20

    # A round.
    games: Annotated[int, Meta(ge=1, le=65_536)] = 256
    horizon: Annotated[int, Meta(ge=2, le=4096)] = 32
    jobs: Jobs = 8
    int8: bool = True
    epochs: Annotated[int, Meta(ge=1, le=100)] = 2
    minibatches: Annotated[int, Meta(ge=1, le=4096)] = 12

    # What is maximised.
    margin_weight: Share = 1.0
    discount: Share = 0.97
    trace: Share = 0.8
    entropy_bonus: Factor = 0.02
    final_entropy_bonus: Factor = 0.0
    magnet: Factor = 0.0
    magnet_lag: Annotated[float, Meta(ge=0.0001, le=1)] = 0.03
    magnet_noise: Share = 0.04

    # The steps.
    optimiser: Literal["adam", "soap"] = "adam"
    learning_rate: Factor = 0.002
    clip: Factor = 0.2
    value_weight: Factor = 0.5
    max_gradient: Factor = 1.0
