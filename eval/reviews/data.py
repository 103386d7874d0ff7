"""What a review says. It is plain data, which msgspec writes and reads back."""

from dataclasses import dataclass, field
from typing import Literal

VERSION = 4  # grows whenever verdicts change, so that a kept review is made again

Unit = Literal["chances", "equity", "points"]
"""Winning chances from 0 to 1; backgammon's equity for each unit of the cube; the game's points."""
Severity = Literal["inaccuracy", "mistake", "blunder"]


@dataclass(frozen=True)
class Evaluation:
    """A search's opinion of a position, for the first seat."""

    men: float
    """The lead, in pawns or men."""
    mate: int | None = None
    """The winner's moves to a forced end, negative if the first seat loses."""


@dataclass(frozen=True)
class Turn:
    """One way to play a position, as far as the next throw or draw, or another seat's turn."""

    actions: tuple[int, ...]
    text: str
    value: float
    """To the mover, by what it could know, in the review's unit."""
    line: tuple[int, ...] = ()
    """The actions that are expected after `actions`, where the judge foresees any."""
    evaluation: Evaluation | None = None


@dataclass(frozen=True)
class Mistake:
    index: int
    """Of the state in which the seat had the choice."""
    seat: int
    played: tuple[int, ...]
    better: tuple[int, ...]
    played_text: str
    better_text: str
    loss: float
    """By what the seat could know, in the review's unit."""
    severity: Severity = "mistake"
    line: tuple[int, ...] = ()
    """The actions that are expected after `better`."""
    kind: str = ""
    """Of decision, in a game that has several: "checker" or "cube" at backgammon."""


@dataclass(frozen=True)
class Rating:
    """How well one seat played, over all its decisions or those of one kind."""

    decisions: int = 0
    """Those that were judged. A forced move is none."""
    unjudged: int = 0
    accuracy: float | None = None
    """From 0 to 100. None if no decision was judged."""
    error_rate: float | None = None
    """The mean loss for each decision, in the review's unit."""
    kinds: "dict[str, Rating]" = field(default_factory=dict)


@dataclass(frozen=True)
class Review:
    chances: list[tuple[int, list[float]]]
    """The graph: a state's index and each seat's winning chances, or a lone seat's expected points.
    It is empty where no honest graph can be drawn."""
    mistakes: list[Mistake]
    """All of them, the worst first."""
    luck: list[float] | None = None
    """What each seat's own throws gave it or cost it, in the graph's unit; None without dice."""
    luck_margin: float = 0.0
    """Where chances are sampled, a cautious 95% margin for the luck."""
    unit: Unit = "chances"
    """Of losses and of turns' values."""
    graph_unit: Unit = "chances"
    ratings: list[Rating] = field(default_factory=list)
    """One for each seat."""
    evaluations: list[tuple[int, Evaluation]] = field(default_factory=list)
    """By a state's index, in games that are searched; a finished game's last state has none."""
    agent: str | None = None
    """The spec of the judge, unless it was Coffret's own."""
    version: int = VERSION
