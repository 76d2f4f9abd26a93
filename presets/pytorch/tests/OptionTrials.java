import java.util.function.Function;
import org.bytedeco.javacpp.chrono.Milliseconds;
import org.bytedeco.pytorch.*;

/**
 * The options that no computation of the sweep takes. Each prints a default or what it was set to.
 */
final class OptionTrials extends Inputs {
  private final Census census;

  OptionTrials(Census census) {
    this.census = census;
  }

  void run() {
    modules();
    optimisers();
    data();
    collectives();
    groups();
    show(new TensorOptions(), o -> o.requires_grad(new BoolOptional(true)).requires_grad());
  }

  private void modules() {
    show(new DetailConv1dOptions(2, 3, sizes(4)), o -> o.kernel_size().get(0));
    show(new DetailConv2dOptions(2, 3, sizes(4, 5)), o -> o.kernel_size().get(1));
    show(new DetailConv3dOptions(2, 3, sizes(4, 5, 6)), o -> o.kernel_size().get(2));
    show(new EmbeddingFromPretrainedOptions(), o -> o.freeze().get());
    show(new EmbeddingBagFromPretrainedOptions(), o -> o.norm_type().get());
    show(new FractionalMaxPool1dOptions(sizes(3)), o -> o.kernel_size().get());
    show(new RNNCellOptionsBase(4, 2, true, 3), o -> o.num_chunks().get());
    show(new RNNOptionsBase(new RNNBaseMode(new kGRU()), 4, 2), o -> o.hidden_size().get());
  }

  private void optimisers() {
    show(new OptimizerOptions(), OptionTrials::hasRate);
    show(new OptimizerCloneableAdagradOptions(), OptionTrials::hasRate);
    show(new OptimizerCloneableAdamOptions(), OptionTrials::hasRate);
    show(new OptimizerCloneableAdamWOptions(), OptionTrials::hasRate);
    show(new OptimizerCloneableLBFGSOptions(), OptionTrials::hasRate);
    show(new OptimizerCloneableRMSpropOptions(), OptionTrials::hasRate);
    show(new OptimizerCloneableSGDOptions(), OptionTrials::hasRate);
    show(new AdamOptions(0.5), OptionTrials::hasRate);
  }

  private void data() {
    show(new ChunkDatasetOptions(2, 8), o -> o.cache_size().get());
    show(new DataLoaderOptions(8), o -> o.batch_size().get());
    show(new FullDataLoaderOptions(new DataLoaderOptions(8)), o -> o.workers(3).workers());
  }

  private void collectives() {
    ReduceOp most = new ReduceOp(ReduceOp.RedOpType.MAX);
    show(new AllgatherOptions(), o -> o.timeout(new Milliseconds(40)).timeout().count());
    show(new AllreduceOptions(), o -> o.reduceOp(most).reduceOp().op_().intern());
    show(new AllreduceCoalescedOptions(), o -> o.reduceOp().op_().intern());
    show(new AllToAllOptions(), o -> o.asyncOp(false).asyncOp());
    show(new BarrierOptions(), o -> o.device_ids(vector(3, 4)).device_ids().get(1));
    show(new BroadcastOptions(), o -> o.rootRank(2).rootRank());
    show(new GatherOptions(), o -> o.rootRank(3).rootRank());
    show(new ReduceOptions(), o -> o.rootTensor(4).rootTensor());
    show(new ReduceScatterOptions(), o -> o.timeout().count());
    show(new ScatterOptions(), o -> o.rootRank(5).rootRank());
  }

  private void groups() {
    show(new Backend.Options("gloo"), o -> o.backend().getString());
    show(new DistributedBackendOptions(), o -> o.group_size(6).group_size());
    show(new ProcessGroup.MergeOptions(), o -> o.timeout().count());
    show(new ProcessGroupGloo.Options(), ProcessGroupGloo.Options::threads);
    show(new TCPStoreOptions(), TCPStoreOptions::port);
  }

  private <O> void show(O options, Function<O, Object> read) {
    String name = census.count(options).getClass().getName().replaceAll(".*\\.", "");
    System.out.println(name + " " + read.apply(options));
  }

  /** The bases leave the learning rate to each optimiser's own options. */
  private static boolean hasRate(OptimizerOptions options) {
    try {
      return options.get_lr() > 0;
    } catch (RuntimeException e) {
      if (!e.getMessage().contains("has not been overridden")) {
        throw e;
      }
      return false;
    }
  }
}
