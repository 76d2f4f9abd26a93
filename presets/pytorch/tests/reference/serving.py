"""Writes the TorchScript model that Serving.java loads, and the answers that it must give."""

import io
from zipfile import ZipFile

import torch
from torch import Tensor, nn

from common import FOLDER, wave, with_known_weights, write

REQUESTS = 16


class Classifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(6, 8), nn.BatchNorm1d(8), nn.ReLU(), nn.Dropout())
        self.head = nn.Linear(8, 4)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(x)
        return self.head(features), features

    @torch.jit.export
    def describe(self, x: Tensor) -> dict[str, Tensor]:
        return {"mean": self.body(x).mean(1)}


def save(model: nn.Module) -> None:
    """Leaves out the debug records, which hold the paths of the Python sources."""
    whole = io.BytesIO()
    torch.jit.save(torch.jit.script(model), whole)
    with ZipFile(whole) as source, ZipFile(FOLDER / "classifier.pt", "w") as target:
        for entry in source.infolist():
            if not entry.filename.endswith(".debug_pkl"):
                target.writestr(entry, source.read(entry))


def main() -> None:
    model = with_known_weights(Classifier())
    # Saved while training, so that the answers are wrong unless Java calls eval().
    save(model)
    model.eval()
    results = {}
    for request in range(REQUESTS):
        x = wave(request, 2, 6)
        best = model(x)[0].softmax(1).topk(2)
        results[f"scores{request}"] = best.values
        results[f"classes{request}"] = best.indices
        results[f"mean{request}"] = model.describe(x)["mean"]
    write("serving", results)


if __name__ == "__main__":
    main()
