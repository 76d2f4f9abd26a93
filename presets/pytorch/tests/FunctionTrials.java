import static org.bytedeco.pytorch.global.torch.*;

import java.util.Arrays;
import org.bytedeco.pytorch.*;

/** The options that only functions take. */
final class FunctionTrials extends Inputs {
  private final Trials trials;

  FunctionTrials(Trials trials) {
    this.trials = trials;
  }

  void run() {
    convolutions();
    normalisation();
    activations();
    lookups();
  }

  private void convolutions() {
    trials.function(
        new Conv1dFuncOptions(),
        o -> o.stride().put(new long[] {2}),
        o -> conv1d(line, kernel(1), o));
    trials.function(
        new Conv2dFuncOptions(),
        o -> o.stride().put(new long[] {2, 2}),
        o -> conv2d(image, kernel(2), o));
    trials.function(
        new Conv3dFuncOptions(),
        o -> o.stride().put(new long[] {2, 2, 2}),
        o -> conv3d(volume, kernel(3), o));
    trials.function(
        new ConvTranspose1dFuncOptions(),
        o -> o.groups().put(2),
        o -> conv_transpose1d(line, kernel(1).transpose(0, 1), o));
    trials.function(
        new ConvTranspose2dFuncOptions(),
        o -> o.groups().put(2),
        o -> conv_transpose2d(image, kernel(2).transpose(0, 1), o));
    trials.function(
        new ConvTranspose3dFuncOptions(),
        o -> o.groups().put(2),
        o -> conv_transpose3d(volume, kernel(3).transpose(0, 1), o));
    trials.function(
        new MaxUnpool1dFuncOptions(sizes(2)),
        o -> o.stride().put(new long[] {1}),
        o -> max_unpool1d(peaks(1), places(1), o));
    trials.function(
        new MaxUnpool2dFuncOptions(sizes(2, 3)),
        o -> o.stride().put(new long[] {1, 1}),
        o -> max_unpool2d(peaks(2), places(2), o));
    trials.function(
        new MaxUnpool3dFuncOptions(sizes(2, 1, 3)),
        o -> o.stride().put(new long[] {1, 1, 1}),
        o -> max_unpool3d(peaks(3), places(3), o));
  }

  private void normalisation() {
    trials.function(
        new BatchNormFuncOptions(),
        o -> o.eps().put(0.1),
        o -> batch_norm(x, zeros(4), ones(4), o));
    trials.function(
        new InstanceNormFuncOptions(), o -> o.bias().put(wave(5, 2)), o -> instance_norm(line, o));
    trials.function(new GroupNormFuncOptions(2), o -> o.eps().put(0.1), o -> group_norm(line, o));
    trials.function(
        new LayerNormFuncOptions(vector(4)),
        o -> o.weight().put(wave(5, 4)),
        o -> layer_norm(x, o));
    trials.function(new NormalizeFuncOptions(), o -> o.p().put(1), o -> normalize(x, o));
  }

  private void activations() {
    trials.function(
        new SoftmaxFuncOptions(1), o -> o.dtype().put(ScalarType.Double), o -> softmax(x, o));
    trials.function(new SoftminFuncOptions(1), o -> o.dim().put(0), o -> softmin(x, o));
    trials.function(new LogSoftmaxFuncOptions(1), o -> o.dim().put(0), o -> log_softmax(x, o));
    trials.function(new GumbelSoftmaxFuncOptions(), o -> o.tau().put(2), o -> gumbel_softmax(x, o));
    trials.function(new RReLUFuncOptions(), o -> o.upper().put(0.9), o -> rrelu(x, o));
    trials.function(new DropoutFuncOptions(), o -> o.p().put(0.3), o -> dropout(x, o));
    trials.function(
        new AlphaDropoutFuncOptions(), o -> o.training().put(true), o -> alpha_dropout(x, o));
    trials.function(
        new FeatureAlphaDropoutFuncOptions(),
        o -> o.training().put(true),
        o -> feature_alpha_dropout(line, o));
  }

  private void lookups() {
    trials.function(
        new EmbeddingFuncOptions(),
        o -> o.max_norm().put(0.5),
        o -> embedding(longs(2, 0), x.clone(), o));
    trials.function(
        new EmbeddingBagFuncOptions(),
        o -> {
          o.offsets().put(longs(0, 1));
          o.mode().put(new kMax());
        },
        o -> embedding_bag(longs(2, 0, 1), x, o));
    trials.function(
        new PadFuncOptions(vector(2, 1)), o -> o.mode().put(new kCircular()), o -> pad(line, o));
    trials.function(
        new InterpolateFuncOptions(),
        o -> {
          o.size().put(vector(2, 3));
          o.mode().put(new kArea());
        },
        o -> interpolate(image, o));
    trials.function(
        new GridSampleFuncOptions(),
        o -> {
          o.mode().put(new kNearest());
          o.align_corners().put(true);
        },
        o -> grid_sample(image, wave(5, 1, 2, 2, 2), o));
    trials.function(
        new MultiheadAttentionForwardFuncOptions(
            4,
            2,
            wave(5, 12, 4),
            wave(6, 12),
            new Tensor(),
            new Tensor(),
            false,
            0,
            wave(7, 4, 4),
            wave(8, 4)),
        o -> o.average_attn_weights().put(false),
        o -> multi_head_attention_forward(sequence, sequence, sequence, o).get1());
  }

  private static Tensor kernel(int dimensions) {
    return wave(6, Arrays.copyOf(new long[] {1, 2, 2, 1, 2}, 2 + dimensions));
  }
}
