"""What LayerTrials.java must compute."""

import torch
from torch import Tensor, nn

from common import longs, peaks, places, prepared, wave

x = wave(1, 3, 4)
line = wave(2, 1, 2, 5)
image = wave(3, 1, 2, 3, 4)
volume = wave(4, 1, 2, 2, 2, 4)
sequence = wave(5, 3, 1, 4)


def activations() -> dict[str, Tensor]:
    return {
        "CELUImpl": prepared(nn.CELU(0.5))(x),
        "ELUImpl": prepared(nn.ELU(0.5))(x),
        "GELUImpl": prepared(nn.GELU("tanh"))(x * 3),
        "GLUImpl": prepared(nn.GLU(0))(line[0]),
        "HardshrinkImpl": prepared(nn.Hardshrink(0.3))(x),
        "HardtanhImpl": prepared(nn.Hardtanh(-0.2, 0.4))(x),
        "LeakyReLUImpl": prepared(nn.LeakyReLU(0.2))(x),
        "LogSigmoidImpl": prepared(nn.LogSigmoid())(x),
        "LogSoftmaxImpl": prepared(nn.LogSoftmax(0))(x),
        "MishImpl": prepared(nn.Mish())(x),
        "PReLUImpl": prepared(nn.PReLU(4))(x),
        "ReLUImpl": prepared(nn.ReLU(True))(x.clone()),
        "ReLU6Impl": prepared(nn.ReLU6())(x * 9),
        "RReLUImpl": prepared(nn.RReLU(0.2, 0.4))(x),
        "SELUImpl": prepared(nn.SELU())(x),
        "SigmoidImpl": prepared(nn.Sigmoid())(x),
        "SiLUImpl": prepared(nn.SiLU())(x),
        "SoftmaxImpl": prepared(nn.Softmax(1))(x),
        "Softmax2dImpl": prepared(nn.Softmax2d())(image),
        "SoftminImpl": prepared(nn.Softmin(1))(x),
        "SoftplusImpl": prepared(nn.Softplus(2))(x),
        "SoftshrinkImpl": prepared(nn.Softshrink(0.3))(x),
        "SoftsignImpl": prepared(nn.Softsign())(x),
        "TanhImpl": prepared(nn.Tanh())(x),
        "TanhshrinkImpl": prepared(nn.Tanhshrink())(x),
        "ThresholdImpl": prepared(nn.Threshold(0.1, 5))(x),
    }


def convolutions() -> dict[str, Tensor]:
    return {
        "Conv1dImpl": prepared(nn.Conv1d(2, 1, 2, stride=2, bias=False))(line),
        "Conv2dImpl": prepared(nn.Conv2d(2, 1, (2, 3), stride=2, bias=False))(image),
        "Conv3dImpl": prepared(nn.Conv3d(2, 1, (2, 1, 3), stride=2, bias=False))(volume),
        "ConvTranspose1dImpl": prepared(nn.ConvTranspose1d(2, 1, 2, dilation=2))(line),
        "ConvTranspose2dImpl": prepared(nn.ConvTranspose2d(2, 1, (2, 3), dilation=2))(image),
        "ConvTranspose3dImpl": prepared(nn.ConvTranspose3d(2, 1, (2, 1, 3), dilation=2))(volume),
    }


