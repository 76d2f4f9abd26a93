import static demo.global.api.*;

import demo.*;
import java.util.Arrays;

public class Main {
  static void show(String what, Object value) {
    System.out.println(what + " " + value);
  }

  static void refused(String what, Runnable action) {
    try {
      action.run();
      show(what, "was allowed");
    } catch (RuntimeException e) {
      show(what, e instanceof NullPointerException ? "dead" : e.getClass().getSimpleName());
    }
  }

  public static void main(String[] args) {
    IntVector ints = new IntVector(1, 2, 3).push_back(4).put(0, 10);
    show(
        "ints",
        ints + " " + sum(ints) + " " + ints.front() + " " + ints.back() + " " + ints.pop_back());
    show("sized", Arrays.toString(new IntVector(2).get()));
    ints.insert(ints.begin().increment(), 7);
    show("erase", ints.erase(ints.begin()).get() + " " + ints);
    int total = 0;
    for (int value : ints) total += value;
    show("for-each", total);
    for (IntVector.Iterator it = ints.begin(); !it.equals(ints.end()); it.increment())
      total -= it.get();
    show("iterator", total);
    show("assigned", new IntVector().put(ints).put(ints));

    BoolVector flags = new BoolVector(true, false).push_back(true).put(0, false);
    show(
        "bools", flags.pop_back() + " " + Arrays.toString(flags.get()) + " " + flags.begin().get());
    StringVector names = new StringVector("ann", "bo").push_back("cy");
    show("strings", names + " " + names.get(1).getString() + " " + names.put("solo"));
    show("enums", new SuitVector(Suit.Hearts, Suit.Clubs));

    CardVector hand = new CardVector(new Card(3), new Card(9), new Card(4));
    hand.resize(2);
    show("no default", hand.size() + " " + hand.back().rank());
    refused("grow", () -> hand.resize(5));

    Table table = new Table();
    table.tickets().push_back(new Ticket(12)).push_back(new Ticket(13));
    show("move-only", table.tickets().pop_back().number() + " " + table.tickets().get(0).number());
    Card ace = new Card(1);
    table.shared().push_back(ace);
    ace.close();
    show("shared", table.shared().get(0).rank());
    table.steps().push_back(x -> x + 1).push_back(x -> x * 10);
    show("functions", table.play(4) + " " + table.steps().get(1).call(3));

    StringDoubleVector stakes =
        new StringDoubleVector(new String[] {"ann", "bo"}, new double[] {1.5, 2});
    show(
        "pairs",
        stakes.second(1, 4.5).first(0, "al").first(0).getString() + " " + stakes.second(1));

    IntVectorVector rounds = new IntVectorVector(new int[] {1, 2}, new int[] {3});
    rounds.resize(1, 2);
    rounds.put(1, 1, 8);
    show(
        "nested",
        Arrays.deepToString(rounds.get())
            + " "
            + rounds.get(0, 1)
            + " "
            + rounds.size(1)
            + " "
            + rounds.get(0));

    IntDeque turns = table.turns().put(new int[] {2, 3}).push_back(4).push_front(1);
    show("deque", turns.pop_front() + " " + turns);
    StringList log = table.log().push_back("b").push_front("a");
    log.insert(log.end(), "c");
    log.erase(log.begin().increment());
    show("list", log + " " + log.front().getString() + " " + log.size());
    FloatArray3 odds = table.odds().put(1, 0.5f);
    show("array", odds + " " + new FloatArray3(1, 2, 3).back());

    refused("index", () -> ints.get(3));
    refused("negative index", () -> ints.put(-1, 0));
    refused("inner index", () -> rounds.get(0, 2));
    refused("array index", () -> odds.get(3));
    refused("array length", () -> new FloatArray3(1, 2));
    refused("empty pop", () -> new IntVector().pop_back());
    refused("empty front", () -> new IntVector().front());
    refused("empty back", () -> new StringList().back());
    refused("negative size", () -> ints.resize(-1));
    refused("huge size", () -> new IntDeque(1L << 50));
    refused("foreign iterator", () -> ints.erase(new IntVector(5, 6).begin()));
    refused("erase end", () -> ints.erase(ints.end()));
    refused("read end", () -> ints.end().get());
    refused("past end", () -> log.end().increment());
    refused("null iterator", () -> ints.erase(new IntVector.Iterator()));
    IntVector.Iterator first = ints.begin();
    ints.reserve(1000);
    refused("stale iterator", first::get);
    IntDeque.Iterator turn = turns.begin();
    turns.push_back(5);
    refused("stale deque iterator", turn::get);
  }
}
