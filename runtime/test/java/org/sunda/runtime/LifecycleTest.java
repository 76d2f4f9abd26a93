package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sunda.internal.ownership.Owner;

/** The table of states in docs/runtime-internals.md. */
class LifecycleTest {
  private static final Map<String, Consumer<Owner>> EVENTS =
      Map.of(
          "close", Owner::close,
          "move", Owner::markMoved,
          "pin", Owner::pin,
          "unpin", Owner::unpin,
          "reopen", Owner::unpinAndReopen);

  private static String stateOf(Owner owner) {
    return owner.isClosed() ? "closed" : owner.hasEnded() ? "moved" : "open";
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "close,                      closed, 1",
    "close close,                closed, 1",
    "close move,                 closed, 1",
    "move,                       moved,  0",
    "move close,                 moved,  0",
    "pin unpin,                  open,   0",
    "pin close,                  open,   0",
    "pin close unpin,            closed, 1",
    "pin pin close unpin,        open,   0",
    "pin pin close unpin unpin,  closed, 1",
    "pin close move unpin,       moved,  0",
    "pin close reopen,           open,   0",
    "pin close reopen pin unpin, open,   0",
    "pin close reopen close,     closed, 1",
  })
  void eventsLeadToAStateAndAtMostOneFree(String events, String state, int frees) {
    NativeObjects objects = new NativeObjects();
    Owner owner = objects.owner(1);
    for (String event : events.split(" ")) {
      EVENTS.get(event).accept(owner);
    }
    assertEquals(frees, objects.freed().size());
    assertEquals(state, stateOf(owner));
    assertEquals(state.equals("open"), owner.isLive());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"close, open", "move, moved"})
  void aJavaDeallocatorRunsOnceAndEndsInClosed(String eventInside, String stateInside) {
    Owner[] owner = new Owner[1];
    StringBuilder seen = new StringBuilder();
    Runnable deallocator =
        () -> {
          EVENTS.get(eventInside).accept(owner[0]);
          seen.append(stateOf(owner[0]));
        };
    owner[0] = Owner.create("test", Owner.Holding.FOREIGN, 0, 0, deallocator, 0, false);
    owner[0].close();
    assertEquals(stateInside, seen.toString());
    assertEquals("closed", stateOf(owner[0]));
  }
}
