import static demo.global.api.*;

import demo.*;
import java.util.NoSuchElementException;

public class Main {
  public static void main(String[] args) {
    Workshop shop = new Workshop();
    StringQueue names = shop.names().push("ann").push("bo").push("cy");
    names.pop();
    System.out.println(
        "queue "
            + names.front().getString()
            + " "
            + names.back().getString()
            + " "
            + shop.names().size());

    JobStack jobs = shop.jobs().push(new Job().id(1)).push(new Job().id(2));
    Job top = jobs.top();
    jobs.pop();
    System.out.println("stack " + top.id() + " " + jobs.top().id());
    System.out.println("priority " + shop.priorities().push(2).push(9).push(4).top());
    try {
      new IntPriorityQueue().pop();
    } catch (NoSuchElementException e) {
      System.out.println("empty refused");
    }

    Bitset8 flags = shop.flags().set(1).reset(0);
    System.out.println(
        "bits "
            + flags.to_ulong()
            + " "
            + flags.count()
            + " "
            + flags.test(2)
            + " "
            + new Bitset8(255).all());
    System.out.println("atomic " + shop.done().load() + " " + shop.done().store(8).load());
    System.out.println("future " + answer().get());
    System.out.println(
        "arrays "
            + shop.labels().getString()
            + " "
            + shop.labels(1).getString()
            + " "
            + shop.shared().id());
  }
}
