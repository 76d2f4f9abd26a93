package bench;

final class Adder {
  private Adder() {}

  static int add(int a, int b) {
    return api.Api.addCompiled(a, b);
  }
}
