"""What a recipe's `[settings]` may hold for `td`. `docs/learners.md` explains each."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from ..settings import BatchSize, Factor, Jobs, Share, Width


@dataclass(frozen=True)
class TdSettings:
    # The network.
    hidden: tuple[Width, ...] = (128, 32)
    plain: bool = False
    start: str = ""

    # Self-play.
    jobs: Jobs = 4
    positions: Annotated[int, Meta(ge=1, le=200_000)] = 400
    explore: Share = 0.1
    noise: Factor = 0.3
    trace: Share = 0.8

    # Fitting.
    replay: Annotated[int, Meta(ge=1, le=10_000_000)] = 200_000
    recent: Share = 0.15
    updates: Annotated[int, Meta(ge=1, le=2000)] = 40
    batch: BatchSize = 256
    optimiser: Literal["adam", "soap"] = "adam"
    learning_rate: Factor = 0.002
    weight_decay: Factor = 0.01