def pools() -> dict[str, Tensor]:
    return {
        "AvgPool1dImpl": prepared(nn.AvgPool1d(2, 1))(line),
        "AvgPool2dImpl": prepared(nn.AvgPool2d((2, 3), 1))(image),
        "AvgPool3dImpl": prepared(nn.AvgPool3d((2, 1, 3), 1))(volume),
        "MaxPool1dImpl": prepared(nn.MaxPool1d(2, ceil_mode=True))(line),
        "MaxPool2dImpl": prepared(nn.MaxPool2d((2, 3), ceil_mode=True))(image),
        "MaxPool3dImpl": prepared(nn.MaxPool3d((2, 1, 3), ceil_mode=True))(volume),
        "LPPool1dImpl": prepared(nn.LPPool1d(2, 2, 1))(line),
        "LPPool2dImpl": prepared(nn.LPPool2d(2, (2, 3), 1))(image),
        "LPPool3dImpl": prepared(nn.LPPool3d(2, (2, 1, 3), 1))(volume),
        "AdaptiveAvgPool1dImpl": prepared(nn.AdaptiveAvgPool1d(2))(line),
        "AdaptiveAvgPool2dImpl": prepared(nn.AdaptiveAvgPool2d((2, 3)))(image),
        "AdaptiveAvgPool3dImpl": prepared(nn.AdaptiveAvgPool3d((2, 1, 3)))(volume),
        "AdaptiveMaxPool1dImpl": prepared(nn.AdaptiveMaxPool1d(2, True))(line)[1],
        "AdaptiveMaxPool2dImpl": prepared(nn.AdaptiveMaxPool2d((2, 3), True))(image)[1],
        "AdaptiveMaxPool3dImpl": prepared(nn.AdaptiveMaxPool3d((2, 1, 3), True))(volume)[1],
        "MaxUnpool1dImpl": prepared(nn.MaxUnpool1d(2))(peaks(1), places(1)),
        "MaxUnpool2dImpl": prepared(nn.MaxUnpool2d((2, 3)))(peaks(2), places(2)),
        "MaxUnpool3dImpl": prepared(nn.MaxUnpool3d((2, 1, 3)))(peaks(3), places(3)),
        "FractionalMaxPool2dImpl": prepared(
            nn.FractionalMaxPool2d(2, (2, 2), _random_samples=wave(5, 1, 2, 2).abs())
        )(image),
        "FractionalMaxPool3dImpl": prepared(
            nn.FractionalMaxPool3d(
                (1, 1, 2), output_ratio=0.5, _random_samples=wave(5, 1, 2, 3).abs()
            )
        )(volume),
    }


def padding() -> dict[str, Tensor]:
    return {
        "ConstantPad1dImpl": prepared(nn.ConstantPad1d((1, 2), 3.5))(line),
        "ConstantPad2dImpl": prepared(nn.ConstantPad2d((1, 0, 0, 2), 3.5))(image),
        "ConstantPad3dImpl": prepared(nn.ConstantPad3d((1, 0, 0, 1, 0, 0), 3.5))(volume),
        "ReflectionPad1dImpl": prepared(nn.ReflectionPad1d((1, 2)))(line),
        "ReflectionPad2dImpl": prepared(nn.ReflectionPad2d((1, 0, 0, 2)))(image),
        "ReflectionPad3dImpl": prepared(nn.ReflectionPad3d((1, 0, 0, 1, 0, 0)))(volume),
        "ReplicationPad1dImpl": prepared(nn.ReplicationPad1d((1, 2)))(line),
        "ReplicationPad2dImpl": prepared(nn.ReplicationPad2d((1, 0, 0, 2)))(image),
        "ReplicationPad3dImpl": prepared(nn.ReplicationPad3d((1, 0, 0, 1, 0, 0)))(volume),
        "ZeroPad1dImpl": prepared(nn.ZeroPad1d((1, 2)))(line),
        "ZeroPad2dImpl": prepared(nn.ZeroPad2d((1, 0, 0, 2)))(image),
        "ZeroPad3dImpl": prepared(nn.ZeroPad3d((1, 0, 0, 1, 0, 0)))(volume),
    }


def normalisation() -> dict[str, Tensor]:
    return {
        "BatchNorm1dImpl": prepared(nn.BatchNorm1d(2, 0.1))(line),
        "BatchNorm2dImpl": prepared(nn.BatchNorm2d(2, 0.1))(image),
        "BatchNorm3dImpl": prepared(nn.BatchNorm3d(2, 0.1))(volume),
        "InstanceNorm1dImpl": prepared(nn.InstanceNorm1d(2, affine=True))(line),
        "InstanceNorm2dImpl": prepared(nn.InstanceNorm2d(2, affine=True))(image),
        "InstanceNorm3dImpl": prepared(nn.InstanceNorm3d(2, affine=True))(volume),
        "GroupNormImpl": prepared(nn.GroupNorm(1, 2, 0.1))(line),
        "LayerNormImpl": prepared(nn.LayerNorm(4, 0.1))(x),
        "LocalResponseNormImpl": prepared(nn.LocalResponseNorm(2, 0.5))(line),
        "CrossMapLRN2dImpl": prepared(nn.CrossMapLRN2d(3, 0.5))(image),
    }


def dropout() -> dict[str, Tensor]:
    return {
        "DropoutImpl": prepared(nn.Dropout(0.3))(x),
        "Dropout2dImpl": prepared(nn.Dropout2d(0.3))(image),
        "Dropout3dImpl": prepared(nn.Dropout3d(0.3))(volume),
        "AlphaDropoutImpl": prepared(nn.AlphaDropout(0.3))(x),
        "FeatureAlphaDropoutImpl": prepared(nn.FeatureAlphaDropout(0.3))(line),
    }


