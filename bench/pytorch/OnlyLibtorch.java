package bench;

/** Loads the library that it is given, with no binding, and exits. */
public final class OnlyLibtorch {
  private OnlyLibtorch() {}

  @SuppressWarnings("restricted")
  public static void main(String[] args) {
    System.load(args[0]);
    System.exit(0);
  }
}
