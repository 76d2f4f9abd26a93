import demo.*;
import org.bytedeco.javacpp.BytePointer;

public class Main {
  public static void main(String[] args) {
    Links links =
        new Links()
            .text(new BytePointer("a text that is too long to be inline"))
            .title("title")
            .step(x -> x + 1);
    BytePointer start = new BytePointer("log");
    Log log = new Log(start);
    System.gc();
    log.write(" a line that is too long to be inline");

    System.out.println(
        links.text().getString() + ", " + links.title().getString() + ", " + links.run(1));
    System.out.println(
        links.title("second").title().getString() + " " + links.text((BytePointer) null).text());
    System.out.println(start.getString());
    System.out.println(log.all().getString());
  }
}
