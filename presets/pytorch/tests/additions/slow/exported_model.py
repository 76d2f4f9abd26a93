"""Compiles the example's model for ExportedModel.java, and runs it uncompiled."""

import torch
from export_model import FEATURES, export

if __name__ == "__main__":
    model = export("model.pt2")
    inputs = {str(rows): torch.randn(rows, FEATURES) for rows in (1, 2, 8, 37, 1024)}
    torch.save(inputs, "inputs.pt")
    torch.save({rows: model(batch) for rows, batch in inputs.items()}, "outputs.pt")