def reshaping() -> dict[str, Tensor]:
    return {
        "IdentityImpl": prepared(nn.Identity())(x),
        "FlattenImpl": prepared(nn.Flatten(0))(x),
        "UnflattenImpl": prepared(nn.Unflatten(1, (2, 2)))(x),
        "FoldImpl": prepared(nn.Fold(3, 2))(wave(5, 1, 4, 4)),
        "UnfoldImpl": prepared(nn.Unfold((2, 3), stride=2))(image),
        "PixelShuffleImpl": prepared(nn.PixelShuffle(2))(wave(5, 4, 1, 2)),
        "PixelUnshuffleImpl": prepared(nn.PixelUnshuffle(2))(wave(5, 1, 2, 4)),
        "UpsampleImpl": prepared(nn.Upsample(scale_factor=1.5, mode="linear", align_corners=True))(
            line
        ),
    }


def linear() -> dict[str, Tensor]:
    return {
        "LinearImpl": prepared(nn.Linear(4, 2, False))(x),
        "BilinearImpl": prepared(nn.Bilinear(4, 4, 2))(x, x),
        "EmbeddingImpl": prepared(nn.Embedding(5, 2, max_norm=0.3))(longs(4, 0, 2)),
        "EmbeddingBagImpl": prepared(nn.EmbeddingBag(5, 2, mode="sum"))(
            longs(4, 0, 2), longs(0, 2)
        ),
    }


def recurrent() -> dict[str, Tensor]:
    return {
        "RNNImpl": prepared(nn.RNN(4, 2, 2, "relu"))(sequence)[0],
        "GRUImpl": prepared(nn.GRU(4, 2, bidirectional=True))(sequence)[1],
        "LSTMImpl": prepared(nn.LSTM(4, 2, batch_first=True))(sequence)[1][1],
        "RNNCellImpl": prepared(nn.RNNCell(4, 2, False))(x),
        "GRUCellImpl": prepared(nn.GRUCell(4, 2))(x, wave(5, 3, 2)),
        "LSTMCellImpl": prepared(nn.LSTMCell(4, 2))(x, prepared(nn.LSTMCell(4, 2))(x))[0],
    }


def attention() -> dict[str, Tensor]:
    return {
        "MultiheadAttentionImpl": prepared(nn.MultiheadAttention(4, 2, add_zero_attn=True))(
            sequence, sequence, sequence
        )[0],
        "TransformerEncoderLayerImpl": prepared(nn.TransformerEncoderLayer(4, 2, 3, 0, "gelu"))(
            sequence
        ),
        "TransformerDecoderLayerImpl": prepared(nn.TransformerDecoderLayer(4, 2, 3, 0))(
            sequence, sequence
        ),
        "TransformerEncoderImpl": prepared(
            nn.TransformerEncoder(nn.TransformerEncoderLayer(4, 2, 3, 0, "gelu"), 2)
        )(sequence),
        "TransformerDecoderImpl": prepared(
            nn.TransformerDecoder(nn.TransformerDecoderLayer(4, 2, 3, 0), 2)
        )(sequence, sequence),
        "TransformerImpl": prepared(nn.Transformer(4, 2, 1, 1, 3, 0))(sequence, sequence),
    }


def containers() -> dict[str, Tensor]:
    return {
        "SequentialImpl": prepared(nn.Sequential(nn.Linear(4, 2), nn.Tanh()))(x),
        "ModuleListImpl": prepared(nn.ModuleList([nn.Tanh(), nn.Linear(4, 2)]))[1](x),
        "ModuleDictImpl": prepared(nn.ModuleDict({"head": nn.Linear(4, 2)}))["head"](x),
        "ParameterListImpl": prepared(nn.ParameterList([torch.zeros(2), torch.zeros(3)]))[1],
        "ParameterDictImpl": prepared(nn.ParameterDict({"scale": torch.zeros(2)}))["scale"],
    }


def results() -> dict[str, Tensor]:
    return (
        activations()
        | convolutions()
        | pools()
        | padding()
        | normalisation()
        | dropout()
        | reshaping()
        | linear()
        | recurrent()
        | attention()
        | containers()
    )
