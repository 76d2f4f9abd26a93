import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import org.bytedeco.javacpp.*;

public class Main {
  public static void main(String[] args) throws Exception {
    ownership();
    report("owned ones dropped");
    outliving();
    report("others dropped");
    threadBound();
    closingWakes(new Inbox());
    closingWakes(sharedInbox());
  }

  static void closingWakes(Inbox inbox) throws InterruptedException {
    Thread consumer = new Thread(() -> System.out.println("woken with " + inbox.take()));
    consumer.start();
    inbox.awaitTaker();
    inbox.close();
    consumer.join();
  }

  static void report(String when) throws InterruptedException {
    collect();
    System.out.println(when + ": " + coins());
  }

  static void ownership() throws InterruptedException {
    mint();
    Coin out = new Coin((Pointer) null);
    mintInto(out);
    Vault vault = new Vault();
    vault.store(out.cents(25));
    report("in the vault");
    Coin copy = vault.newest();
    IntPointer royal = vault.royal();
    vault.close();
    System.out.println(
        "taken " + isDead(out::cents) + ", copy " + copy.cents() + ", independent " + royal.get());
  }

  static void outliving() throws InterruptedException {
    Coin first;
    try (PointerScope scope = new PointerScope()) {
      first = new Ledger().first();
    }
    Wrapped wrapped = wrap(new Coin());
    Stamp stamp = new Stamp(new Coin());
    report("pinned, lent and bound");
    System.out.println(first.cents() + wrapped.cents() + stamp.cents());
  }

  static void threadBound() throws InterruptedException {
    new Lock();
    Lock lock = new Lock();
    Thread other =
        new Thread(
            () -> {
              try {
                lock.close();
              } catch (IllegalStateException e) {
                System.out.println("refused on another thread");
              }
            });
    other.start();
    other.join();
    collect();
    System.out.println("locks " + locks());
    lock.close();
    System.out.println("locks " + locks());
  }
}
