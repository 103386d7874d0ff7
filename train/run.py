"""A training run: its folder, its clock and its progress bar."""

import importlib.util
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from ..models import MODEL_FILE, write_model
from ..rules import CoffretError, Game
from .budget import Budget

SAVE_EVERY = 30  # seconds: all that a killed run loses
TICKS = 100_000
BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"


@dataclass(frozen=True)
class Report:
    model: Path
    steps: int  # decisions learnt from
    games: int
    seconds: float
    mean_score: float | None  # per seat, in the last games of self-play
    interrupted: bool


def train(
    game: Game,
    out: str | Path,
    budget: Budget,
    *,
    seed: int = 0,
    threads: int = 1,
    overwrite: bool = False,
    progress: bool = True,
) -> Report:
    """Learn a game by PPO, and leave `out/model.safetensors`. Ctrl-C stops early and keeps it."""
    if importlib.util.find_spec("torch") is None:
        raise CoffretError(
            "training needs torch, from the train extra: in the checkout, pip install -e '.[train]'"
        )
    path = _model_path(Path(out), overwrite)
    from .ppo import PPO, Settings

    with _torch_threads(threads):
        learner = PPO(game, seed, Settings())
        began = saved = time.monotonic()
        spent, interrupted = 0.0, False
        with _bar(game, progress) as bar:
            try:
                while spent < 1:
                    learner.round(spent)
                    now = time.monotonic()
                    spent = budget.spent(now - began, learner.steps)
                    if now - saved >= SAVE_EVERY:
                        write_model(learner.network.export(game), path)
                        saved = now
                    news = f"{learner.steps:,} steps, {learner.games:,} games"
                    if learner.mean_score is not None:
                        news += f", score {learner.mean_score:.1f}"
                    bar.set_postfix_str(news, refresh=False)
                    bar.update(int(spent * TICKS) - bar.n)
            except KeyboardInterrupt:
                if not learner.steps:  # nothing is worth keeping yet
                    raise
                interrupted = True
    write_model(learner.network.export(game), path)
    seconds = time.monotonic() - began
    return Report(path, learner.steps, learner.games, seconds, learner.mean_score, interrupted)


def _bar(game: Game, shown: bool) -> "tqdm[NoReturn]":
    pause = 0.2 if sys.stderr.isatty() else 10  # a log keeps every redrawing
    return tqdm(desc=game.spec, total=TICKS, bar_format=BAR, mininterval=pause, disable=not shown)


def _model_path(folder: Path, overwrite: bool) -> Path:
    """Find out now, not after the training, whether the model can be written."""
    path = folder / MODEL_FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise CoffretError(
            f"cannot write in {str(folder)!r}: {error.strerror}; choose another folder with --out"
        ) from None
    if path.is_dir():
        raise CoffretError(f"{str(path)!r} is a folder: choose another --out")
    if path.exists() and not overwrite:
        raise CoffretError(f"{str(path)!r} exists: choose another --out, or add --overwrite")
    return path


@contextmanager
def _torch_threads(count: int) -> Iterator[None]:
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
