class Preset {
  public static String version() {
    return "1.0";
  }
}
