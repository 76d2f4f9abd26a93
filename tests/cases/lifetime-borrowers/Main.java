import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import java.lang.ref.Reference;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    borrowers();
    report("borrowers dropped");
    temporaries();
    lent();
    stored();
    report("shelf dropped");
    System.out.println("its destructor saw " + Shelf.pagesAtEnd());
  }

  static void report(String when) throws InterruptedException {
    collect();
    System.out.println(when + ": " + alive() + " books, " + cursors() + " cursors");
  }

  static void borrowers() throws InterruptedException {
    Cursor made = new Cursor(new Book());
    Cursor returned = open(new Book());
    for (int i = 0; i < 150; i++) {
      returned = returned.next();
    }
    report("after a loop");
    System.out.println("left " + made.left() + " " + returned.left());

    Book book = new Book();
    Cursor cursor = open(book).next();
    book.close();
    System.out.println("dead with its book " + isDead(cursor::left));
  }

  static void temporaries() throws InterruptedException {
    Slice ofString = new Slice("a string too long for the small-string buffer").tail();
    Slice ofChars = new Slice("characters", 4).tail();
    Slice ofPointer = new Slice(new BytePointer("pointer"), 5).tail();
    Title title = new Title("a view");

    new Slice("something else, which would overwrite the others").text();
    collect();
    System.out.println(
        ofString.text().getString()
            + "|"
            + ofChars.text().getString()
            + "|"
            + ofPointer.text().getString()
            + "|"
            + title.text().getString());
  }

  static void lent() throws InterruptedException {
    collect();
    long before = Pointer.totalBytes();
    try (IntPointer memory = new IntPointer(1000).put(7);
        Blob blob = Blob.of(memory)) {
      archive(blob);
    }
    collect();
    System.out.println(
        "lent " + readArchive() + " in " + (Pointer.totalBytes() - before) + " bytes");
    burnArchive();
    System.out.println("returned " + (Pointer.totalBytes() - before));
  }

  static void stored() throws InterruptedException {
    Shelf shelf = new Shelf(new Book());
    for (int i = 0; i < 20; i++) {
      shelf.setSecond(new Book());
      shelf.third(new Book());
      shelf.count(new Book());
    }
    report("on a shelf");
    System.out.println("pages " + shelf.pages());
    Reference.reachabilityFence(shelf);
  }
}
