import demo.Archive;
import demo.Token;
import demo.global.api;

/** Drops objects that hold files. Arguments: the limit on files, and how many each object has. */
final class Archives {
  public static void main(String[] args) {
    api.limitFiles(Integer.parseInt(args[0]));
    int each = Integer.parseInt(args[1]);
    // These make it seem that no object holds a file.
    for (int i = 0; i < 5000; i++) new Token();
    for (int i = 0; i < 20_000 / each; i++) new Archive(each);
    System.out.println("all opened");
  }
}
