import static org.bytedeco.pytorch.global.torch.*;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.DataParallel;
import org.bytedeco.pytorch.extras.Weights;

/** Fits a curve, with each process taking a share of every batch. Saves to a file if given one. */
public class TrainInParallel {
  static final int STEPS = 60;

  /** Divides evenly among up to six processes. */
  private static final int BATCH = 120;

  static SequentialImpl model(long seed) {
    manual_seed(seed);
    SequentialImpl model = new SequentialImpl();
    model.push_back(new LinearImpl(2, 16));
    model.push_back(new TanhImpl());
    model.push_back(new LinearImpl(16, 1));
    return model;
  }

  static SGD optimiser(SequentialImpl model) {
    return new SGD(model.parameters(), new SGDOptions(0.05).momentum(0.9));
  }

  /** The same in every process. */
  static Tensor batch(int step) {
    manual_seed(step);
    return randn(BATCH, 2);
  }

  static Tensor loss(SequentialImpl model, Tensor points) {
    return mse_loss(model.forward(points).flatten(), points.sin().sum(1));
  }

  public static void main(String[] args) throws IOException {
    try (DataParallel ranks = DataParallel.fromEnvironment(Duration.ofMinutes(2))) {
      SequentialImpl model = model(ranks.rank());
      ranks.broadcast(model);
      SGD optimiser = optimiser(model);
      for (int step = 0; step < STEPS; step++) {
        try (PointerScope scope = new PointerScope()) {
          optimiser.zero_grad();
          Tensor loss = loss(model, batch(step).tensor_split(ranks.worldSize()).get(ranks.rank()));
          loss.backward();
          ranks.averageGradients(model);
          optimiser.step();
          if (step % 10 == 0 && ranks.rank() == 0) {
            System.out.printf(Locale.ROOT, "step %2d  loss %.3f%n", step, loss.item_float());
          }
        }
      }
      if (args.length > 0) {
        Weights.save(model, Path.of(args[0]));
      }
    }
  }
}
