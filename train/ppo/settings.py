"""What a recipe's `[settings]` may hold for `ppo`."""

from dataclasses import dataclass

from ...models.model import MAX_WIDTH
from ..learner import setting


@dataclass(frozen=True)
class PPOSettings:
    # The network.
    hidden: tuple[int, ...] = setting((), 1, MAX_WIDTH)
    """Each layer's units: by default 256 and 128, or 64 and 32 with a shortlist."""
    net: str = ""
    """Your own module instead, as `MODULE:NAME` or `FILE.py:NAME`."""
    start: str = ""
    """A model, or a run's folder, whose policy to begin from. It settles the network's shape."""
    shortlist: bool = True
    """Rate described actions, in the games that have them, instead of reading the observation."""
    mixed: bool = False
    """Whether the finished model draws its actions, as bluffing needs, or plays its likeliest."""

    # The opponents. The games that these two shares leave are self-play.
    opponents: tuple[str, ...] = ()
    """The fixed agents; by default `heuristic`, or `random` where there is none."""
    fixed_share: float = setting(0.5, 0, 1)
    league_share: float = setting(0.125, 0, 1)
    league_size: int = setting(8, 1, 100)
    league_every: int = setting(20, 1)
    """Rounds between two versions joining the league."""

    # A round.
    games: int = setting(256, 1, 65_536)
    """Played side by side."""
    horizon: int = setting(32, 2, 4096)
    """Decisions in each of them."""
    epochs: int = setting(2, 1, 100)
    minibatches: int = setting(12, 1, 4096)

    # What is maximised.
    margin_weight: float = setting(1.0, 0, 1)
    """How much a wide win is worth above a narrow one."""
    discount: float = setting(0.97, 0, 1)
    """For each turn of the seat's own."""
    trace: float = setting(0.8, 0, 1)
    """GAE's lambda, for each decision."""
    entropy_bonus: float = setting(0.02, 0)
    final_entropy_bonus: float = setting(0.0, 0)

    # The steps.
    learning_rate: float = setting(2e-3, 0)
    """It falls to zero over the budget."""
    clip: float = setting(0.2, 0)
    value_weight: float = setting(0.5, 0)
    max_gradient: float = setting(1.0, 0)
