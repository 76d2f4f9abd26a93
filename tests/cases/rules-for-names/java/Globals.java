class Globals {
  public static int dozens(int count) {
    return count * fromAnotherFolder();
  }
}
