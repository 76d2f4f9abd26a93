/** Does nothing but load a binding and call it. */
public class FirstCall {
  public static void main(String[] args) {
    System.out.println(store.global.store.version());
  }
}
