"""What FunctionTrials.java must compute."""

import torch
import torch.nn.functional as F
from torch import Tensor

from common import longs, peaks, places, seeded, wave

x = wave(1, 3, 4)
line = wave(2, 1, 2, 5)
image = wave(3, 1, 2, 3, 4)
volume = wave(4, 1, 2, 2, 2, 4)
sequence = wave(5, 3, 1, 4)


def kernel(dimensions: int) -> Tensor:
    return wave(6, *(1, 2, 2, 1, 2)[: 2 + dimensions])


def attention_weights() -> Tensor:
    _, weights = F.multi_head_attention_forward(
        sequence,
        sequence,
        sequence,
        4,
        2,
        wave(5, 12, 4),
        wave(6, 12),
        None,
        None,
        False,
        0,
        wave(7, 4, 4),
        wave(8, 4),
        average_attn_weights=False,
    )
    assert weights is not None
    return weights


def convolutions() -> dict[str, Tensor]:
    return {
        "Conv1dFuncOptions": F.conv1d(line, kernel(1), stride=2),
        "Conv2dFuncOptions": F.conv2d(image, kernel(2), stride=2),
        "Conv3dFuncOptions": F.conv3d(volume, kernel(3), stride=2),
        "ConvTranspose1dFuncOptions": F.conv_transpose1d(line, kernel(1).transpose(0, 1), groups=2),
        "ConvTranspose2dFuncOptions": F.conv_transpose2d(
            image, kernel(2).transpose(0, 1), groups=2
        ),
        "ConvTranspose3dFuncOptions": F.conv_transpose3d(
            volume, kernel(3).transpose(0, 1), groups=2
        ),
        "MaxUnpool1dFuncOptions": F.max_unpool1d(peaks(1), places(1), 2, 1),
        "MaxUnpool2dFuncOptions": F.max_unpool2d(peaks(2), places(2), (2, 3), 1),
        "MaxUnpool3dFuncOptions": F.max_unpool3d(peaks(3), places(3), (2, 1, 3), 1),
    }


def normalisation() -> dict[str, Tensor]:
    return {
        "BatchNormFuncOptions": F.batch_norm(x, torch.zeros(4), torch.ones(4), eps=0.1),
        "InstanceNormFuncOptions": F.instance_norm(line, bias=wave(5, 2)),
        "GroupNormFuncOptions": F.group_norm(line, 2, eps=0.1),
        "LayerNormFuncOptions": F.layer_norm(x, (4,), wave(5, 4)),
        "NormalizeFuncOptions": F.normalize(x, 1),
    }


def activations() -> dict[str, Tensor]:
    return {
        "SoftmaxFuncOptions": F.softmax(x, 1, dtype=torch.float64),
        "SoftminFuncOptions": F.softmin(x, 0),
        "LogSoftmaxFuncOptions": F.log_softmax(x, 0),
        "GumbelSoftmaxFuncOptions": F.gumbel_softmax(seeded(x), 2),
        "RReLUFuncOptions": F.rrelu(x, upper=0.9),
        "DropoutFuncOptions": F.dropout(seeded(x), 0.3),
        "AlphaDropoutFuncOptions": F.alpha_dropout(seeded(x), training=True),
        "FeatureAlphaDropoutFuncOptions": F.feature_alpha_dropout(seeded(line), training=True),
    }


def lookups() -> dict[str, Tensor]:
    return {
        "EmbeddingFuncOptions": F.embedding(longs(2, 0), x.clone(), max_norm=0.5),
        "EmbeddingBagFuncOptions": F.embedding_bag(longs(2, 0, 1), x, longs(0, 1), mode="max"),
        "PadFuncOptions": F.pad(line, (2, 1), "circular"),
        "InterpolateFuncOptions": F.interpolate(image, (2, 3), mode="area"),
        "GridSampleFuncOptions": F.grid_sample(
            image, wave(5, 1, 2, 2, 2), "nearest", align_corners=True
        ),
        "MultiheadAttentionForwardFuncOptions": attention_weights(),
    }


def results() -> dict[str, Tensor]:
    return convolutions() | normalisation() | activations() | lookups()
