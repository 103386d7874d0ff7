"""Labelled positions: how they are made, packed and kept.

Each is a row of int16: both sides' features, then the bucket, prior, trust and target.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from ...agents.alphabeta.searcher import encoding_of
from ...models.model import Model
from ...rules import CoffretError, Game
from . import selfplay, teacher
from .settings import EvaluatorSettings

DETAILS = 4
CERTAIN = 32_767  # a target of 1
PIECE = 1 << 20  # rows read at once


class Job(NamedTuple):
    game: Game
    settings: EvaluatorSettings
    model: Model
    by_hand: bool
    seed: int


def make_rows(job: Job) -> tuple[NDArray[np.int16], int]:
    """Also the number of games that they came from."""
    decisions, states, games = selfplay.play(*job)
    targets, settings = decisions["target"], job.settings
    if settings.engine and len(states):
        scores = teacher.scores(settings.engine, settings.engine_depth, states)
        targets = np.tanh(scores / settings.scale)
    decisions, targets = decisions[known := ~np.isnan(targets)], targets[known]
    sides = decisions["features"].reshape(-1, 2, selfplay.MOST_FEATURES)
    most = encoding_of(job.game).most
    details = [decisions[name] for name in ("bucket", "prior", "trust")]
    columns = [sides[:, 0, :most], sides[:, 1, :most], *details, (CERTAIN * targets).round()]
    return np.column_stack(columns).astype(np.int16), games


class Replay:
    """The latest rows, in a ring on the device. They are too many to checkpoint, so a file
    mirrors the ring."""

    def __init__(self, path: Path, size: int, most: int, device: str) -> None:
        self._path, self.added = path, 0
        try:
            self._rows = torch.empty((size, 2 * most + DETAILS), dtype=torch.int16, device=device)
        except RuntimeError:
            raise CoffretError(f"{size:,} positions do not fit: lower --set replay=N") from None

    def __len__(self) -> int:
        return min(self.added, len(self._rows))

    def add(self, rows: NDArray[np.int16]) -> None:
        try:
            with self._path.open("r+b" if self.added else "wb") as file:
                while len(rows):
                    place = self.added % len(self._rows)
                    part, rows = np.split(rows, [len(self._rows) - place])
                    file.seek(place * part[0].nbytes)
                    file.write(part.tobytes())
                    self._rows[place : place + len(part)] = torch.from_numpy(part)
                    self.added += len(part)
        except OSError as error:
            raise CoffretError(
                f"cannot write {str(self._path)!r}: {error.strerror}; make room, then resume"
            ) from None

    def draw(self, count: int, generator: torch.Generator) -> torch.Tensor:
        picks = torch.randint(len(self), (count,), generator=generator, device=self._rows.device)
        return self._rows[picks]

    def reload(self, added: int) -> None:
        """Without its whole file, the replay starts empty."""
        self.added, width = added, self._rows.shape[1]
        if not self._path.is_file() or self._path.stat().st_size < 2 * width * len(self):
            self.added = 0
        for first in range(0, len(self), PIECE):
            count = min(PIECE, len(self) - first)
            part = np.fromfile(self._path, np.int16, count * width, offset=2 * first * width)
            self._rows[first : first + count] = torch.from_numpy(part.reshape(count, width))
