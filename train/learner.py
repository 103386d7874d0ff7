"""The contract between the run loop and a learner.

The loop owns the recipe, the budget, evaluation, logs and files. A learner only learns.
"""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar

from ..models.file import AnyModel, read_model
from ..models.model import Kind, Model
from ..rules import CoffretError, Game

ALGORITHMS = ("ppo", "td", "zero", "evaluator", "clone")  # packages here, each with a LEARNER

Job = TypeVar("Job")
Result = TypeVar("Result")
State = dict[str, Any]


class Mapper(Protocol):
    def __call__(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Results in the order of the jobs, from the run's threads or from its cluster.

        The function is a module's own, and jobs and results can be pickled. Each job carries its
        seed, so that a result does not depend on where it was made.
        """


@dataclass(frozen=True)
class Context:
    game: Game
    seed: int = 0
    device: str = "cpu"  # torch's name for it, known to work
    threads: int = 1  # torch is already set to as many
    map: Mapper = map  # type: ignore[assignment]
    folder: Path = Path()  # the run's, for data too large to checkpoint
    on_cluster: bool = False  # whether `map` sends its jobs to other machines


class Learner(ABC):
    """Made anew at each start of a run; `restore` follows if there is a checkpoint."""

    Settings: ClassVar[type[Any]]
    """A frozen dataclass, filled from the recipe's `[settings]`. Every field has a default, and is
    a bool, int, float or str, or a `tuple[..., ...]` of one of those. `docs/learners.md`
    explains each, and a test holds it to their defaults and ranges."""

    former_settings: ClassVar[Mapping[str, object]] = {}
    """For each setting added since the first release, the value that does what was done before it.
    A checkpoint that lacks the setting resumes with that. A changed default needs no entry, since
    a checkpoint holds the values that it was made with."""

    threads: ClassVar[int] = 1
    """The cores that it takes by default, where the machine has as many."""

    files: ClassVar[tuple[str, ...]] = ()
    """The names of those that it writes in the run's folder."""

    steps = 0
    """Decisions or positions learnt from: what `--steps` counts. The loop saves and restores it."""
    games = 0
    """Games played. Likewise."""

    @staticmethod
    def defaults(game: Game, given: Set[str]) -> Mapping[str, object]:
        """Those that replace the defaults of `Settings` at this game. `given` are the keys set."""
        return {}

    def __init__(self, context: Context, settings: Any) -> None:
        """Raise `CoffretError` if the game or the settings do not suit."""
        self.context, self.settings = context, settings

    @abstractmethod
    def round(self, spent: float) -> Mapping[str, float]:
        """Learn for a few seconds at most, and return figures for the log.

        `spent` is the share of the budget that is used up: schedules follow it. A figure that is
        not finite stops the run as diverged.
        """

    @abstractmethod
    def export(self) -> AnyModel:
        """The model as it stands, sharing no memory with the learner."""

    @abstractmethod
    def state(self) -> State:
        """All that later rounds depend on, so that a resumed run equals an unbroken one.

        Dicts, lists and tuples, nested freely, of NumPy arrays, torch tensors and JSON's scalars:
        a `state_dict()` or a generator's `bit_generator.state` fits as it is.
        """

    @abstractmethod
    def restore(self, state: State) -> None:
        """Take back what `state` gave. Tensors arrive on the CPU."""

    def agent(self) -> str:
        """The spec that plays the model, but for its `path=`: `minimax:nodes=1000`, say."""
        return "policy"

    def evaluated_agent(self) -> str:
        """The spec that the run evaluates it with, where `agent` would take too long."""
        return self.agent()

    def close(self) -> None:  # noqa: B027 - most learners hold nothing
        """Release whatever is held, such as outside engines."""


def learner_named(algorithm: str) -> type[Learner]:
    found: type[Learner] = importlib.import_module(f".{algorithm}", __package__).LEARNER
    return found


def starting_model(game: Game, path: str, kind: Kind, algo: str) -> Model | None:
    """The model that a `start` setting names, if it names one."""
    if not path:
        return None
    model = read_model(path, game)
    if not isinstance(model, Model) or model.kind is not kind:
        raise CoffretError(f"cannot start from {path!r}: it was not trained with --algo {algo}")
    return model
