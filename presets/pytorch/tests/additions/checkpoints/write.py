"""Writes the files here that Checkpoints.java and ResumingFromPython.java read.

They are committed, so that those tests need no Python. To write them again, run this in the
environment of environments/pytorch-python.yml. It does not write NestedCheckpoint.pt, or the two
files named released, which are from Weights.save of an earlier Sunda.
"""

import argparse
import collections
import copy
import os
from collections.abc import Callable
from pathlib import Path

import numpy
import torch
from huggingface_hub import save_torch_state_dict
from safetensors.torch import save_file
from torch import Tensor, nn, optim

OPTIMISERS: dict[str, Callable[[nn.Sequential], optim.Optimizer]] = {
    "SGD": lambda net: optim.SGD(net.parameters(), 0.1, momentum=0.9, dampening=0.2),
    "SGD with Nesterov": lambda net: optim.SGD(
        net.parameters(), 0.1, momentum=0.8, nesterov=True, weight_decay=0.01
    ),
    "Adam": lambda net: optim.Adam(net.parameters(), 0.05, (0.8, 0.9), 1e-3, weight_decay=0.1),
    "Adam with AMSGrad": lambda net: optim.Adam(
        net.parameters(), torch.tensor(0.05), (0.5, 0.1), amsgrad=True
    ),
    "AdamW in two groups": lambda net: optim.AdamW(
        [
            {"params": net[0].parameters(), "lr": numpy.float64(0.02), "weight_decay": 0.5},
            {"params": net[2].parameters()},
        ],
        0.05,
        (0.7, 0.95),
    ),
    "RMSprop": lambda net: optim.RMSprop(net.parameters(), 0.01, 0.9, momentum=0.5, centered=True),
    "Adagrad": lambda net: optim.Adagrad(net.parameters(), 0.1, lr_decay=0.1, weight_decay=0.01),
}


def network() -> nn.Sequential:
    return nn.Sequential(nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 2))


def train(net: nn.Module, optimiser: optim.Optimizer, x: Tensor, y: Tensor) -> None:
    for _ in range(4):
        optimiser.zero_grad()
        nn.functional.mse_loss(net(x), y).backward()
        optimiser.step()


def resuming() -> None:
    x, y, runs = torch.randn(5, 3), torch.randn(5, 2), {}
    for name, make in OPTIMISERS.items():
        net = network()
        # Most optimisers have no state for this one.
        net[0].bias.requires_grad_(False)
        optimiser = make(net)
        train(net, optimiser, x, y)
        runs[name] = copy.deepcopy({"model": net.state_dict(), "optimizer": optimiser.state_dict()})
        train(net, optimiser, x, y)
        runs[name]["later"] = net.state_dict()
    maximising = optim.SGD(network().parameters(), maximize=True).state_dict()
    torch.save({"x": x, "y": y, "runs": runs, "maximising": maximising}, "resuming.pt")


def values() -> None:
    parameter, tensor = nn.Parameter(torch.tensor([1.0, 2.0])), torch.tensor([3.0])
    parameter.is_shared_out, tensor.note = True, {"other": torch.ones(1)}
    arguments = argparse.Namespace(rate=0.5, name="run")
    arguments.itself = arguments
    grid = torch.arange(6.0).reshape(2, 3)
    tree = {
        "plain": [None, True, -7, 2**40, 2**70, 0.25, "香料", (1, (2,)), {3}, torch.Size([4, 5])],
        "bytes": b"\x00\xff",
        "keys": {None: 0, 1.5: 1, (1, "a"): 2},
        "dicts": [collections.Counter([30, 30]), collections.defaultdict(list, a=[1])],
        "numpy": [numpy.float64(0.5), numpy.float32(1.5), numpy.int64(-3), numpy.bool_(True)],
        "objects": [arguments, torch.float16, torch.device("cpu")],
        "attributes": {"parameter": parameter, "tensor": tensor, "buffer": nn.Buffer(grid[0] + 9)},
        "layers": [{"w": grid}, ({"w": grid.t()},)],
    }
    torch.save(tree, "values.pt")
    torch.save(tree, "values-protocol5.pt", pickle_protocol=5)
    whole = {"teacher": nn.Linear(1, 1), "student": {"weight": torch.tensor([[4.0]])}}
    torch.save(whole, "pickled-module.pt")


def types() -> None:
    names = "float8_e4m3fn float8_e5m2 float8_e8m0fnu float8_e4m3fnuz float8_e5m2fnuz complex32"
    numbers = torch.tensor([[0.5, 2.0], [4.0, 1.0]])
    tensors = {name: numbers.to(getattr(torch, name)) for name in names.split()}
    packed = torch.tensor([[1, 2, 3], [4, 5, 6]], dtype=torch.uint8)
    tensors["float4"] = packed.view(torch.float4_e2m1fn_x2)
    torch.save(tensors, "types.pt")
    save_file({name: tensors[name] for name in ("float4", "float8_e8m0fnu")}, "types.safetensors")


def shards() -> None:
    state = network().state_dict()
    torch.save(state, "unsharded.pt")
    for is_safe in True, False:
        save_torch_state_dict(state, ".", max_shard_size=64, safe_serialization=is_safe)


if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    for write in resuming, values, types, shards:
        torch.manual_seed(1)
        write()
