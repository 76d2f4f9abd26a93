/** Calls the DLL. */
public final class Answer {
  public static void main(String[] args) {
    System.out.println(demo.global.api.answer());
  }
}
