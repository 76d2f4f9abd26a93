import java.io.IOException;
import java.net.URISyntaxException;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.Optimizer;

/** Every module, optimiser and options class in the jar works, as in reference/nn_sweep.py. */
public class NnSweep {
  public static void main(String[] args) throws IOException, URISyntaxException {
    Reference reference = new Reference(args[0], "nn_sweep");
    Census census = new Census();
    Trials trials = new Trials(reference, census);
    new LayerTrials(trials).run();
    new LossTrials(trials).run();
    new FunctionTrials(trials).run();
    new OptimiserTrials(trials).run();
    new OptionTrials(census).run();
    reference.finish();
    census.report("modules", Module.class, "\\w+Impl");
    census.report("optimisers", Optimizer.class, ".*");
    // JavaCPP has no profiler, so this program cannot name its options.
    census.report("options classes", Pointer.class, "(?!Profiler).*Options(Base)?");
  }
}
