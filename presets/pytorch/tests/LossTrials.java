import static org.bytedeco.pytorch.global.torch.*;

import org.bytedeco.pytorch.*;

/** The losses and the distances. */
final class LossTrials extends Inputs {
  private final Trials trials;
  private final Tensor y = wave(2, 3, 4);
  private final Tensor weights = wave(3, 4).abs();
  private final Tensor classes = longs(1, 3, 0);

  LossTrials(Trials trials) {
    this.trials = trials;
  }

  void run() {
    regression();
    classification();
    distances();
  }

  private void regression() {
    trials.module(new L1LossOptions(new kSum()), L1LossImpl::new, m -> m.forward(x, y));
    trials.module(new MSELossOptions(new kNone()), MSELossImpl::new, m -> m.forward(x, y));
    trials.module(
        new HuberLossOptions(), o -> o.delta().put(0.3), HuberLossImpl::new, m -> m.forward(x, y));
    trials.module(
        new SmoothL1LossOptions(),
        o -> o.beta().put(0.3),
        SmoothL1LossImpl::new,
        m -> m.forward(x, y));
    trials.module(
        new PoissonNLLLossOptions(),
        o -> o.log_input().put(false),
        PoissonNLLLossImpl::new,
        m -> m.forward(y.abs(), x.abs()));
    trials.module(
        new KLDivLossOptions(new kBatchMean()),
        o -> o.log_target().put(true),
        KLDivLossImpl::new,
        m -> m.forward(x, y));
  }

  private void classification() {
    trials.module(
        new BCELossOptions(),
        o -> o.weight().put(weights),
        BCELossImpl::new,
        m -> m.forward(x.abs(), y.abs()));
    trials.module(
        new BCEWithLogitsLossOptions(),
        o -> o.pos_weight().put(weights),
        BCEWithLogitsLossImpl::new,
        m -> m.forward(x, y.abs()));
    trials.module(
        new CrossEntropyLossOptions(),
        o -> {
          o.label_smoothing().put(0.1);
          o.reduction().put(new kSum());
        },
        CrossEntropyLossImpl::new,
        m -> m.forward(x, classes));
    trials.module(
        new NLLLossOptions(),
        o -> o.ignore_index().put(3),
        NLLLossImpl::new,
        m -> m.forward(x, classes));
    trials.module(
        new MultiMarginLossOptions(),
        o -> o.p().put(2),
        MultiMarginLossImpl::new,
        m -> m.forward(x, classes));
    trials.module(
        new MultiLabelMarginLossOptions(new kSum()),
        MultiLabelMarginLossImpl::new,
        m -> m.forward(x.get(0), longs(3, 0, -1, 1)));
    trials.module(
        new MultiLabelSoftMarginLossOptions(),
        o -> o.weight().put(weights),
        MultiLabelSoftMarginLossImpl::new,
        m -> m.forward(x, y.abs().round()));
    trials.module(
        new SoftMarginLossOptions(new kSum()),
        SoftMarginLossImpl::new,
        m -> m.forward(x, y.sign()));
    trials.module(
        new CTCLossOptions(),
        o -> o.blank().put(3),
        CTCLossImpl::new,
        m -> m.forward(x.unsqueeze(1).log_softmax(2), longs(1, 2), longs(3), longs(2)));
    trials.module(
        new AdaptiveLogSoftmaxWithLossOptions(4, 4, vector(2)),
        o -> o.div_value().put(2),
        AdaptiveLogSoftmaxWithLossImpl::new,
        m -> m.forward(x, classes).output());
  }

  private void distances() {
    trials.module(
        new CosineSimilarityOptions(),
        o -> o.dim().put(0),
        CosineSimilarityImpl::new,
        m -> m.forward(x, y));
    trials.module(
        new PairwiseDistanceOptions(),
        o -> o.p().put(1),
        PairwiseDistanceImpl::new,
        m -> m.forward(x, y));
    trials.module(
        new CosineEmbeddingLossOptions(),
        o -> o.margin().put(-0.5),
        CosineEmbeddingLossImpl::new,
        m -> m.forward(x, y, longs(1, -1, -1)));
    trials.module(
        new HingeEmbeddingLossOptions(),
        o -> o.margin().put(0.5),
        HingeEmbeddingLossImpl::new,
        m -> m.forward(x, y.sign()));
    trials.module(
        new MarginRankingLossOptions(),
        o -> o.margin().put(0.5),
        MarginRankingLossImpl::new,
        m -> m.forward(x, y, y.sign()));
    trials.module(
        new TripletMarginLossOptions(),
        o -> o.swap().put(true),
        TripletMarginLossImpl::new,
        m -> m.forward(x, y, y.flip(0)));
    trials.module(
        new TripletMarginWithDistanceLossOptions(),
        o -> o.margin().put(2),
        TripletMarginWithDistanceLossImpl::new,
        m -> m.forward(x, y, y.flip(0)));
  }
}
