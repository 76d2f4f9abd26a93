import static demo.global.api.*;

import demo.*;
import java.lang.ref.Reference;

public class Main {
  static void show(String what, Sheep... views) {
    StringBuilder line = new StringBuilder(what);
    for (Sheep view : views) {
      try {
        line.append(' ').append(view.tag());
      } catch (NullPointerException e) {
        line.append("dead");
      }
    }
    System.out.println(line);
  }

  /**
   * Collects until so few sheep are left, and a little longer, so that one freed too early shows.
   */
  static void collect(String what, int wanted) throws InterruptedException {
    for (int i = 0; i < 500 && (i < 3 || Sheep.alive() > wanted); i++) {
      System.gc();
      Thread.sleep(10);
    }
    System.out.println(what + " " + Sheep.alive());
  }

  static void roots() throws InterruptedException {
    Sheep second = flockOf(3).get(1);
    collect("kept by a view", 3);
    show("still", second);
    second = null;
    collect("let go", 0);

    Seen seen = new Seen().push_back(new Sheep(5));
    collect("kept by a container of pointers", 1);
    Sheep pointed = seen.get(0);
    seen.clear();
    show("pointer is independent", pointed);
    seen.close();
    collect("let go", 0);
  }

  static void vectors() {
    Flock flock = flockOf(3);
    Sheep first = flock.get(0), third = flock.get(2);
    flock.push_back(first);
    Sheep fourth = flock.back();
    show("room to spare", first, third, fourth);
    flock.pop_back();
    flock.push_back(third);
    show("popped", first, third, fourth, flock.back());
    flock.put(0, third);
    flock.erase(flock.begin().increment());
    show("assigned and erased", first, third);
    Flock.Iterator it = flock.begin();
    Sheep through = it.get();
    it.close();
    show("outlives its iterator", through);
    flock.reserve(100);
    show("reallocated", first, through, flock.get(0));
    Sheep last = flock.back();
    flock.close();
    show("closed", last);

    Farm farm = new Farm();
    Sheep viewed = farm.flock().put(flockOf(2)).get(0);
    farm.flock().put(flockOf(1));
    show("assigned what fits", viewed);
    farm.flock().clear();
    show("another wrapper", viewed);
    viewed = farm.flock(flockOf(1)).flock().get(0);
    farm.flock(flockOf(50));
    show("field assigned", viewed);

    Fields fields = new Fields(flockOf(1), flockOf(2), flockOf(3));
    Sheep a = fields.get(0, 0), b = fields.get(1).get(1), c = fields.get(2, 2);
    fields.put(0, flockOf(9));
    fields.pop_back();
    show("nested", a, b, c);
    fields.clear(1);
    show("inner cleared", b);

    Owned owned = new Owned().push_back(new Sheep(1)).push_back(new Sheep(2));
    Sheep one = owned.get(0), two = owned.get(1);
    owned.reserve(100);
    show("unique pointers moved", one, two);
    owned.erase(owned.begin());
    show("unique pointer erased", one, two);
    owned.put(0, new Sheep(3));
    show("unique pointer replaced", two, owned.get(0));
  }

  static void others() {
    Queue queue = new Queue(new Sheep(1), new Sheep(2));
    Sheep head = queue.front(), next = queue.back();
    for (int i = 0; i < 1000; i++) queue.push_back(next);
    queue.pop_front();
    show("deque", head, next);

    Pens pens = new Pens().put(1, new Sheep(1)).put(2, new Sheep(2));
    Sheep one = pens.get(1), two = pens.iterator().next().getValue(), other = pens.get(2);
    pens.erase(1);
    pens.put(1, other);
    show("map", one, two, other, pens.get(1));
  }

  static long heap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  static void loop() {
    Flock flock = flockOf(1);
    Sheep old = flock.get(0);
    long before = heap();
    for (int i = 0; i < 200_000; i++) {
      Reference.reachabilityFence(flock.push_back(old).back());
      flock.resize(1);
    }
    System.out.println("a loop keeps nothing " + (heap() - before < 2_000_000));
    show("after the loop", old);
  }

  public static void main(String[] args) throws Exception {
    roots();
    vectors();
    others();
    loop();
    collect("all freed", 0);
  }
}
