import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.bytedeco.javacpp.*;

public class Main {
  static final String LONG = "a text that is too long to be inline";

  public static void main(String[] args) throws Exception {
    closed();
    flags();
    sinks();
    readers();
    constants();
    droppedByJava();
    show("counted at the end", settled(() -> (int) Pointer.totalCount(), 0));
  }

  static void closed() {
    Reader reader = new Reader();
    BytePointer line = new BytePointer("");
    for (int i = 0; i < 1000; i++) {
      reader.next(line);
    }
    show("one string for many calls", Pointer.totalCount() + " " + line.limit());
    for (int i = 0; i < 1000; i++) {
      try (BytePointer fresh = new BytePointer()) {
        reader.next(fresh);
      }
    }
    show("bounded", Pointer.totalCount() < 80);
    reader.close();
    line.close();
    show("counted once closed", Pointer.totalCount());
    refused("closed", line::getString);
  }

  static void flags() {
    try (Flags flags = new Flags();
        BytePointer name = new BytePointer("nobody");
        BytePointer unset = new BytePointer();
        BytePointer folder = new BytePointer("/srv");
        var town = demo.global.api.firstTown()) {
      try (PointerScope scope = new PointerScope()) {
        flags.option("name", name);
      }
      flags.option("unset", unset);
      flags.option("town", town);
      flags.folder(folder);
      show("defaults", name.getString() + " [" + unset.getString() + "] " + town.getString());
      flags.parse("name", "Nobody");
      show("same length", (char) name.get(0));
      flags.parse("name", LONG);
      flags.parse("unset", "set");
      flags.parse("town", "Berwick-upon-Tweed");
      flags.parse("folder", "data");
      show("parsed", name.limit() + " " + name.getString() + ", " + unset.getString());
      show("other types", town.getString() + " " + folder.getString());
    }
  }

  static void sinks() {
    Sink first = new Sink();
    Sink second = new Sink();
    BytePointer output = new BytePointer(">");
    first.setOutput(output);
    second.setOutput(output);
    first.write("a");
    second.write("b");
    show("one string", first.isSameAs(second) + " " + output.getString());

    BytePointer cast = new BytePointer(output);
    BytePointer tail = output.getPointer(1);
    ByteBuffer buffer = output.asBuffer();
    first.write(LONG);
    show("casts follow", cast.limit() + " " + tail.getString());
    show("a buffer is a copy", StandardCharsets.UTF_8.decode(buffer) + " " + buffer.isReadOnly());

    output.putString("from Java, and " + LONG).put(0, (byte) 'F');
    shout(output);
    second.write("?");
    show("Java writes", output.getString());
    first.wipe();
    show("emptied", output.limit() + " [" + output.getString() + "]");
    show("past the end", thrown(() -> output.get(0)));

    output.close();
    first.write(LONG);
    refused("closed first", cast::getString);
  }

  static void readers() {
    BytePointer said = new BytePointer();
    try (Echo echo = echoInto(said)) {
      echo.say(LONG);
    }
    show("kept by a result", said.getString());
    redirect(said);
    announce(" Hear!");
    show("kept by the library", said.getString());
    redirect(null);
  }

  static void constants() throws Exception {
    BytePointer title = new BytePointer("draft");
    BytePointer line = new BytePointer();
    Sink sink = new Sink();
    Banner banner = new Banner(title);
    banner.add(line);
    banner.add(LONG);
    sink.setOutput(line);
    sink.write("written");
    title.putString("final");
    collect();
    show("const", banner.text().getString());
  }

  static void droppedByJava() throws Exception {
    Flags flags = new Flags();
    flags.option("name", new BytePointer());
    Echo echo = echoInto(new BytePointer());
    Banner banner = new Banner(LONG);
    for (int i = 0; i < 100; i++) {
      banner.add(new BytePointer("-"));
    }
    collect();
    flags.parse("name", LONG);
    echo.say(LONG);
    show("dropped by Java", banner.text().limit());
  }
}
