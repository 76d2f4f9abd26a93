import static org.bytedeco.pytorch.global.torch.*;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;

/** A CNN trains as in reference/resuming.py, and a stop half way through changes nothing. */
public class Resuming {
  private static final int EPOCHS = 5;
  private static final int STOP = 3;

  private final Cnn model = new Cnn();
  private final AdamW optimiser;
  private final StepLR schedule;

  private Resuming() {
    model.to(new Device(kCPU()), false);
    AdamWOptions options = new AdamWOptions(0.02);
    options.weight_decay().put(0.1);
    optimiser = new AdamW(model.parameters(), options);
    schedule = new StepLR(optimiser, 2, 0.5);
  }

  public static void main(String[] args) throws IOException {
    set_num_threads(1);
    Reference reference = new Reference(args[0], "resuming");
    Resuming whole = fresh();
    List<Float> losses = whole.train(new Stripes(), EPOCHS);
    reference.check("losses", tensorOf(losses));
    reference.check("logits", whole.logits());
    reference.finish();
    System.out.println("steps " + losses.size());

    Resuming first = fresh();
    List<Float> pieces = first.train(new Stripes(), STOP);
    first.save();
    Resuming second = new Resuming();
    second.load();
    pieces.addAll(second.train(new Stripes(), EPOCHS));
    System.out.println("resumed with the same losses " + pieces.equals(losses));
    System.out.println("and the same model " + second.logits().equal(whole.logits()));

    Stripes damaged =
        new Stripes() {
          @Override
          public Example get(long index) {
            if (index == 20) {
              throw new IllegalStateException("image 20 is damaged");
            }
            return super.get(index);
          }
        };
    Failures.expect("a worker fails", "image 20 is damaged", () -> fresh().train(damaged, 1));
  }

  private static Resuming fresh() {
    Resuming run = new Resuming();
    Inputs.withKnownWeights(run.model);
    return run;
  }

  /** Trains up to an epoch, and returns the loss of each step. */
  private List<Float> train(Stripes dataset, int lastEpoch) {
    List<Float> losses = new ArrayList<>();
    DataLoaderOptions options = new DataLoaderOptions(8);
    options.workers().put(2);
    ExampleStack stack = new ExampleStack();
    model.train(true);
    try (dataset;
        JavaRandomDataLoader loader =
            new JavaRandomDataLoader(dataset, new RandomSampler(Stripes.SIZE), options)) {
      for (int epoch = model.epochs.item_int(); epoch < lastEpoch; epoch++) {
        manual_seed(epoch);
        for (ExampleVectorIterator it = loader.begin();
            !it.equals(loader.end());
            it = it.increment()) {
          try (PointerScope scope = new PointerScope()) {
            losses.add(step(stack.apply_batch(it.access())));
          }
        }
        schedule.step();
        model.epochs.add_(new Scalar(1));
      }
    }
    return losses;
  }

  private float step(Example batch) {
    optimiser.zero_grad();
    Tensor loss = cross_entropy(model.forward(batch.data()), batch.target());
    System.gc();
    loss.backward();
    clip_grad_norm_(model.parameters(), 1.0);
    optimiser.step();
    return loss.item_float();
  }

  private void save() {
    OutputArchive weights = new OutputArchive();
    model.save(weights);
    weights.save_to("model.pt");
    OutputArchive moments = new OutputArchive();
    optimiser.save(moments);
    moments.write("rate", new IValue(optimiser.param_groups().get(0).options().get_lr()));
    moments.save_to("optimiser.pt");
  }

  private void load() {
    InputArchive weights = new InputArchive();
    weights.load_from("model.pt");
    model.load(weights);
    // A scheduler cannot be saved, so it is brought to the same count of steps.
    for (int epoch = 0; epoch < model.epochs.item_int(); epoch++) {
      schedule.step();
    }
    InputArchive moments = new InputArchive();
    moments.load_from("optimiser.pt");
    optimiser.load(moments);
    IValue rate = new IValue();
    moments.read("rate", rate);
    optimiser.param_groups().get(0).options().set_lr(rate.toDouble());
  }

  private Tensor logits() {
    model.eval();
    return model.forward(
        stack(new TensorVector(Stripes.image(0), Stripes.image(1), Stripes.image(2))));
  }

  private static Tensor tensorOf(List<Float> values) {
    return Tensor.create(values.stream().mapToDouble(Float::doubleValue).toArray())
        .to(ScalarType.Float);
  }
}
