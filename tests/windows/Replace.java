import demo.global.api;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bytedeco.javacpp.Loader;
import org.sunda.internal.platform.NativeCache;

/** Has the cache put something else in place of a DLL that is loaded. */
public final class Replace {
  public static void main(String[] args) throws Exception {
    Path loaded = Path.of(Loader.load(api.class));
    Path other = Files.writeString(Path.of("other"), "replaced");
    NativeCache.unpack(other.toUri().toURL(), loaded);
    System.out.println(Files.readString(loaded) + " " + api.answer());
  }
}
