import static org.bytedeco.pytorch.global.torch.*;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongPredicate;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;
import org.bytedeco.pytorch.extras.Weights;

/** GPT-2 for inference, under the parameter names of Hugging Face's checkpoints. */
final class Gpt2 extends Module {
  record Config(long vocabulary, long context, long width, long layers, long heads, double eps) {
    static Config read(Path file) throws IOException {
      JsonObject json = new Gson().fromJson(Files.readString(file), JsonObject.class);
      return new Config(
          field(json, "vocab_size").getAsLong(),
          field(json, "n_positions").getAsLong(),
          field(json, "n_embd").getAsLong(),
          field(json, "n_layer").getAsLong(),
          field(json, "n_head").getAsLong(),
          field(json, "layer_norm_epsilon").getAsDouble());
    }

    private static JsonElement field(JsonObject json, String key) throws IOException {
      if (json == null || !json.has(key)) {
        throw new IOException("config.json has no " + key + ". Choose a GPT-2 model.");
      }
      return json.get(key);
    }

    LayerNormImpl norm() {
      return new LayerNormImpl(new LayerNormOptions(new LongVector(new long[] {width})).eps(eps));
    }
  }

  /** A linear layer whose weight is transposed, as the checkpoints have it. */
  private static final class Projection extends Module {
    private final Tensor weight;
    private final Tensor bias;

    Projection(long inputs, long outputs) {
      weight = register_parameter("weight", zeros(inputs, outputs));
      bias = register_parameter("bias", zeros(outputs));
    }

    Tensor forward(Tensor x) {
      return addmm(bias, x, weight);
    }
  }

  private static final class Attention extends Module {
    private final long heads;
    private final Projection in;
    private final Projection out;

    Attention(Config config) {
      heads = config.heads;
      in = register_module("c_attn", new Projection(config.width, 3 * config.width));
      out = register_module("c_proj", new Projection(config.width, config.width));
    }

    /** The cache has the keys and values of {@code seen} tokens, and gains those of x. */
    Tensor forward(Tensor x, Tensor cache, long seen) {
      long count = x.size(0);
      Tensor projected = in.forward(x).view(count, 3, heads, -1).permute(1, 2, 0, 3);
      cache.narrow(2, seen, count).copy_(projected.narrow(0, 1, 2));
      Tensor known = cache.narrow(2, 0, seen + count);
      Tensor visible = ones(count, seen + count).tril(seen).to(ScalarType.Bool);
      Tensor mixed =
          scaled_dot_product_attention(
              projected.select(0, 0),
              known.select(0, 0),
              known.select(0, 1),
              new TensorOptional(visible));
      return out.forward(mixed.transpose(0, 1).reshape(count, -1));
    }
  }

  private static final class Block extends Module {
    private final LayerNormImpl beforeAttention;
    private final Attention attention;
    private final LayerNormImpl beforeMlp;
    private final SequentialImpl mlp = register_module("mlp", new SequentialImpl());

    Block(Config config) {
      beforeAttention = register_module("ln_1", config.norm());
      attention = register_module("attn", new Attention(config));
      beforeMlp = register_module("ln_2", config.norm());
      mlp.push_back("c_fc", new Projection(config.width, 4 * config.width));
      mlp.push_back("act", new GELUImpl(new GELUOptions().approximate("tanh")));
      mlp.push_back("c_proj", new Projection(4 * config.width, config.width));
    }

    Tensor forward(Tensor x, Tensor cache, long seen) {
      Tensor attended = x.add(attention.forward(beforeAttention.forward(x), cache, seen));
      return attended.add(mlp.forward(beforeMlp.forward(attended)));
    }
  }

  private final Config config;
  private final EmbeddingImpl words;
  private final EmbeddingImpl places;
  private final ModuleListImpl blocks = register_module("h", new ModuleListImpl());
  private final LayerNormImpl norm;

  private Gpt2(Config config) {
    this.config = config;
    words = register_module("wte", new EmbeddingImpl(config.vocabulary, config.width));
    places = register_module("wpe", new EmbeddingImpl(config.context, config.width));
    for (int i = 0; i < config.layers; i++) {
      blocks.push_back(new Block(config));
    }
    norm = register_module("ln_f", config.norm());
  }

  static Gpt2 load(Path folder) throws IOException {
    Gpt2 model = new Gpt2(Config.read(folder.resolve("config.json")));
    Path shards = folder.resolve("model.safetensors.index.json");
    Path file = Files.exists(shards) ? shards : folder.resolve("model.safetensors");
    Weights.load(model, file, Gpt2::ownName);
    return model;
  }

  /** Checkpoints also hold the causal masks, which are not learned. */
  private static String ownName(String name) {
    boolean isMask = name.matches(".*\\.attn\\.(masked_)?bias");
    return isMask ? null : name.replaceFirst("^transformer\\.", "");
  }

  /** Gives the listener each likeliest next token, until it returns false or has had enough. */
  void generate(long[] prompt, int count, LongPredicate listener) {
    long length = prompt.length + (long) count;
    if (prompt.length == 0 || count < 0 || length > config.context) {
      throw new IllegalArgumentException(
          "Cannot add %d tokens to %d. Give a prompt, and ask for at most %d in all."
              .formatted(count, prompt.length, config.context));
    }
    try (NoGradGuard guard = new NoGradGuard();
        Tensor caches =
            zeros(config.layers, 2, config.heads, length, config.width / config.heads)) {
      long[] unseen = prompt;
      long seen = 0;
      for (int i = 0; i < count; i++) {
        long next = likeliest(unseen, caches, seen);
        if (!listener.test(next)) {
          return;
        }
        seen += unseen.length;
        unseen = new long[] {next};
      }
    }
  }

  private long likeliest(long[] tokens, Tensor caches, long seen) {
    try (PointerScope scope = new PointerScope()) {
      Tensor x =
          words.forward(Tensor.create(tokens)).add(places.weight().narrow(0, seen, tokens.length));
      for (int i = 0; i < config.layers; i++) {
        x = ((Block) blocks.get(i)).forward(x, caches.select(0, i), seen);
      }
      return words.weight().mv(norm.forward(x.select(0, -1))).argmax().item_long();
    }
  }
}
