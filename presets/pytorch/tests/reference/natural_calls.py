"""The values that PythonCalls.java must reach."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from common import longs, wave, with_known_weights, write


def layers(x: Tensor) -> dict[str, Tensor]:
    with torch.no_grad():
        embedding = with_known_weights(nn.Embedding(10, 4, padding_idx=0))
        return {
            "layer_norm": nn.LayerNorm(6)(x),
            "layer_norm_eps": nn.LayerNorm(6, eps=0.5)(x),
            "embedding": embedding(longs(0, 3)),
            "dropout": nn.Dropout(0.1).eval()(x),
        }


def tensors(x: Tensor) -> dict[str, Tensor]:
    written = x.clone()
    written[1:, ::2] = 7
    written[0] = x[5]
    return {
        "rows": torch.tensor([[1, 2], [3, 4]]),
        "cube": torch.tensor([[[1.5], [2.5]]]),
        "floats": x.t().flatten(),
        "longs": (x * 10).long().flatten(),
        "booleans": (x > 0).flatten(),
        "double": x.to(torch.float64),
        "sum": x.sum(1),
        "sum_keepdim": x.sum(1, True),
        "mean": x.mean(1),
        "mean_keepdim": x.mean(1, True),
        "amax_keepdim": x.amax(0, True),
        "amin_keepdim": x.amin(0, True),
        "nansum_keepdim": x.nansum(0, True),
        "logsumexp_keepdim": x.logsumexp(0, True),
        "softmax": x.softmax(-1),
        "clamp_min": x.clamp_min(1e-9),
        "clamp": x.clamp(0.0, 1.0),
        "pow": x.pow(2),
        "gt": x.gt(0.5),
        "masked_fill": x.masked_fill(x.round().eq(0), -1e9),
        "slice": x[:, 0:5],
        "row": x[0],
        "column": x[:, 0],
        "index": x[..., 1:-1:2, None],
        "written": written,
        "topk": x.topk(5)[1],
        "norm": x.norm(2, 1, True),
    }


def functions(x: Tensor) -> dict[str, Tensor]:
    batch = x[None]
    return {
        "normalize": functional.normalize(x),
        "cat": torch.cat([x, x], 0),
        "cat_columns": torch.cat([x, -x], 1),
        "stack": torch.stack([x, -x]),
        "arange": torch.arange(5),
        "zeros": torch.zeros(2, 3, dtype=torch.int64),
        "attention": functional.scaled_dot_product_attention(batch, batch, batch, x),
        "einsum": torch.einsum("ij,jk->ik", x, x),
        "cross_entropy": functional.cross_entropy(x, x.softmax(1)),
    }


def training(x: Tensor) -> dict[str, Tensor]:
    model = with_known_weights(nn.Linear(6, 2))
    optimiser = torch.optim.AdamW(model.parameters(), 2e-5, betas=(0.5, 0.99), weight_decay=0.01)
    optimiser.param_groups[0]["lr"] = 0.1
    for _ in range(4):
        optimiser.zero_grad()
        model(x).pow(2).sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
    return {"trained": model.weight.detach(), "bfloat16": model.to(torch.bfloat16).bias.detach()}


if __name__ == "__main__":
    square = wave(1, 6, 6)
    write("natural_calls", layers(square) | tensors(square) | functions(square) | training(square))
