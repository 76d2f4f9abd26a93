"""What OptimiserTrials.java must compute."""

from collections.abc import Callable

import torch.nn.functional as F
from torch import Tensor, optim

from common import wave

STEPS = 3


def descend(make: Callable[[list[Tensor]], optim.Optimizer]) -> Tensor:
    weights = wave(1, 4).requires_grad_()
    optimiser = make([weights])

    def closure() -> float:
        optimiser.zero_grad()
        loss = F.mse_loss(wave(2, 3, 4) @ weights, wave(3, 3))
        loss.backward()
        return loss.item()

    for _ in range(STEPS):
        optimiser.step(closure)
    return weights


def results() -> dict[str, Tensor]:
    return {
        "SGD": descend(lambda p: optim.SGD(p, 0.1, momentum=0.9)),
        "Adagrad": descend(lambda p: optim.Adagrad(p, 0.1, lr_decay=0.2)),
        "Adam": descend(lambda p: optim.Adam(p, 0.1, amsgrad=True)),
        "AdamW": descend(lambda p: optim.AdamW(p, 0.1, weight_decay=0.3)),
        "RMSprop": descend(lambda p: optim.RMSprop(p, 0.01, centered=True)),
        "LBFGS": descend(lambda p: optim.LBFGS(p, 0.1, max_iter=2)),
    }
