import static demo.global.api.*;

import demo.*;

public class Main {
  public static void main(String[] args) {
    Score score = best();
    System.out.println("alias " + score.first().getString() + " " + score.second());
    System.out.println("setters " + show(score.first("bob").second(3)).getString());
    System.out.println(
        "put " + show(score.put("cy", 4)).getString() + " " + show(new Score()).getString());
    System.out.println("assigned " + show(new Score().put(new Score("di", 5))).getString());

    CardPair hand = hand();
    Card first = hand.first();
    hand.put(hand.second(), hand.first());
    System.out.println("swapped " + first.rank() + " " + hand.second().rank());
    hand.close();
    System.out.println("view of closed " + thrown(first::rank));
    IntSuitPair fixed = fixed();
    System.out.println(
        "const " + fixed.first() + " " + fixed.second() + " " + fixed.second(Suit.Hearts).second());

    CardBoolPair drawn = draw(8);
    Card old = drawn.first();
    System.out.println(
        "move-only " + old.rank() + " " + drawn.first(new Card().rank(2)).first().rank());
    System.out.println("view of freed " + thrown(old::rank));
    Card low = new Card().rank(1);
    Card pointed;
    try (CardDoublePair weighed = weigh(low)) {
      pointed = weighed.first();
    }
    System.out.println("pointer outlives its pair " + pointed.rank());

    T_CardT_LongSuit_TString_T round = round();
    System.out.println(
        "nested " + round.get0().rank() + " " + round.get1().get0() + " " + round.get1().get1());
    System.out.println("static " + T_CardT_LongSuit_TString_T.get2(round).getString());
    Card high = new Card().rank(10);
    System.out.println("made " + total(new T_CardCard_T(low, high)));
    T_CardRefCardRef_T sorted = sorted(high, low);
    sorted.get1().rank(11);
    System.out.println("references " + sorted.get0().rank() + " " + high.rank());
    System.out.println("empty " + nothing().getClass().getSimpleName());

    promote(low);
    Table table = new Table();
    table.peek().rank(13);
    System.out.println("wrappers " + low.rank() + " " + length("four") + " " + table.top().rank());
  }

  static String thrown(Runnable action) {
    try {
      action.run();
      return "nothing";
    } catch (NullPointerException e) {
      return "throws";
    }
  }
}
