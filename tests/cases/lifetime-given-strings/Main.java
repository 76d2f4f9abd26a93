import static support.Checks.*;

import demo.*;
import org.bytedeco.javacpp.BytePointer;

public class Main {
  public static void main(String[] args) {
    Tag tag = new Tag();
    tag.adopt("replaced, and too long to be inline");
    tag.adopt(new BytePointer("kept, and too long to be inline"));
    show("released", tag.release().getString());
    show("again", tag.release());
    tag.adopt("dropped");
    tag.adopt((String) null);
    show("emptied", tag.release());
  }
}
