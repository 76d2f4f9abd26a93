"""Writes the files that PythonWeights.java reads, and checks those that it writes."""

import sys

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

TYPES = """bool uint8 int8 int16 int32 int64 uint16 uint32 uint64 float8_e4m3fn float8_e5m2
float16 bfloat16 float32 float64 complex64 complex128""".split()


def types() -> dict[str, Tensor]:
    return {name: torch.tensor([[0, 1, 1], [1, 0, 0]]).to(getattr(torch, name)) for name in TYPES}


def safe_types() -> dict[str, Tensor]:
    return {name: tensor for name, tensor in types().items() if name != "complex128"}


def views() -> dict[str, Tensor]:
    grid = torch.arange(12.0).reshape(3, 4)
    return {
        "transposed": grid.t(),
        "column": grid[1:, 2],
        "expanded": grid[1].expand(70000, 4),
        "conjugate": torch.complex(grid, grid).conj(),
        "negated": torch.complex(grid, grid).conj().imag,
        "parameter": nn.Parameter(grid + 1),
        "scalar": grid.sum(),
        "empty": torch.zeros(0, 3),
        'é"😀': grid > 3,
    }


def net() -> nn.Module:
    return nn.Sequential(nn.Conv2d(1, 2, 3), nn.BatchNorm2d(2))


def write() -> None:
    torch.save(types(), "types.pt")
    torch.save(types(), "protocol4.pt", pickle_protocol=4)
    save_file(safe_types(), "types.safetensors", metadata={"from": "Python"})
    torch.save(views(), "views.pt")

    model, x = net(), torch.randn(4, 1, 5, 5)
    model(x)
    torch.save(model.state_dict(), "net.pt")
    torch.save({"x": x, "y": model.eval()(x)}, "sample.pt")

    torch.save(model, "whole.pt")
    torch.save(model.state_dict(), "legacy.pt", _use_new_zipfile_serialization=False)
    torch.save({"x": x.to_sparse()}, "sparse.pt")
    torch.serialization.set_crc32_options(False)
    torch.save(types(), "unchecked.pt")


def compare(what: str, actual: dict[str, Tensor], expected: dict[str, Tensor]) -> None:
    torch.testing.assert_close(actual, expected, rtol=0, atol=0)
    print(f"Python reads {what}: {len(actual)} tensors")


def check() -> None:
    compare("types", torch.load("java-types.pt", weights_only=True), types())
    mapped = torch.load("java-types.pt", weights_only=True, mmap=True)
    compare("mapped types", mapped, types())
    print("aligned", all(tensor.data_ptr() % 64 == 0 for tensor in mapped.values()))
    compare("safetensors", load_file("java-types.safetensors"), safe_types())
    compare("views", torch.load("java-views.pt"), views())
    for state in torch.load("java-net.pt"), load_file("java-net.safetensors"):
        model = net()
        model.load_state_dict(state)
        compare("a module", model.state_dict(), torch.load("net.pt"))


if __name__ == "__main__":
    {"write": write, "check": check}[sys.argv[1]]()
