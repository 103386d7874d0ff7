import torch
from torch import nn

from coffret.train.soap import Soap


def error_after(make_optimiser, steps=300):
    """On inputs that nearly always move together, one of which is never on."""
    generator = torch.Generator().manual_seed(0)
    inputs = (
        torch.randn(256, 1, generator=generator) + torch.rand(256, 20, generator=generator) / 10
    )
    inputs[:, 0] = 0
    targets = inputs @ torch.randn(20, 3, generator=generator) + 1
    layer = nn.Linear(20, 3)
    nn.utils.vector_to_parameters(torch.zeros(63), layer.parameters())
    optimiser = make_optimiser(layer.parameters(), weight_decay=0.0)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = 0.05 * (1 - step / steps)
        optimiser.zero_grad()
        (error := nn.functional.mse_loss(layer(inputs), targets)).backward()
        optimiser.step()
    return error.item()


def test_it_fits_correlated_inputs_far_better_than_adam():
    assert error_after(Soap) < error_after(torch.optim.AdamW) / 100
