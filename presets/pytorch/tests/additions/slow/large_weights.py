"""Writes the file that LargeWeights.java reads, and checks the one that it writes."""

import sys

import torch
from safetensors.torch import load_file, save_file

COUNT = 2**29 + 5
PIECE = 2**22


def write(file: str) -> None:
    tensors = {"large": torch.arange(COUNT), "small": torch.tensor([7, 8])}
    (torch.save if file.endswith(".pt") else save_file)(tensors, file)


def check(file: str) -> None:
    tensors = torch.load(file, mmap=True) if file.endswith(".pt") else load_file(file)
    large = tensors["large"]
    is_right = len(large) == COUNT and all(
        piece.equal(torch.arange(len(piece)) + i * PIECE + 1)
        for i, piece in enumerate(large.split(PIECE))
    )
    print("in Python, each is one more:", is_right, tensors["small"].tolist())
    print("aligned", large.data_ptr() % (64 if file.endswith(".pt") else 8) == 0)


if __name__ == "__main__":
    {"write": write, "check": check}[sys.argv[1]](sys.argv[2])
