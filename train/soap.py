"""SOAP (Vyas and others, 2024): AdamW, along the principal axes of each matrix's gradients.

A game's inputs come on and off together, so a few directions hold most of every gradient, and Adam
alone is slow to learn the rest.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

BETAS, EPSILON = (0.95, 0.99), 1e-10
COVARIANCE_RATE = 0.04
COVARIANCE_EVERY, AXES_EVERY = 4, 40  # steps
WARM_UP = 40  # steps, in which the axes settle and the rate rises


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[nn.Parameter], weight_decay: float) -> None:
        super().__init__(parameters, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for parameter in group["params"]:
                if parameter.grad is None:
                    continue
                state = self.state[parameter]
                direction = _direction(state, _as_matrix(parameter.grad))
                rate = group["lr"] * min(state["count"] / WARM_UP, 1)
                parameter.mul_(1 - rate * group["weight_decay"])
                parameter.sub_(direction.view_as(parameter), alpha=rate)


def _as_matrix(tensor: Tensor) -> Tensor:
    return tensor.flatten(1) if tensor.dim() > 1 else tensor.reshape(1, -1)


def _direction(state: dict[str, Any], gradient: Tensor) -> Tensor:
    if not state:
        state.update(count=0, mean=torch.zeros_like(gradient), square=torch.zeros_like(gradient))
        state.update(covariances=[gradient.new_zeros(size, size) for size in gradient.shape])
        state.update(axes=[torch.eye(size, device=gradient.device) for size in gradient.shape])
    state["count"] = count = state["count"] + 1
    if count < WARM_UP or count % COVARIANCE_EVERY == 0:
        for covariance, rows in zip(state["covariances"], (gradient, gradient.T), strict=True):
            covariance.addmm_(rows, rows.T, beta=1 - COVARIANCE_RATE, alpha=COVARIANCE_RATE)
    if count % AXES_EVERY == 0 or (count < WARM_UP and count & count - 1 == 0):
        _turn_axes(state)
    left, right = state["axes"]
    turned = left.T @ gradient @ right
    mean = state["mean"].lerp_(turned, 1 - BETAS[0]) / (1 - BETAS[0] ** count)
    square = state["square"].lerp_(turned * turned, 1 - BETAS[1]) / (1 - BETAS[1] ** count)
    direction: Tensor = left @ (mean / (square.sqrt() + EPSILON)) @ right.T
    return direction


def _turn_axes(state: dict[str, Any]) -> None:
    """One round of power iteration on each side. Adam's moments turn with the axes."""
    turns = []
    for side, covariance in enumerate(state["covariances"]):
        old = state["axes"][side]
        stretched = covariance @ old
        order = (old * stretched).sum(0).argsort(descending=True, stable=True)
        # Laid out as a checkpoint gives it back, or a resumed run would round differently.
        state["axes"][side] = new = torch.linalg.qr(stretched[:, order]).Q.contiguous()
        turns.append(old.T @ new)
    left, right = turns
    state["mean"] = left.T @ state["mean"] @ right
    state["square"] = left.T.square() @ state["square"] @ right.square()
