"""What LossTrials.java must compute."""

from torch import Tensor, nn

from common import longs, prepared, wave

x, y = wave(1, 3, 4), wave(2, 3, 4)
weights = wave(3, 4).abs()
classes = longs(1, 3, 0)


def regression() -> dict[str, Tensor]:
    return {
        "L1LossImpl": prepared(nn.L1Loss(reduction="sum"))(x, y),
        "MSELossImpl": prepared(nn.MSELoss(reduction="none"))(x, y),
        "HuberLossImpl": prepared(nn.HuberLoss(delta=0.3))(x, y),
        "SmoothL1LossImpl": prepared(nn.SmoothL1Loss(beta=0.3))(x, y),
        "PoissonNLLLossImpl": prepared(nn.PoissonNLLLoss(False))(y.abs(), x.abs()),
        "KLDivLossImpl": prepared(nn.KLDivLoss(reduction="batchmean", log_target=True))(x, y),
    }


def classification() -> dict[str, Tensor]:
    return {
        "BCELossImpl": prepared(nn.BCELoss(weights))(x.abs(), y.abs()),
        "BCEWithLogitsLossImpl": prepared(nn.BCEWithLogitsLoss(pos_weight=weights))(x, y.abs()),
        "CrossEntropyLossImpl": prepared(nn.CrossEntropyLoss(reduction="sum", label_smoothing=0.1))(
            x, classes
        ),
        "NLLLossImpl": prepared(nn.NLLLoss(ignore_index=3))(x, classes),
        "MultiMarginLossImpl": prepared(nn.MultiMarginLoss(2))(x, classes),
        "MultiLabelMarginLossImpl": prepared(nn.MultiLabelMarginLoss(reduction="sum"))(
            x[0], longs(3, 0, -1, 1)
        ),
        "MultiLabelSoftMarginLossImpl": prepared(nn.MultiLabelSoftMarginLoss(weights))(
            x, y.abs().round()
        ),
        "SoftMarginLossImpl": prepared(nn.SoftMarginLoss(reduction="sum"))(x, y.sign()),
        "CTCLossImpl": prepared(nn.CTCLoss(3))(
            x.unsqueeze(1).log_softmax(2), longs(1, 2), longs(3), longs(2)
        ),
        "AdaptiveLogSoftmaxWithLossImpl": prepared(nn.AdaptiveLogSoftmaxWithLoss(4, 4, [2], 2))(
            x, classes
        ).output,
    }


def distances() -> dict[str, Tensor]:
    return {
        "CosineSimilarityImpl": prepared(nn.CosineSimilarity(0))(x, y),
        "PairwiseDistanceImpl": prepared(nn.PairwiseDistance(1))(x, y),
        "CosineEmbeddingLossImpl": prepared(nn.CosineEmbeddingLoss(-0.5))(x, y, longs(1, -1, -1)),
        "HingeEmbeddingLossImpl": prepared(nn.HingeEmbeddingLoss(0.5))(x, y.sign()),
        "MarginRankingLossImpl": prepared(nn.MarginRankingLoss(0.5))(x, y, y.sign()),
        "TripletMarginLossImpl": prepared(nn.TripletMarginLoss(swap=True))(x, y, y.flip(0)),
        "TripletMarginWithDistanceLossImpl": prepared(nn.TripletMarginWithDistanceLoss(margin=2))(
            x, y, y.flip(0)
        ),
    }


def results() -> dict[str, Tensor]:
    return regression() | classification() | distances()
