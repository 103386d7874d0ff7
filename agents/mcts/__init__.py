"""Monte Carlo search for any game. What judges a leaf decides which kind of search it is."""

from ...models.catalogue import shipped_model
from ...models.file import read_model
from ...models.model import Model
from ...rules import CoffretError, Game
from ..base import Agent
from ..kind import Kind, count, one_of, seconds
from ..knowledge import knowledge_of
from ..policy import policy_of
from ..simple import Heuristic
from .networked import NetworkSearch
from .search import MAX_SIMS
from .tree import RolloutSearch
from .trials import TrialSearch


def _make(
    game: Game,
    sims: int | None = None,
    seconds: float | None = None,
    leaf: str | None = None,
    path: str | None = None,
) -> Agent:
    if leaf in (None, "network"):
        model = read_model(path, game) if path else shipped_model(game)
        if model and (search := _over_network(game, model, sims, seconds)):
            return search
        if path or leaf:
            raise CoffretError(
                f"{path!r} is an evaluator: play it with minimax:path="
                if path
                else f"no network for mcts ships for {game.spec}: give path=, or leaf=rollout"
            )
    elif path:
        raise CoffretError(f"path= names a network, which leaf={leaf} would not use")
    # Random play judges cards and tiles badly.
    if leaf == "heuristic" or (leaf is None and game.has_secrets and knowledge_of(game)):
        return TrialSearch(game, Heuristic(game), sims, seconds)
    return RolloutSearch(game, sims, seconds)


def _over_network(
    game: Game, model: Model, sims: int | None, seconds: float | None
) -> Agent | None:
    """None for a model that only `minimax` can use."""
    if model.actions and model.values and not (model.features or game.has_secrets):
        return NetworkSearch(game, model, sims, seconds)
    if model.actions or game.has_secrets:
        return TrialSearch(game, policy_of(game, model), sims, seconds)
    if model.features and not model.features.startswith("afterstate"):
        return None
    from ..lookahead import TurnSearch

    return TurnSearch(game, model, sims, seconds)


_SETTINGS = {
    "sims": count("sims", MAX_SIMS),
    "seconds": seconds,
    "leaf": one_of("leaf", "network", "heuristic", "rollout"),
    "path": str,
}
KINDS = {"mcts": Kind(_make, _SETTINGS)}
