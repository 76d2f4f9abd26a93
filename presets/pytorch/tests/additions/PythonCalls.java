import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.refused;
import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.extras.Weights;

/** Calls as someone coming from Python writes them give Python's values. */
public class PythonCalls {
  private static Reference python;

  public static void main(String[] args) throws IOException {
    python = new Reference(args[0], "natural_calls");
    Tensor x = Inputs.wave(1, 6, 6);
    layers(x);
    arrays(x);
    tensors(x);
    functions(x);
    training(x);
    show("values compared", python.finish().size());
    Weights.save(Map.of("x", x), Path.of("x.pt"));
    IValue loaded = pickle_load(Files.readAllBytes(Path.of("x.pt")));
    show("a pickle", loaded.toGenericDict().at(new IValue("x")).toTensor().equal(x));
    refused("ragged rows", () -> Tensor.create(new int[][] {{1, 2}, {3}}));
    refused("rows of text", () -> Tensor.create(new String[][] {{"a"}}));
    refused("an index with a name", () -> x.index(":, i"));
    refused("an index with a gap", () -> x.index("0,,1"));
  }

  private static void layers(Tensor x) {
    python.check("layer_norm", new LayerNormImpl(6).forward(x));
    python.check("layer_norm_eps", new LayerNormImpl(new LayerNormOptions(6).eps(0.5)).forward(x));
    EmbeddingImpl embedding = new EmbeddingImpl(new EmbeddingOptions(10, 4).padding_idx(0));
    python.check("embedding", Inputs.withKnownWeights(embedding).forward(Inputs.longs(0, 3)));
    DropoutImpl dropout = new DropoutImpl(0.1);
    dropout.eval();
    python.check("dropout", dropout.forward(x));
  }

  private static void arrays(Tensor x) {
    python.check("rows", Tensor.create(new long[][] {{1, 2}, {3, 4}}));
    python.check("cube", Tensor.create(new float[][][] {{{1.5f}, {2.5f}}}));
    python.check("floats", Tensor.create(x.t().toFloatArray()));
    python.check("longs", Tensor.create(x.mul(10).toLongArray()));
    python.check("booleans", Tensor.create(x.gt(0).toBooleanArray()));
    python.check("double", Tensor.create(x.to(kFloat()).toDoubleArray(), 6, 6));
    show("integers", x.mul(10).toIntArray()[0] + " " + zeros(0).toIntArray().length);
  }

  private static void tensors(Tensor x) {
    python.check("sum", x.sum(1));
    python.check("sum_keepdim", x.sum(1, true));
    python.check("mean", x.mean(1));
    python.check("mean_keepdim", x.mean(1, true));
    python.check("amax_keepdim", x.amax(0, true));
    python.check("amin_keepdim", x.amin(0, true));
    python.check("nansum_keepdim", x.nansum(0, true));
    python.check("logsumexp_keepdim", x.logsumexp(0, true));
    python.check("softmax", x.softmax(-1));
    python.check("clamp_min", x.clamp_min(1e-9));
    python.check("clamp", x.clamp(0.0, 1.0));
    python.check("pow", x.pow(2));
    python.check("gt", x.gt(0.5));
    python.check("masked_fill", x.masked_fill(x.round().eq(0), -1e9));
    python.check("slice", x.slice(1, 0, 5));
    python.check("row", x.get(0));
    python.check("column", x.index(":, 0"));
    python.check("index", x.index("..., 1:-1:2, None"));
    python.check("written", x.clone().index_put_("1:, ::2", 7).index_put_("0", x.get(5)));
    python.check("topk", x.topk(5).get1());
    python.check("norm", x.norm(2, 1, true));
  }

  private static void functions(Tensor x) {
    Tensor batch = x.unsqueeze(0);
    python.check("normalize", normalize(x));
    python.check("cat", cat(x, x));
    python.check("cat_columns", cat(List.of(x, x.neg()), 1));
    python.check("stack", stack(x, x.neg()));
    python.check("arange", arange(5));
    python.check("zeros", zeros(new long[] {2, 3}, ScalarType.Long));
    python.check("attention", scaled_dot_product_attention(batch, batch, batch, x));
    python.check("einsum", einsum("ij,jk->ik", x, x));
    python.check("cross_entropy", cross_entropy(x, x.softmax(1)));
  }

  /** The second half is another optimiser's, which reads the first one's state from a file. */
  private static void training(Tensor x) {
    LinearImpl model = Inputs.withKnownWeights(new LinearImpl(6, 2));
    AdamWOptions options = new AdamWOptions(2e-5).weight_decay(0.01);
    options.betas().put(0.5, 0.99);
    AdamW first = new AdamW(model.parameters(), options);
    first.param_groups().get(0).options().set_lr(0.1);
    train(model, first, x);
    save(first, "optimiser.pt");
    AdamW second = new AdamW(model.parameters(), new AdamWOptions());
    load(second, "optimiser.pt");
    train(model, second, x);
    python.check("trained", model.weight());
    model.to(ScalarType.BFloat16);
    python.check("bfloat16", model.bias());
    show("the first name", model.named_parameters().get(0).key().getString());
  }

  private static void train(LinearImpl model, AdamW optimiser, Tensor x) {
    for (int step = 0; step < 2; step++) {
      optimiser.zero_grad();
      model.forward(x).pow(2).sum().backward();
      clip_grad_norm_(model.parameters(), 1.0);
      optimiser.step();
    }
  }
}
