"""`coffret train`."""

import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ..rules import CoffretError, load
from ..rules.core.errors import unknown
from .common import GameArgument, JsonFlag, Seed, print_json

ALGORITHMS = ("ppo",)
DEFAULT_MINUTES = 3.0


def train(
    game: GameArgument,
    algo: Annotated[str, typer.Option(help="The learner: ppo.")] = "ppo",
    minutes: Annotated[
        float | None, typer.Option(help="Stop after this long; 3 unless --steps is given.")
    ] = None,
    steps: Annotated[
        int | None, typer.Option(help="Stop after this many decisions; a seed reproduces the run.")
    ] = None,
    seed: Seed = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The run's folder; runs/GAME by default.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a model already in the folder.")
    ] = False,
    threads: Annotated[int, typer.Option(min=1, max=64, metavar="N", help="Torch's threads.")] = 1,
    as_json: JsonFlag = False,
) -> None:
    """Train a policy by self-play, and leave DIR/model.safetensors. Ctrl-C keeps the model."""
    from .. import train as training

    if algo.casefold() not in ALGORITHMS:
        raise CoffretError(unknown("algorithm", algo, ALGORITHMS))
    budget = training.Budget(
        DEFAULT_MINUTES if minutes is None and steps is None else minutes, steps
    )
    chosen = load(game)
    folder = out or Path("runs", chosen.name.rpartition(":")[2])
    report = training.train(chosen, folder, budget, seed=seed, threads=threads, overwrite=overwrite)

    model = str(report.model)
    if as_json:
        print_json(
            {"game": chosen.spec, "algo": "ppo", "seed": seed, **asdict(report), "model": model}
        )
    else:
        agent = f'policy:path="{model}"' if "," in model else f"policy:path={model}"
        rivals = ["random"] * (chosen.players - 1)
        print(
            f"{'Interrupted after' if report.interrupted else 'Trained on'} {report.steps:,} "
            f"decisions and {report.games:,} games in {report.seconds:.0f} s. Saved {model}\n"
            f"Try it: {shlex.join(['coffret', 'match', chosen.spec, agent, *rivals])}"
        )
    if report.interrupted:
        raise typer.Exit(130)
