package org.sunda.tests.lifetimes;

import java.util.List;
import java.util.Random;

/**
 * One way in which a keeper has items. In its texts, {@code Item}, {@code Route} and {@code Keeper}
 * stand for one seed's classes, and {@code $} for the feature's number.
 *
 * @param total statements that add what it has to {@code sum}
 * @param ending statements for the destructor
 * @param java the call that tells the exercise of it
 */
record Feature(String member, List<Method> methods, String total, String ending, String java) {
  record Method(String result, String signature, String body) {}

  private static final String SUM_OF_ONE = "if (m$) sum += m$->value();";
  private static final String SUM_OF_ALL = "for (const auto& each : m$) sum += each->value();";

  /** Some names suggest storing, and some say nothing. */
  private static String verb(Random random, String usual) {
    return pick(random, usual, usual, "use", "enrol", "watch") + "$";
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static Method action(String signature, String body) {
    return new Method("void", signature, body);
  }

  static Feature slot(Random random) {
    String name = verb(random, "set");
    Method setter =
        switch (random.nextInt(3)) {
          case 0 -> action(name + "(Item* item)", "m$ = item;");
          case 1 -> action(name + "(Item* item)", "if (!item) return; m$ = item;");
          default -> action(name + "(Item& item)", "m$ = &item;");
        };
    String emptier = pick(random, "clear$", "forget$");
    return new Feature(
        "Item* m$ = nullptr;",
        List.of(
            setter,
            action(emptier + "()", "m$ = nullptr;"),
            new Method("Item*", "get$() const", "return m$;")),
        SUM_OF_ONE,
        "",
        "slot(Keeper::%s, Keeper::%s, Keeper::get$)".formatted(name, emptier));
  }

  static Feature route(Random random) {
    String name = verb(random, "configure");
    return new Feature(
        "Route m$;",
        List.of(
            action(name + pick(random, "(const Route& route)", "(Route route)"), "m$ = route;"),
            action("clear$()", "m$ = {};"),
            new Method("Route", "get$() const", "return m$;")),
        "if (m$.item) sum += m$.item->value();",
        "",
        "slot((k, i) -> k.%s(new Route().item(i)), Keeper::clear$, k -> k.get$().item())"
            .formatted(name));
  }

  static Feature list(Random random) {
    String name = verb(random, "add");
    String remover = pick(random, "remove$", "drop$");
    String container = pick(random, "vector", "deque", "list", "multiset");
    boolean isSet = container.equals("multiset");
    return new Feature(
        "std::%s<Item*> m$;".formatted(container),
        List.of(
            action(name + "(Item* item)", isSet ? "m$.insert(item);" : "m$.push_back(item);"),
            action(remover + "(Item* item)", isSet ? "m$.erase(item);" : "std::erase(m$, item);"),
            action("clear$()", "m$.clear();")),
        SUM_OF_ALL,
        "",
        "list(Keeper::%s, Keeper::%s, Keeper::clear$)".formatted(name, remover));
  }

  static Feature text(Random random) {
    String name = verb(random, "set");
    return new Feature(
        "const char* m$ = nullptr;",
        List.of(action(name + "(const char* text)", "m$ = text;")),
        "for (const char* c = m$; c && *c; ++c) sum += *c;",
        "",
        "text(Keeper::%s)".formatted(name));
  }

  static Feature child(Random random) {
    String name = verb(random, "set");
    return new Feature(
        "std::unique_ptr<Item> m$;",
        List.of(
            action(name + "(Item* item)", "m$.reset(item);"), action("clear$()", "m$.reset();")),
        SUM_OF_ONE,
        "",
        "children(true, Keeper::%s, Keeper::clear$)".formatted(name));
  }

  /** No header shows that a library's destructor deletes through a raw pointer. */
  static Feature children(Random random, boolean areBodiesVisible) {
    String name = verb(random, "add");
    boolean isRaw = areBodiesVisible && random.nextBoolean();
    String deleting = isRaw ? "for (Item* each : m$) delete each;" : "";
    return new Feature(
        isRaw ? "std::vector<Item*> m$;" : "std::vector<std::unique_ptr<Item>> m$;",
        List.of(
            action(name + "(Item* item)", "m$.emplace_back(item);"),
            action("clear$()", deleting + " m$.clear();")),
        SUM_OF_ALL,
        deleting,
        "children(false, Keeper::%s, Keeper::clear$)".formatted(name));
  }

  /** Only even items are adopted. Only a visible body can show that it frees the others. */
  static Feature someChildren(Random random, boolean areBodiesVisible) {
    String name = verb(random, "add");
    boolean isRaw = areBodiesVisible && random.nextBoolean();
    boolean frees = areBodiesVisible && random.nextInt(3) == 0;
    String leaving =
        areBodiesVisible
            ? pick(random, "return;", "throw std::runtime_error(\"odd\");")
            : "return;";
    String refusal = (frees ? "delete item; " : "") + leaving;
    String body =
        pick(
            random,
            "if (item->value() & 1) { %s } m$.emplace_back(item);",
            "if (!(item->value() & 1)) m$.emplace_back(item); else { %s }",
            "switch (item->value() & 1) { case 0: m$.emplace_back(item); break; default: %s }");
    String deleting = isRaw ? "for (Item* each : m$) delete each;" : "";
    return new Feature(
        isRaw ? "std::vector<Item*> m$;" : "std::deque<std::unique_ptr<Item>> m$;",
        List.of(
            action(name + "(Item* item)", body.formatted(refusal)),
            action("clear$()", deleting + " m$.clear();")),
        SUM_OF_ALL,
        deleting,
        "someChildren(%b, Keeper::%s, Keeper::clear$)".formatted(frees, name));
  }

  static Feature values() {
    return new Feature(
        "std::vector<Item> m$;",
        List.of(
            action("grow$(int id)", "m$.emplace_back(id);"),
            new Method("Item&", "at$(int index)", "return m$[index];")),
        "for (const Item& each : m$) sum += each.value();",
        "",
        "values(Keeper::grow$, Keeper::at$)");
  }

  /** A pimpl, which only a library can have. */
  static Feature hidden(Random random) {
    String name = verb(random, "add");
    return new Feature(
        "std::shared_ptr<Hidden> m$;",
        List.of(
            action(
                name + "(Item* item)",
                "if (!m$) m$ = std::make_shared<Hidden>(); m$->items.push_back(item);")),
        "if (m$) for (const Item* each : m$->items) sum += each->value();",
        "",
        "hidden(Keeper::%s)".formatted(name));
  }
}
