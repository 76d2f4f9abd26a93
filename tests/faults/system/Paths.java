import demo.global.api;
import java.nio.charset.StandardCharsets;
import org.bytedeco.javacpp.BytePointer;

/** Passes paths that are not ASCII, in every way that a path can cross. */
final class Paths {
  public static void main(String[] args) {
    System.out.println(api.codePointsIn("aé日😀"));
    show(api.inFolder(new BytePointer("ñ", StandardCharsets.UTF_8)));
    BytePointer changed = new BytePointer("日", StandardCharsets.UTF_8);
    api.extend(changed);
    show(changed);
    System.out.println(
        api.edited(
            path -> {
              show(path);
              path.putString("aéb", StandardCharsets.UTF_8);
            }));

    BytePointer stored = new BytePointer("é", StandardCharsets.UTF_8);
    api.setPath(stored);
    api.extendStored();
    show(stored);
    // Two letters in place of the two bytes of the first.
    stored.put(0, (byte) 'a').put(1, (byte) 'b');
    show(stored);
    System.out.println(api.codePointsInStored());
  }

  private static void show(BytePointer path) {
    System.out.println(path.getString(StandardCharsets.UTF_8).codePoints().boxed().toList());
  }
}
