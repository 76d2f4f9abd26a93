import demo.Crate;
import demo._demo;

public class Main {
  public static void main(String[] args) {
    try (Crate crate = new Crate()) {
      _demo whole = crate.whole();
      System.out.println(whole.n() + " " + crate.outer().n() + " " + crate.inner().n());
      System.out.println(crate.state().value + " " + crate.spare().n());
    }
  }
}
