import static org.bytedeco.pytorch.global.torch.*;

import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.pytorch.*;

/** The modules that are not losses. */
final class LayerTrials extends Inputs {
  private final Trials trials;

  LayerTrials(Trials trials) {
    this.trials = trials;
  }

  void run() {
    activations();
    convolutions();
    pools();
    padding();
    normalisation();
    dropout();
    reshaping();
    linear();
    recurrent();
    attention();
    containers();
  }

  private void activations() {
    trials.module(new CELUOptions(), o -> o.alpha().put(0.5), CELUImpl::new, m -> m.forward(x));
    trials.module(new ELUOptions(), o -> o.alpha().put(0.5), ELUImpl::new, m -> m.forward(x));
    trials.module(
        new GELUOptions(),
        o -> o.approximate("tanh"),
        GELUImpl::new,
        m -> m.forward(x.mul(new Scalar(3))));
    trials.module(new GLUOptions(0), GLUImpl::new, m -> m.forward(line.get(0)));
    trials.module(new HardshrinkOptions(0.3), HardshrinkImpl::new, m -> m.forward(x));
    trials.module(
        new HardtanhOptions(),
        o -> {
          o.min_val().put(-0.2);
          o.max_val().put(0.4);
        },
        HardtanhImpl::new,
        m -> m.forward(x));
    trials.module(
        new LeakyReLUOptions(),
        o -> o.negative_slope().put(0.2),
        LeakyReLUImpl::new,
        m -> m.forward(x));
    trials.module(new LogSigmoidImpl(), m -> m.forward(x));
    trials.module(new LogSoftmaxOptions(0), LogSoftmaxImpl::new, m -> m.forward(x));
    trials.module(new MishImpl(), m -> m.forward(x));
    trials.module(
        new PReLUOptions(), o -> o.num_parameters().put(4), PReLUImpl::new, m -> m.forward(x));
    trials.module(new ReLUOptions(true), ReLUImpl::new, m -> m.forward(x.clone()));
    trials.module(new ReLU6Options(false), ReLU6Impl::new, m -> m.forward(x.mul(new Scalar(9))));
    trials.module(
        new RReLUOptions(),
        o -> {
          o.lower().put(0.2);
          o.upper().put(0.4);
        },
        RReLUImpl::new,
        m -> m.forward(x));
    trials.module(new SELUOptions(), SELUImpl::new, m -> m.forward(x));
    trials.module(new SigmoidImpl(), m -> m.forward(x));
    trials.module(new SiLUImpl(), m -> m.forward(x));
    trials.module(new SoftmaxOptions(1), SoftmaxImpl::new, m -> m.forward(x));
    trials.module(new Softmax2dImpl(), m -> m.forward(image));
    trials.module(new SoftminOptions(1), SoftminImpl::new, m -> m.forward(x));
    trials.module(
        new SoftplusOptions(), o -> o.beta().put(2), SoftplusImpl::new, m -> m.forward(x));
    trials.module(new SoftshrinkOptions(0.3), SoftshrinkImpl::new, m -> m.forward(x));
    trials.module(new SoftsignImpl(), m -> m.forward(x));
    trials.module(new TanhImpl(), m -> m.forward(x));
    trials.module(new TanhshrinkImpl(), m -> m.forward(x));
    trials.module(new ThresholdOptions(0.1, 5), ThresholdImpl::new, m -> m.forward(x));
  }

  private void convolutions() {
    trials.module(
        new Conv1dOptions(2, 1, sizes(2)),
        o -> {
          o.stride().put(new long[] {2});
          o.bias().put(false);
        },
        Conv1dImpl::new,
        m -> m.forward(line));
    trials.module(
        new Conv2dOptions(2, 1, sizes(2, 3)),
        o -> {
          o.stride().put(new long[] {2, 2});
          o.bias().put(false);
        },
        Conv2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new Conv3dOptions(2, 1, sizes(2, 1, 3)),
        o -> {
          o.stride().put(new long[] {2, 2, 2});
          o.bias().put(false);
        },
        Conv3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new ConvTranspose1dOptions(2, 1, sizes(2)),
        o -> o.dilation().put(new long[] {2}),
        ConvTranspose1dImpl::new,
        m -> m.forward(line));
    trials.module(
        new ConvTranspose2dOptions(2, 1, sizes(2, 3)),
        o -> o.dilation().put(new long[] {2, 2}),
        ConvTranspose2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new ConvTranspose3dOptions(2, 1, sizes(2, 1, 3)),
        o -> o.dilation().put(new long[] {2, 2, 2}),
        ConvTranspose3dImpl::new,
        m -> m.forward(volume));
  }

