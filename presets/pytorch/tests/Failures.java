/** Checks the messages of calls that must fail. */
final class Failures {
  private Failures() {}

  static void expect(String what, String phrase, Runnable action) {
    System.out.println(what + ": " + outcome(phrase, action));
  }

  /** Returns the phrase if the action throws with it, and otherwise what happened. */
  static String outcome(String phrase, Runnable action) {
    try {
      action.run();
      return "nothing was thrown";
    } catch (RuntimeException e) {
      return String.valueOf(e.getMessage()).contains(phrase) ? phrase : e.toString();
    }
  }
}
