import demo.Hub;
import demo.Listener;
import demo.Session;
import support.Checks;

/** Java subclasses that C++ holds only by shares that it took for itself. */
final class OwnShares {
  private static final class Doubling extends Session {
    @Override
    public int hear(int value) {
      return 2 * value;
    }
  }

  private static final class Tripling extends Listener {
    @Override
    public int hear(int value) {
      return 3 * value;
    }
  }

  public static void main(String[] args) throws Exception {
    Hub joined = new Hub();
    new Doubling().join(joined);

    Hub joinedLate = new Hub();
    Session old = new Doubling();
    Checks.collect();
    old.join(joinedLate);
    old = null;

    Hub outlasting = new Hub();
    try (Session closed = new Doubling()) {
      closed.join(outlasting);
    }

    Hub locked = new Hub();
    Listener watched = new Tripling();
    locked.setWeak(watched);
    locked.lockWeak();
    java.lang.ref.Reference.reachabilityFence(watched);
    watched = null;

    Hub unlocked = new Hub();
    unlocked.setWeak(new Tripling());

    Expect.equal(4, Checks.settled(demo.global.api::aliveCount, 4), "objects that C++ holds");
    Checks.collect();
    unlocked.lockWeak();
    for (Hub hub : new Hub[] {joined, joinedLate, outlasting, locked, unlocked}) {
      System.out.println(hub.fire(5));
      hub.close();
    }
    Expect.allFreed();
  }
}