  private void pools() {
    trials.module(
        new AvgPool1dOptions(sizes(2)),
        o -> o.stride().put(new long[] {1}),
        AvgPool1dImpl::new,
        m -> m.forward(line));
    trials.module(
        new AvgPool2dOptions(sizes(2, 3)),
        o -> o.stride().put(new long[] {1, 1}),
        AvgPool2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new AvgPool3dOptions(sizes(2, 1, 3)),
        o -> o.stride().put(new long[] {1, 1, 1}),
        AvgPool3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new MaxPool1dOptions(sizes(2)),
        o -> o.ceil_mode().put(true),
        MaxPool1dImpl::new,
        m -> m.forward(line));
    trials.module(
        new MaxPool2dOptions(sizes(2, 3)),
        o -> o.ceil_mode().put(true),
        MaxPool2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new MaxPool3dOptions(sizes(2, 1, 3)),
        o -> o.ceil_mode().put(true),
        MaxPool3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new LPPool1dOptions(2, sizes(2)),
        o -> o.stride().put(new long[] {1}),
        LPPool1dImpl::new,
        m -> m.forward(line));
    trials.module(
        new LPPool2dOptions(2, sizes(2, 3)),
        o -> o.stride().put(new long[] {1, 1}),
        LPPool2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new LPPool3dOptions(2, sizes(2, 1, 3)),
        o -> o.stride().put(new long[] {1, 1, 1}),
        LPPool3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new AdaptiveAvgPool1dOptions(sizes(2)), AdaptiveAvgPool1dImpl::new, m -> m.forward(line));
    trials.module(
        new AdaptiveAvgPool2dOptions(optionalSizes(2, 3)),
        AdaptiveAvgPool2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new AdaptiveAvgPool3dOptions(optionalSizes(2, 1, 3)),
        AdaptiveAvgPool3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new AdaptiveMaxPool1dOptions(sizes(2)),
        AdaptiveMaxPool1dImpl::new,
        m -> m.forward_with_indices(line).get1());
    trials.module(
        new AdaptiveMaxPool2dOptions(optionalSizes(2, 3)),
        AdaptiveMaxPool2dImpl::new,
        m -> m.forward_with_indices(image).get1());
    trials.module(
        new AdaptiveMaxPool3dOptions(optionalSizes(2, 1, 3)),
        AdaptiveMaxPool3dImpl::new,
        m -> m.forward_with_indices(volume).get1());
    trials.module(
        new MaxUnpool1dOptions(sizes(2)),
        MaxUnpool1dImpl::new,
        m -> m.forward(peaks(1), places(1)));
    trials.module(
        new MaxUnpool2dOptions(sizes(2, 3)),
        MaxUnpool2dImpl::new,
        m -> m.forward(peaks(2), places(2)));
    trials.module(
        new MaxUnpool3dOptions(sizes(2, 1, 3)),
        MaxUnpool3dImpl::new,
        m -> m.forward(peaks(3), places(3)));
    trials.module(
        new FractionalMaxPool2dOptions(sizes(2, 2)),
        o -> {
          o.output_size().put(sizes(2, 2));
          o._random_samples().put(wave(5, 1, 2, 2).abs());
        },
        FractionalMaxPool2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new FractionalMaxPool3dOptions(sizes(1, 1, 2)),
        o -> {
          o.output_ratio().put(new DoublePointer(0.5, 0.5, 0.5));
          o._random_samples().put(wave(5, 1, 2, 3).abs());
        },
        FractionalMaxPool3dImpl::new,
        m -> m.forward(volume));
  }

