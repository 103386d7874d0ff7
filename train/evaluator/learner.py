"""A round: fit the network to the latest positions, while its last version plays new games."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
import torch
from numpy.typing import NDArray

from ...agents.search.alphabeta.nnue import require_evaluator
from ...agents.search.alphabeta.searcher import Searcher, features_of
from ...models.model import Kind, Model
from ...rules import CoffretError
from ..folder import POSITIONS
from ..learner import Context, Learner, State, starting_model
from .network import TorchNetwork
from .positions import Job, engine_scorer, make_rows
from .replay import MirroredReplay
from .settings import EvaluatorSettings

EVALUATION_NODES = 2000
LAST_RATE = 0.01  # as a share of the first
MAX_CHECKED = 16_384  # new positions, for the loss


class EvaluatorLearner(Learner):
    Settings = EvaluatorSettings
    settings: EvaluatorSettings
    former_settings = {"sidelines": 0, "start": ""}
    files = (POSITIONS,)

    def __init__(self, context: Context, settings: EvaluatorSettings) -> None:
        super().__init__(context, settings)
        game = context.game
        features = features_of(game)
        if settings.engine:
            engine_scorer(game, settings)  # so that a mistake is told now
        elif settings.sidelines:
            raise CoffretError("only an engine can label sidelines: give --set engine=PATH")
        self._start = start = starting_model(game, settings.start, Kind.NNUE, "evaluator")
        hidden = max(settings.hidden, start.sizes[1] if start else 0)
        self._net = TorchNetwork(features, hidden, settings.scale)
        if start:
            require_evaluator(start, features)
            self._net.take_over(start)
        self._net.to(context.device)
        self._optimiser = torch.optim.AdamW(
            self._net.parameters(),
            weight_decay=settings.weight_decay,
            fused=context.device.startswith(("cpu", "cuda")),
        )
        self._replay = MirroredReplay(
            context.folder / POSITIONS, settings.replay, features.max_active, context.device
        )
        self._draws = 0  # of seeds
        self._fresh = 0  # positions that came with the last round
        Searcher(game, self.export())  # compiles and solves once, not in each thread

    def round(self, spent: float) -> Mapping[str, float]:
        if not len(self._replay):
            self._remember(self._play(spent))
        coming = self._play(spent)
        fitted = self._fit(spent)
        return {**self._remember(coming), "fitted_loss": float(fitted)}

    def _seeds(self, count: int) -> list[int]:
        self._draws += 1
        seeds: list[int] = (
            np.random.default_rng([self.context.seed, self._draws]).integers(1 << 62, size=count)
        ).tolist()
        return seeds

    def _play(self, spent: float) -> Iterator[tuple[NDArray[np.int16], int]]:
        settings = self.settings
        early = spent < settings.by_hand  # too few positions yet for the network to play well
        model = self._start if early and self._start else self.export()
        job = Job(self.context.game, settings, model, early and not self._start, seed=0)
        return self.context.map(
            make_rows, [job._replace(seed=s) for s in self._seeds(settings.jobs)]
        )

    def _remember(self, results: Iterator[tuple[NDArray[np.int16], int]]) -> dict[str, float]:
        """The loss is taken on positions never fitted, so that it shows overfitting."""
        parts, games = zip(*results, strict=True)
        rows = np.concatenate(parts)
        if not len(rows):
            raise CoffretError("a round gave no position to learn: raise --set searches=N")
        self._replay.add([rows])
        self._fresh = len(rows)
        self.steps, self.games = self.steps + len(rows), self.games + sum(games)
        with torch.no_grad():
            checked = torch.from_numpy(rows[:: math.ceil(len(rows) / MAX_CHECKED)].copy())
            loss = self._net.loss(checked.to(self.context.device))
        return {"loss": float(loss), "positions_a_game": len(rows) / sum(games)}

    def _fit(self, spent: float) -> torch.Tensor:
        """Later rounds fit for longer, since the replay then holds more."""
        settings, device = self.settings, self.context.device
        for group in self._optimiser.param_groups:
            group["lr"] = settings.learning_rate * max(1 - spent, LAST_RATE)
        generator = torch.Generator(device).manual_seed(self._seeds(1)[0])
        batches = math.ceil(self._fresh * settings.reuse * (0.4 + 1.2 * spent) / settings.batch)
        total = torch.zeros((), device=device)
        for _ in range(batches):
            loss = self._net.loss(self._replay.draw(settings.batch, generator))
            self._optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            self._optimiser.step()
            self._net.clip_weights()
            total += loss.detach()
        return total.div_(batches)

    def export(self) -> Model:
        return self._net.model(self.context.game)

    def state(self) -> State:
        return {
            "net": self._net.state_dict(),
            "optimiser": self._optimiser.state_dict()["state"],
            "counts": (self._draws, self._fresh, self._replay.added),
            "replay": self._replay.state(),
        }

    def restore(self, state: State) -> None:
        self._net.load_state_dict(state["net"])
        self._optimiser.load_state_dict(
            self._optimiser.state_dict() | {"state": state["optimiser"]}
        )
        self._draws, self._fresh, added = state["counts"]
        self._replay.restore(added, state.get("replay"))

    def agent(self) -> str:
        return f"minimax:nodes={EVALUATION_NODES}"
