"""A recipe's `[settings]`. Values are in hundredths of a man or a pawn."""

from dataclasses import dataclass

from ...models.model import MAX_WIDTH
from ..learner import setting


@dataclass(frozen=True)
class Settings:
    hidden: int = setting(64, least=1, most=MAX_WIDTH)
    """Units for each side."""
    scale: float = setting(150.0, least=1, most=10_000)
    """A value v predicts a return of tanh(v / scale)."""

    # Self-play.
    jobs: int = setting(4, least=1, most=4096)
    """In each round."""
    searches: int = setting(2000, least=1, most=1_000_000)
    """In each job, which then finishes its game."""
    nodes: int = setting(500, least=1, most=10**9)
    """For each search."""
    by_hand: float = setting(0.05, least=0, most=1)
    """The share of the run in which the hand-written evaluation plays."""
    opening: int = setting(8, least=0, most=100)
    """Each game begins with from half to all of so many random actions."""
    randomness: float = setting(0.02, least=0, most=1)
    """The share of later actions that are random."""
    slips: float = setting(0.0, least=0, most=1)
    """A further share for a side that leads by half of `scale`, to keep games close."""
    patience: int = setting(40, least=1, most=1000)
    """Turns without progress that count as a draw."""
    decisive: int = setting(1000, least=1, most=30_000)
    """A lead that ends a game."""

    # Labels.
    stride: int = setting(1, least=1, most=100)
    """One calm position in so many is kept. Those that follow each other teach much the same."""
    foresight: float = setting(0.85, least=0, most=1)
    """The lambda of TD(lambda): 0 learns each search's value, 1 the game's result."""
    engine: str = ""
    """For chess, a UCI program whose scores are learnt instead."""
    engine_depth: int = setting(2, least=0, most=99)
    """With 0, Stockfish's `eval` is asked instead of a search."""

    # Fitting.
    memory: int = setting(2_000_000, least=1000, most=200_000_000)
    """The latest positions, from which batches are drawn."""
    batch: int = setting(1024, least=1, most=1 << 17)
    reuse: float = setting(8.0, least=0.01, most=1000)
    """Positions fitted for each one made, on average."""
    learning_rate: float = setting(0.003, least=0, most=10)
    weight_decay: float = setting(0.05, least=0, most=10)