  private void padding() {
    trials.module(
        new ConstantPad1dOptions(sizes(1, 2), 3.5), ConstantPad1dImpl::new, m -> m.forward(line));
    trials.module(
        new ConstantPad2dOptions(sizes(1, 0, 0, 2), 3.5),
        ConstantPad2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new ConstantPad3dOptions(sizes(1, 0, 0, 1, 0, 0), 3.5),
        ConstantPad3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new ReflectionPad1dOptions(sizes(1, 2)), ReflectionPad1dImpl::new, m -> m.forward(line));
    trials.module(
        new ReflectionPad2dOptions(sizes(1, 0, 0, 2)),
        ReflectionPad2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new ReflectionPad3dOptions(sizes(1, 0, 0, 1, 0, 0)),
        ReflectionPad3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new ReplicationPad1dOptions(sizes(1, 2)), ReplicationPad1dImpl::new, m -> m.forward(line));
    trials.module(
        new ReplicationPad2dOptions(sizes(1, 0, 0, 2)),
        ReplicationPad2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new ReplicationPad3dOptions(sizes(1, 0, 0, 1, 0, 0)),
        ReplicationPad3dImpl::new,
        m -> m.forward(volume));
    trials.module(new ZeroPad1dOptions(sizes(1, 2)), ZeroPad1dImpl::new, m -> m.forward(line));
    trials.module(
        new ZeroPad2dOptions(sizes(1, 0, 0, 2)), ZeroPad2dImpl::new, m -> m.forward(image));
    trials.module(
        new ZeroPad3dOptions(sizes(1, 0, 0, 1, 0, 0)), ZeroPad3dImpl::new, m -> m.forward(volume));
  }

  private void normalisation() {
    trials.module(
        new BatchNormOptions(2), o -> o.eps().put(0.1), BatchNorm1dImpl::new, m -> m.forward(line));
    trials.module(
        new BatchNormOptions(2),
        o -> o.eps().put(0.1),
        BatchNorm2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new BatchNormOptions(2),
        o -> o.eps().put(0.1),
        BatchNorm3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new InstanceNormOptions(2),
        o -> o.affine().put(true),
        InstanceNorm1dImpl::new,
        m -> m.forward(line));
    trials.module(
        new InstanceNormOptions(2),
        o -> o.affine().put(true),
        InstanceNorm2dImpl::new,
        m -> m.forward(image));
    trials.module(
        new InstanceNormOptions(2),
        o -> o.affine().put(true),
        InstanceNorm3dImpl::new,
        m -> m.forward(volume));
    trials.module(
        new GroupNormOptions(1, 2),
        o -> o.eps().put(0.1),
        GroupNormImpl::new,
        m -> m.forward(line));
    trials.module(
        new LayerNormOptions(vector(4)),
        o -> o.eps().put(0.1),
        LayerNormImpl::new,
        m -> m.forward(x));
    trials.module(
        new LocalResponseNormOptions(2),
        o -> o.alpha().put(0.5),
        LocalResponseNormImpl::new,
        m -> m.forward(line));
    trials.module(
        new CrossMapLRN2dOptions(3),
        o -> o.alpha().put(0.5),
        CrossMapLRN2dImpl::new,
        m -> m.forward(image));
  }

  private void dropout() {
    trials.module(new DropoutOptions(0.3), DropoutImpl::new, m -> m.forward(x));
    trials.module(new DropoutOptions(0.3), Dropout2dImpl::new, m -> m.forward(image));
    trials.module(new Dropout3dImpl(0.3), m -> m.forward(volume));
    trials.module(new AlphaDropoutImpl(0.3), m -> m.forward(x));
    trials.module(new FeatureAlphaDropoutImpl(0.3), m -> m.forward(line));
  }

  private void reshaping() {
    trials.module(new IdentityImpl(), m -> m.forward(x));
    trials.module(
        new FlattenOptions(), o -> o.start_dim().put(0), FlattenImpl::new, m -> m.forward(x));
    trials.module(new UnflattenOptions(1, vector(2, 2)), UnflattenImpl::new, m -> m.forward(x));
    trials.module(
        new FoldOptions(sizes(3, 3), sizes(2, 2)), FoldImpl::new, m -> m.forward(wave(5, 1, 4, 4)));
    trials.module(
        new UnfoldOptions(sizes(2, 3)),
        o -> o.stride().put(new long[] {2, 2}),
        UnfoldImpl::new,
        m -> m.forward(image));
    trials.module(
        new PixelShuffleOptions(2), PixelShuffleImpl::new, m -> m.forward(wave(5, 4, 1, 2)));
    trials.module(
        new PixelUnshuffleOptions(2), PixelUnshuffleImpl::new, m -> m.forward(wave(5, 1, 2, 4)));
    trials.module(
        new UpsampleOptions(),
        o -> {
          o.scale_factor().put(new DoubleVector(new double[] {1.5}));
          o.mode().put(new kLinear());
          o.align_corners().put(true);
        },
        UpsampleImpl::new,
        m -> m.forward(line));
  }

