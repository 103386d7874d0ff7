"""What a recipe's `[settings]` may hold for `evaluator`. `docs/learners.md` explains each."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ..settings import BatchSize, Factor, Jobs, Reuse, Share, Width


@dataclass(frozen=True)
class EvaluatorSettings:
    # The network. Values are in hundredths of a man or a pawn.
    hidden: Width = 64
    scale: Annotated[float, Meta(ge=1, le=10_000)] = 150.0
    start: str = ""

    # Self-play.
    jobs: Jobs = 4
    searches: Annotated[int, Meta(ge=1, le=1_000_000)] = 2000
    nodes: Annotated[int, Meta(ge=1, le=10**9)] = 500
    by_hand: Share = 0.05
    opening: Annotated[int, Meta(ge=0, le=100)] = 8
    randomness: Share = 0.02
    slips: Share = 0.0
    patience: Annotated[int, Meta(ge=1, le=1000)] = 40
    decisive: Annotated[int, Meta(ge=1, le=30_000)] = 1000

    # Labels.
    stride: Annotated[int, Meta(ge=1, le=100)] = 1
    trace: Share = 0.85
    engine: str = ""
    engine_depth: Annotated[int, Meta(ge=0, le=99)] = 2
    sidelines: Annotated[int, Meta(ge=0, le=20)] = 0

    # Fitting.
    replay: Annotated[int, Meta(ge=1000, le=200_000_000)] = 2_000_000
    reuse: Reuse = 8.0
    batch: BatchSize = 1024
    learning_rate: Factor = 0.003
    weight_decay: Factor = 0.05
