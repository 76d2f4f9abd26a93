package org.sunda.tests.apis;

/**
 * A random C++ header in a namespace of its own, and the same calls of it in both languages. Each
 * function's result depends on which function it is, on its receiver and on all its arguments.
 *
 * @param cpp statements that print a line for each call
 * @param java the same, once a {@link Report} has filled in the names
 */
public record RandomApi(String name, String header, String cpp, String java) {
  public static RandomApi of(int seed) {
    Script script = new Script("random" + seed);
    new Author(new Dice(seed), script).write();
    return script.finish();
  }
}