  private void linear() {
    trials.module(
        new LinearOptions(4, 2), o -> o.bias().put(false), LinearImpl::new, m -> m.forward(x));
    trials.module(new BilinearOptions(4, 4, 2), BilinearImpl::new, m -> m.forward(x, x));
    trials.module(
        new EmbeddingOptions(5, 2),
        o -> o.max_norm().put(0.3),
        EmbeddingImpl::new,
        m -> m.forward(longs(4, 0, 2)));
    trials.module(
        new EmbeddingBagOptions(5, 2),
        o -> o.mode().put(new kSum()),
        EmbeddingBagImpl::new,
        m -> m.forward(longs(4, 0, 2), longs(0, 2), null));
  }

  private void recurrent() {
    trials.module(
        new RNNOptions(4, 2),
        o -> {
          o.nonlinearity().put(new kReLU());
          o.num_layers().put(2);
        },
        RNNImpl::new,
        m -> m.forward(sequence).get0());
    trials.module(
        new GRUOptions(4, 2),
        o -> o.bidirectional().put(true),
        GRUImpl::new,
        m -> m.forward(sequence).get1());
    trials.module(
        new LSTMOptions(4, 2),
        o -> o.batch_first().put(true),
        LSTMImpl::new,
        m -> m.forward(sequence).get1().get1());
    trials.module(
        new RNNCellOptions(4, 2), o -> o.bias().put(false), RNNCellImpl::new, m -> m.forward(x));
    trials.module(new GRUCellOptions(4, 2), GRUCellImpl::new, m -> m.forward(x, wave(5, 3, 2)));
    trials.module(
        new LSTMCellOptions(4, 2), LSTMCellImpl::new, m -> m.forward(x, m.forward(x)).get0());
  }

  private void attention() {
    trials.module(
        new MultiheadAttentionOptions(4, 2),
        o -> o.add_zero_attn().put(true),
        MultiheadAttentionImpl::new,
        m -> m.forward(sequence, sequence, sequence).get0());
    trials.module(encoderLayer(), TransformerEncoderLayerImpl::new, m -> m.forward(sequence));
    trials.module(
        decoderLayer(), TransformerDecoderLayerImpl::new, m -> m.forward(sequence, sequence));
    trials.module(
        new TransformerEncoderOptions(encoderLayer(), 2),
        TransformerEncoderImpl::new,
        m -> m.forward(sequence));
    trials.module(
        new TransformerDecoderOptions(decoderLayer(), 2),
        TransformerDecoderImpl::new,
        m -> m.forward(sequence, sequence));
    trials.module(
        new TransformerOptions(4, 2, 1, 1),
        o -> {
          o.dim_feedforward().put(3);
          o.dropout().put(0);
        },
        TransformerImpl::new,
        m -> m.forward(sequence, sequence));
  }

  private void containers() {
    SequentialImpl sequential = new SequentialImpl();
    sequential.push_back(new LinearImpl(4, 2));
    sequential.push_back("squash", new TanhImpl());
    trials.module(sequential, m -> m.forward(x));

    ModuleListImpl list = new ModuleListImpl();
    list.push_back(new TanhImpl());
    list.push_back(new LinearImpl(4, 2));
    trials.module(list, m -> m.get(1).asLinear().forward(x));

    StringSharedModuleVector named =
        new StringSharedModuleVector(
            new String[] {"head"}, new LinearImpl[] {new LinearImpl(4, 2)});
    trials.module(new ModuleDictImpl(named), m -> m.get("head").asLinear().forward(x));

    ParameterListImpl parameters = new ParameterListImpl();
    parameters.append(zeros(2));
    parameters.append(zeros(3));
    trials.module(parameters, m -> m.get(1));

    ParameterDictImpl dictionary = new ParameterDictImpl();
    dictionary.insert("scale", zeros(2));
    trials.module(dictionary, m -> m.get("scale"));
  }

  private static TransformerEncoderLayerOptions encoderLayer() {
    TransformerEncoderLayerOptions options = new TransformerEncoderLayerOptions(4, 2);
    options.dim_feedforward().put(3);
    options.dropout().put(0);
    options.activation().put(new kGELU());
    return options;
  }

  private static TransformerDecoderLayerOptions decoderLayer() {
    TransformerDecoderLayerOptions options = new TransformerDecoderLayerOptions(4, 2);
    options.dim_feedforward().put(3);
    options.dropout().put(0);
    return options;
  }
}
