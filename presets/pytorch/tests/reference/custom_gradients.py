"""The gradients that JavaGradients.java must reach."""

import torch
from torch import Tensor, nn

from common import wave, with_known_weights, write


def gradient(tensor: Tensor) -> Tensor:
    assert tensor.grad is not None
    return tensor.grad


def penalty() -> dict[str, Tensor]:
    critic = with_known_weights(nn.Sequential(nn.Linear(3, 8), nn.Tanh(), nn.Linear(8, 1)))
    x = wave(1, 5, 3).requires_grad_()
    (slopes,) = torch.autograd.grad(critic(x).sum(), x, create_graph=True)
    loss = ((slopes.norm(dim=1) - 1) ** 2).mean()
    loss.backward()
    names = ["0.weight", "0.bias", "2.weight"]
    return {"penalty": loss} | {name: gradient(critic.get_parameter(name)) for name in names}


def straight_through() -> dict[str, Tensor]:
    x = (wave(2, 12) * 2).requires_grad_()
    clipped = x.clamp(-1, 1)
    signs = clipped + (x.sign() - clipped).detach()
    (signs * wave(3, 12)).sum().backward()
    return {"signs": signs, "passed": gradient(x)}


if __name__ == "__main__":
    write("custom_gradients", penalty() | straight_through())
