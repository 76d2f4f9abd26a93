import static org.bytedeco.pytorch.global.torch.set_num_threads;
import static support.Checks.show;

import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.extras.Weights;

/** The GPT-2 of examples/ gives the tokens that Python's transformers does, in flat memory. */
public class Gpt2Tokens {
  private static final String MODEL = "distilbert/distilgpt2";
  private static final List<String> PROMPTS =
      List.of(
          "The nutmeg trade began when",
          "def fibonacci(n):\n    if n <= 1:\n\t",
          "They'll pay 1,234.50 € — naïve, 香料 🌶\u00a0 \"C:\\x\"<|endoftext|>It's");
  private static final int NEW_TOKENS = 40;
  private static final int WARM_UP = 50;
  private static final int MEASURED = 400;

  /** The logits of the measured tokens alone come to 80 MB. */
  private static final long MOST_GROWTH = 48L << 20;

  public static void main(String[] args) throws IOException, InterruptedException {
    set_num_threads(1);
    Path folder = Hub.folder(MODEL, Generate.FILES);
    Files.writeString(Path.of("prompts"), String.join("\0", PROMPTS));
    new Python(args[0], "gpt2_tokens.py").run(folder.toString(), "" + NEW_TOKENS);
    Map<String, Tensor> python = Weights.load(Path.of("tokens.pt"));
    Tokenizer tokenizer = new Tokenizer(folder);
    Gpt2 model = Gpt2.load(folder);
    for (int i = 0; i < PROMPTS.size(); i++) {
      long[] prompt = tokenizer.encode(PROMPTS.get(i));
      List<Long> tokens = new ArrayList<>(Arrays.stream(prompt).boxed().toList());
      model.generate(prompt, NEW_TOKENS, tokens::add);
      List<Long> expected = list(python.get("" + i));
      show(
          "prompt " + i,
          tokens.equals(expected) ? "gives Python's tokens" : tokens + " " + expected);
      show("and decodes to itself", tokenizer.decode(prompt).equals(PROMPTS.get(i)));
    }
    memory(model, tokenizer.encode(PROMPTS.getFirst()));
    Failures.expect("too long", "at most 1024", () -> model.generate(new long[1], 1024, t -> true));
    Generate.main(new String[] {folder.toString(), PROMPTS.getFirst(), "12"});
  }

  private static void memory(Gpt2 model, long[] prompt) {
    List<Long> resident = new ArrayList<>();
    List<Long> objects = new ArrayList<>();
    model.generate(
        prompt,
        WARM_UP + MEASURED,
        token -> resident.add(Pointer.physicalBytes()) && objects.add(Pointer.totalCount()));
    long growth = resident.getLast() - resident.get(WARM_UP);
    System.err.println("Resident memory grew by " + growth + " bytes");
    show("memory is flat", growth < MOST_GROWTH && objects.getLast() <= objects.get(WARM_UP));
  }

  private static List<Long> list(Tensor tensor) {
    long[] tokens = new long[(int) tensor.numel()];
    tensor.<LongBuffer>createBuffer().get(tokens);
    return Arrays.stream(tokens).boxed().toList();
  }
}
