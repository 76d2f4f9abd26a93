"""Compiles a small classifier into the .pt2 file that RunExported.java runs."""

import sys

import torch
from torch import nn

FEATURES = 10


def export(path: str) -> nn.Module:
    torch.manual_seed(1)
    model = nn.Sequential(nn.Linear(FEATURES, 16), nn.GELU(), nn.Linear(16, 3), nn.Softmax(1))
    batch = torch.export.Dim("batch", min=1, max=1024)
    example = (torch.randn(8, FEATURES),)
    program = torch.export.export(model.eval(), example, dynamic_shapes=({0: batch},))
    torch._inductor.aoti_compile_and_package(program, package_path=path)
    return model


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: export_model.py MODEL.pt2")
    export(sys.argv[1])
