public class Main {
  public static void main(String[] args) {
    System.out.println(new demo.String() + " " + new demo.String().length("abc", 1));
    demo.Object object = new demo.Object();
    System.out.println(
        object._toString()
            + " "
            + object._clone()
            + " "
            + object._put(null)
            + " "
            + object.sizeOf(new demo.String()));
    System.out.println(
        new demo.Pointer().Words()
            + " "
            + demo.Pointer.Args
            + " "
            + new demo.Pointer.Deallocator().n());
    System.out.println(new demo.Override().outer().n() + " " + demo._record.of(null).n());
    System.out.println(java.util.Arrays.toString(demo.Override.Kind.values()));
    System.out.println(demo.global.api.QUOTED.equals("a \"b\" \\" + "u0022 `c` $0 \n\t\u00e9"));
  }
}
