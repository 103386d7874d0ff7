"""Playing chess: an amateur's habits, and what the search needs."""

from ....agents.kit import EngineScorer, GameAI, MinimaxHooks, Pruning
from . import oversights, tactics
from .evaluation import evaluate
from .features import FEATURES, correction_keys
from .heuristic import rate

PRUNING = Pruning(
    lmr_percent=115,
    reverse_futility_margin=65,
    futility_margin=45,
    singular_margin=1,
    razor_margin=90,
    double_extension_margin=12,
    negative_extensions=1,
    deeper_margin=36,
    hindsight_margin=45,
    wide=1,
)
MINIMAX = MinimaxHooks(
    evaluate,
    capture_score=tactics.capture_score,
    tactical_state=tactics.tactical_state,
    captures=tactics.captures,
    see_ge=tactics.see_ge,
    gives_check=tactics.gives_check,
    null_move=tactics.null_move,
    piece_to=tactics.piece_to,
    key_after=tactics.key_after,
    correction_keys=correction_keys,
    pruning=PRUNING,
    features=FEATURES,
    obscurity=oversights.obscurity,
    is_won=oversights.is_won,
)


def _engine_scorer(program: str, depth: int) -> EngineScorer:
    from .engine_scores import scorer  # only training needs it

    return scorer(program, depth)


AI = GameAI(rate, MINIMAX, engine_scorer=_engine_scorer)
