"""What a recipe's `[settings]` may hold for `evaluator`. `docs/learners.md` explains each."""

from dataclasses import dataclass
from typing import Annotated

from ..settings import BatchSize, Factor, Jobs, Reuse, Share, Width, Within


@dataclass(frozen=True)
class EvaluatorSettings:
    # The network. Values are in hundredths of a man or a pawn.
    hidden: Width = 64
    scale: Annotated[float, Within(1, 10_000)] = 150.0

    # Self-play.
    jobs: Jobs = 4
    searches: Annotated[int, Within(1, 1_000_000)] = 2000
    nodes: Annotated[int, Within(1, 10**9)] = 500
    by_hand: Share = 0.05
    opening: Annotated[int, Within(0, 100)] = 8
    randomness: Share = 0.02
    slips: Share = 0.0
    patience: Annotated[int, Within(1, 1000)] = 40
    decisive: Annotated[int, Within(1, 30_000)] = 1000

    # Labels.
    stride: Annotated[int, Within(1, 100)] = 1
    trace: Share = 0.85
    engine: str = ""
    engine_depth: Annotated[int, Within(0, 99)] = 2

    # Fitting.
    replay: Annotated[int, Within(1000, 200_000_000)] = 2_000_000
    reuse: Reuse = 8.0
    batch: BatchSize = 1024
    learning_rate: Factor = 0.003
    weight_decay: Factor = 0.05
