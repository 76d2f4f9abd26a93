"""What the reference scripts share. Inputs.java and Reference.java are its Java half."""

import math
from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn

FOLDER = Path(__file__).parent

TYPE_NAMES = {
    torch.bool: "Bool",
    torch.uint8: "Byte",
    torch.int32: "Int",
    torch.int64: "Long",
    torch.float16: "Half",
    torch.bfloat16: "BFloat16",
    torch.float32: "Float",
    torch.float64: "Double",
}


def wave(phase: int, *shape: int) -> Tensor:
    """Irregular values between -1 and 1."""
    values = [math.sin(phase + i + 0.7 * i * i) for i in range(math.prod(shape))]
    return torch.tensor(values, dtype=torch.float32).reshape(shape)


def longs(*values: int) -> Tensor:
    return torch.tensor(values)


def peaks(dimensions: int) -> Tensor:
    return wave(6, 1, 2, *[1] * dimensions)


def places(dimensions: int) -> Tensor:
    return longs(1, 0).view_as(peaks(dimensions))


def with_known_weights[M: nn.Module](module: M) -> M:
    parameters = dict(module.named_parameters())
    with torch.no_grad():
        for phase, name in enumerate(sorted(parameters), start=10):
            parameters[name].copy_(wave(phase, *parameters[name].shape) * 0.5)
    return module


def seeded[T](value: T) -> T:
    """Restarts the generator once the value is made, as Trials.java does."""
    torch.manual_seed(1)
    return value


def prepared[M: nn.Module](module: M) -> M:
    return seeded(with_known_weights(module))


def write(script: str, results: Mapping[str, Tensor]) -> None:
    """Writes one tensor a line: its name, its type and shape, and its elements."""
    with (FOLDER / f"{script}.values").open("w") as file:
        for name, tensor in results.items():
            if not tensor.isfinite().all():
                raise ValueError(f"{name} has values that compare with nothing")
            kind = f"{TYPE_NAMES[tensor.dtype]}[{','.join(map(str, tensor.shape))}]"
            numbers = (f"{value:.6g}" for value in tensor.double().flatten().tolist())
            print(name, kind, *numbers, file=file)
