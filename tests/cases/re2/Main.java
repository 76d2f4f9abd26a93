import org.bytedeco.javacpp.*;
import re2.*;

public class Main {
  public static void main(String[] args) {
    try (RE2 pattern = new RE2("(?P<spice>\\w+): (\\d+) (kg|g)")) {
      System.out.println("ok " + pattern.ok() + ", groups " + pattern.NumberOfCapturingGroups());
      System.out.println("spice is group " + pattern.NamedCapturingGroups().get("spice"));

      String text = "hold 2, nutmeg: 450 kg";
      String[] groups = new String[4];
      boolean found =
          pattern.Match(text, 0, text.length(), RE2.Anchor.UNANCHORED, groups, groups.length);
      System.out.println(found + " " + String.join("|", groups));

      BytePointer edited = new BytePointer("mace: 3 kg; clove: 80 g");
      int count = RE2.GlobalReplace(edited, pattern, new BytePointer("\\2\\3 of \\1"));
      System.out.println(count + " " + edited.getString());
    }
    RE2.Options quiet = new RE2.Options();
    quiet.set_log_errors(false);
    RE2 broken = new RE2("(open", quiet);
    System.out.println(broken.error_code() + " " + broken.error().getString());
  }
}
