"""Plays a trained network in compiled code, without torch."""

import math
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ..models.catalogue import shipped_model
from ..models.file import BuiltInModel, read_any
from ..models.forward import forward_batch
from ..models.model import Custom, Kind, Model
from ..models.predictor import CompiledPredictor, Predictor, predict
from ..rules import CoffretError, Game, View
from ..rules.core.error_messages import quoted
from ..rules.core.machine import invoke
from ..rules.core.messages import Translator
from ..rules.core.random import Rng
from ..rules.core.records import MAX_MOVES, Common, Moves
from ..rules.core.vtable import GameVTable, write_observation
from ..rules.interface import known_state, record_of, vtable_of
from ..rules.jit import Array, Record, address, at, entry_of, f64, i64, kernel
from .base import Agent, BuiltIn, ranked_actions, require_movers_view
from .compiled import CompiledAgent, DecisionContext
from .logits import at_temperature, best_legal, gumbel_noise
from .settings import Noise, NonEmpty, require_known, settings_of
from .shortlist import Shortlist, bring_forward, row_size, shortlist_for, write_shortlist
from .torch_network import with_arguments
from .torch_policy import TorchPolicy

_ = Translator(__file__)


class Workspace(Record):
    game: i64  # an address, as are the next two
    predictor: i64
    inputs: i64
    noise: f64
    shortlist: Shortlist  # zeroed for a network that reads the observation
    only_output: Moves  # of a shortlist's network
    logits: Annotated[Array[f64], MAX_MOVES]


@kernel
def _write_logits(w: Workspace, known: int, moves: Moves) -> None:
    """A logit for each of the moves, which a shortlist makes fewer."""
    predictor = at(Predictor, w.predictor)
    if not w.shortlist.describe:
        write_observation(at(GameVTable, w.game), known, at(Common, known).mover, w.inputs)
        predict(predictor, w.inputs, moves)
        for i in range(moves.count):
            w.logits[i] = predictor.prediction.logits[i]
        return
    write_shortlist(w.shortlist, known, moves, w.inputs)
    for i in range(moves.count):
        bring_forward(w.shortlist, w.inputs, i)
        predict(predictor, w.inputs, w.only_output)
        w.logits[i] = predictor.prediction.logits[0]


@kernel
def choose_by_policy(w: Workspace, context: DecisionContext) -> int:
    moves = context.moves
    _write_logits(w, address(context), moves)
    best, most = 0, -math.inf
    for i in range(moves.count):
        logit = w.logits[i]
        if w.noise:
            logit += w.noise * gumbel_noise(at(Rng, context.rng))
        if logit > most:
            best, most = i, logit
    return moves.items[best]


class CompiledPolicy(BuiltIn):
    """Draws an action at the temperature `noise`: at 0 it plays the likeliest, and at 1 it follows
    the probabilities that `analyse` gives.
    """

    def __init__(
        self, game: Game, model: BuiltInModel, noise: float, shortlist: Shortlist | None = None
    ) -> None:
        super().__init__(game)
        self._model, self._network = model, CompiledPredictor(model, game)
        size = row_size(shortlist) if shortlist else game.observation_shape[0]
        self._inputs = np.zeros(size, np.float32)
        self._workspace: Any = Workspace(
            game=address(vtable_of(game)),
            predictor=address(self._network.predictor),
            inputs=self._inputs.ctypes.data,
            noise=noise,
            shortlist=shortlist or Shortlist(),
            only_output=Moves(count=1),
        )
        self._write_logits = entry_of(_write_logits)
        self.compiled = CompiledAgent(
            choose=entry_of(choose_by_policy), workspace=address(self._workspace)
        )

    def probabilities(self, view: View) -> dict[int, float]:
        """How often `choose` plays each action."""
        require_movers_view(view, self.game)
        with self._busy:
            return self._policy(view, self._workspace.noise)

    def _rank(self, view: View, rng: np.random.Generator) -> list[tuple[int, float]]:
        policy = self._policy(view, 1.0)
        return ranked_actions(list(policy), list(policy.values()), rng)

    def _policy(self, view: View, noise: float) -> dict[int, float]:
        actions = view.legal_actions()
        moves: Any = Moves(count=len(actions), items=tuple(actions))
        invoke(
            self._write_logits,
            address(self._workspace),
            address(record_of(known_state(view))),
            address(moves),
        )
        policy = at_temperature(np.array(self._workspace.logits[: moves.count]), noise)
        rated = dict(zip(moves.items[: moves.count], policy, strict=True))
        return dict.fromkeys(actions, 0.0) | rated


