"""The learning rates that Schedules.java must go through."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.optim import Adam, lr_scheduler

from common import write

STEPS = 12

type Maker = Callable[[Adam], list[lr_scheduler.LRScheduler]]

SCHEDULES: dict[str, Maker] = {
    "exponential": lambda o: [lr_scheduler.ExponentialLR(o, 0.9)],
    "multi_step": lambda o: [lr_scheduler.MultiStepLR(o, [2, 5, 5], 0.5)],
    "constant": lambda o: [lr_scheduler.ConstantLR(o)],
    "linear": lambda o: [lr_scheduler.LinearLR(o)],
    "linear_to_zero": lambda o: [lr_scheduler.LinearLR(o, 1.0, 0.0, 8)],
    "polynomial": lambda o: [lr_scheduler.PolynomialLR(o, 8, 2.0)],
    "cosine": lambda o: [lr_scheduler.CosineAnnealingLR(o, 10)],
    "cosine_again": lambda o: [lr_scheduler.CosineAnnealingLR(o, 3, 5.0)],
    "restarts": lambda o: [lr_scheduler.CosineAnnealingWarmRestarts(o, 4)],
    "longer_restarts": lambda o: [lr_scheduler.CosineAnnealingWarmRestarts(o, 2, 2, 5.0)],
    "lambda": lambda o: [lr_scheduler.LambdaLR(o, lambda epoch: 1 / (2 + epoch))],
    "multiplicative": lambda o: [lr_scheduler.MultiplicativeLR(o, lambda epoch: 1 - epoch / 50)],
    "one_cycle": lambda o: [lr_scheduler.OneCycleLR(o, 200.0, STEPS)],
    "chained": lambda o: [lr_scheduler.LinearLR(o), lr_scheduler.ExponentialLR(o, 0.9)],
    "sequential": lambda o: [
        lr_scheduler.SequentialLR(
            o, [lr_scheduler.LinearLR(o, 0.1, 1.0, 3), lr_scheduler.CosineAnnealingLR(o, 9)], [3]
        )
    ],
}


def trace(make: Maker) -> Tensor:
    """For each step: the rates of two groups, and the first one's momentum."""
    groups = [{"params": [torch.zeros(1)], "lr": rate} for rate in (100.0, 30.0)]
    optimiser = Adam(groups)
    schedules = make(optimiser)
    rows = []
    for _ in range(STEPS):
        first, second = optimiser.param_groups
        rows.append([first["lr"], second["lr"], first["betas"][0]])
        optimiser.step()
        for schedule in schedules:
            schedule.step()
    return torch.tensor(rows, dtype=torch.float64)


if __name__ == "__main__":
    write("schedules", {name: trace(make) for name, make in SCHEDULES.items()})
