import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;

/** Continues a text with GPT-2, always taking the likeliest token. */
public class Generate {
  static final String[] FILES = {"config.json", "vocab.json", "merges.txt", "model.safetensors"};

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length != 3 || !args[2].matches("\\d{1,9}")) {
      System.err.println("Usage: Generate.java HUB_NAME_OR_FOLDER PROMPT NEW_TOKENS");
      System.exit(2);
    }
    Path folder = Hub.folder(args[0], FILES);
    Tokenizer tokenizer = new Tokenizer(folder);
    LongStream.Builder tokens = LongStream.builder();
    Gpt2.load(folder)
        .generate(
            tokenizer.encode(args[1]),
            Integer.parseInt(args[2]),
            token -> {
              if (token == tokenizer.endOfText()) {
                return false;
              }
              tokens.add(token);
              return true;
            });
    System.out.println(args[1] + tokenizer.decode(tokens.build().toArray()));
  }
}