class ShortlistPolicy(CompiledPolicy):
    """It needs more than an observation, so it has no `choose_batch`."""

    def __init__(self, game: Game, model: Model, noise: float) -> None:
        if (fitted := shortlist_for(game, model)) is None:
            raise CoffretError(
                _("it does not fit {game}'s shortlist; train it again", game=game.name)
            )
        shortlist, model = fitted
        super().__init__(game, model, noise, shortlist)


class ObservationPolicy(CompiledPolicy):
    def choose_batch(
        self, observations: NDArray[np.float32], masks: NDArray[Any], rng: np.random.Generator
    ) -> NDArray[np.int64]:
        logits = self._batch_logits(np.asarray(observations, np.float32), masks)
        if self._workspace.noise:
            logits = logits + rng.gumbel(0, self._workspace.noise, logits.shape)
        return best_legal(logits, masks)

    def _batch_logits(
        self, observations: NDArray[np.float32], masks: NDArray[Any]
    ) -> NDArray[np.floating[Any]]:
        if isinstance(self._model, Model):
            return forward_batch(self._model, observations)[:, : self._model.actions]
        with self._busy:
            return self._network.legal_logits(observations, masks)


def policy_of(game: Game, model: BuiltInModel, noise: float | None = None) -> BuiltIn:
    """Whichever agent plays this kind of model."""
    noise = float(model.mixed) if noise is None else noise
    if not isinstance(model, Model) or model.kind in (Kind.POLICY, Kind.POLICY_VALUE):
        return ObservationPolicy(game, model, noise)
    match model.kind:
        case Kind.SHORTLIST:
            return ShortlistPolicy(game, model, noise)
        case Kind.AFTERSTATE:
            from .search.expectimax.greedy import GreedyPolicy

            return GreedyPolicy(game, model, noise)
        case Kind.NNUE:
            raise CoffretError(_("it is an evaluator; play it with minimax"))
    if model.features:
        raise CoffretError(
            _("its features, {name}, are unknown; upgrade Coffret", name=quoted(model.features))
        )
    raise CoffretError(_("it gives no logits; train a policy with coffret train"))


@contextmanager
def naming_model(game: Game, path: str | None) -> Iterator[None]:
    """Say which model a refusal is about."""
    try:
        yield
    except CoffretError as error:
        if path:
            said = _("cannot use the model {path}: {cause}", path=repr(path), cause=error)
        else:
            said = _(
                "cannot use the model shipped for {game}: {cause}", game=game.name, cause=error
            )
        raise CoffretError(said) from None


def make_policy(
    game: Game,
    path: NonEmpty | None = None,
    net: NonEmpty | None = None,
    noise: Noise | None = None,
    **arguments: str,
) -> Agent:
    if net:
        return TorchPolicy(game, path, with_arguments(net, arguments), noise)
    require_known("policy", arguments, list(settings_of(make_policy)))
    model = read_any(path, game) if path else shipped_model(game)
    if isinstance(model, Custom):
        return TorchPolicy(game, path, "", noise)
    if model is None:
        raise CoffretError(
            _(
                "no model ships for {game}: run coffret train {quoted_game} --out DIR, "
                "then use policy:path=DIR/model.safetensors",
                game=game.spec,
                quoted_game=shlex.quote(game.spec),
            )
        )
    with naming_model(game, path):
        return policy_of(game, model, noise)
