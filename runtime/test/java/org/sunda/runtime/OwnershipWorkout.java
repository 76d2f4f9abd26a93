package org.sunda.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;

/** Reference counts, scopes, deallocators and totals. */
final class OwnershipWorkout extends Workout {
  // Keeps every pointer reachable, so that the collector cannot change the totals.
  private final List<Pointer> all = new ArrayList<>();
  private final ArrayDeque<PointerScope> scopes = new ArrayDeque<>();

  /** Prints when it is freed, which shows the order. */
  static final class Handle extends Pointer {
    Handle(long id, boolean staticMethod) {
      address = id;
      capacity = id % 3;
      if (staticMethod) {
        withDeallocator(this);
      } else {
        deallocator(() -> print("freed by lambda", id));
      }
    }

    public Handle(Pointer p) {
      super(p);
    }

    static void deallocate(Handle handle) {
      // JavaCPP calls this a second time, with a null pointer.
      if (!handle.isNull()) {
        print("freed by method", handle.address);
      }
    }
  }

  private OwnershipWorkout(String[] args) {
    super(args);
  }

  public static void main(String[] args) {
    OwnershipWorkout workout = new OwnershipWorkout(args);
    workout.all.add(new IntPointer(1));
    for (int step = 0; step < 10_000; step++) {
      workout.step();
    }
  }

  private void step() {
    Pointer p = pick(all.subList(Math.max(0, all.size() - 6), all.size()));
    int operation = random.nextInt(14);
    switch (operation) {
      case 0 -> all.add(new IntPointer(random.nextInt(1, 100)));
      case 1 -> all.add(new BytePointer(random.nextInt(1, 100)));
      case 2 -> all.add(new Handle(all.size(), random.nextBoolean()));
      case 3 -> p.retainReference();
      case 4 -> print("release", p.releaseReference());
      case 5 -> p.close();
      case 6 -> p.deallocate();
      case 7 -> new Pointer(p).retainReference();
      case 8 -> print("release a cast", new Pointer(p).releaseReference());
      case 9 -> open();
      default -> {
        if (!scopes.isEmpty()) {
          useScope(operation, p);
        }
      }
    }
    boolean innermost = PointerScope.getInnerScope() == scopes.peek();
    print(
        "step", operation, p, all.getLast(), Pointer.totalBytes(), Pointer.totalCount(), innermost);
  }

  private void open() {
    if (scopes.size() < 4) {
      scopes.push(random.nextInt(3) == 0 ? new PointerScope(IntPointer.class) : new PointerScope());
    }
  }

  private void useScope(int operation, Pointer p) {
    PointerScope scope = scopes.peek();
    boolean accepts = !p.isNull() && (scope.forClasses() == null || p instanceof IntPointer);
    if (operation == 10 && accepts) {
      scope.attach(p);
    } else if (operation == 11 && accepts) {
      scope.detach(p);
    } else if (operation == 12) {
      scopes.pop().close();
    } else if (operation == 13 && random.nextInt(4) == 0) {
      scope.deallocate();
    } else if (operation == 13 && random.nextInt(4) == 0) {
      scopes.pop().extend().close();
      print("extended", Pointer.totalCount());
      scope.close();
    }
  }
}
