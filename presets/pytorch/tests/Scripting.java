import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import org.bytedeco.pytorch.*;

/** TorchScript is compiled from text and run, and values are saved and read back. */
public class Scripting {
  public static void main(String[] args) {
    functions();
    modules();
    pickles();
    archives();
  }

  private static void functions() {
    CompilationUnit unit =
        compile(
            """
            def power(x: Tensor, n: int) -> Tuple[Tensor, str]:
                result = torch.ones_like(x)
                for _ in range(n):
                    result = result * x
                assert n >= 0, "a negative power"
                return result, "to the " + str(n)
            """);
    Function power = unit.get_function(new QualifiedName("power"));
    IValue base = new IValue(Tensor.create(2f, 3f));
    TupleElements result = power.apply(new IValueVector(base, new IValue(3))).toTuple().elements();
    show(
        power.name().getString(),
        result.get(1).toStringRef().getString() + " " + Text.of(result.get(0).toTensor()));
    Failures.expect(
        "assert", "a negative power", () -> power.apply(new IValueVector(base, new IValue(-1))));
    Failures.expect(
        "one argument",
        "missing value for argument 'n'",
        () -> power.apply(new IValueVector(base)));
    Failures.expect("bad script", "undefined value y", () -> compile("def f(x):\n    return y\n"));
  }

  private static void modules() {
    JitModule module = new JitModule(new QualifiedName("Scale"));
    module.register_parameter("factor", Tensor.create(2f, -1f), false);
    module.define("def forward(self, x):\n    return x * self.factor\n");
    module.save("scale.pt");
    JitModule loaded = load("scale.pt");
    show(
        "loaded module", Text.of(loaded.forward(new IValueVector(new IValue(ones(2)))).toTensor()));
    named_parameter_list parameters = loaded.named_parameters();
    for (var it = parameters.begin(); it.notEquals(parameters.end()); it.increment()) {
      NamedTensor parameter = it.multiply();
      show(parameter.name().getString(), Text.of(parameter.value()));
    }
  }

  private static void pickles() {
    Tuple tuple =
        Tuple.create(new IValue(Tensor.create(1, 2)), new IValue("näme"), new IValue(2.5));
    byte[] bytes = pickle_save(new IValue(tuple)).get();
    TupleElements back = pickle_load(new ByteVector(bytes)).toTuple().elements();
    show(
        "pickled",
        Text.of(back.get(0).toTensor())
            + " "
            + back.get(1).toStringRef().getString().equals("näme")
            + " "
            + back.get(2).toDouble());
  }

  private static void archives() {
    OutputArchive inner = new OutputArchive();
    inner.write("weights", Tensor.create(3.0, 4.0));
    OutputArchive outer = new OutputArchive();
    outer.write("layer", inner);
    outer.write("epoch", new IValue(7L));
    outer.save_to("archive.pt");

    InputArchive archive = new InputArchive();
    archive.load_from("archive.pt");
    InputArchive layer = new InputArchive();
    archive.read("layer", layer);
    Tensor weights = new Tensor();
    layer.read("weights", weights);
    IValue epoch = new IValue();
    show(
        "archived",
        archive.keys().size()
            + " keys "
            + Text.of(weights)
            + " "
            + archive.try_read("epoch", epoch)
            + " "
            + epoch.toInt());
    Failures.expect(
        "another key", "No such serialized tensor 'layer.bias'", () -> layer.read("bias", weights));
  }
}
