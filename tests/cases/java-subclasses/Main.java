import static demo.global.api.*;
import static support.Checks.*;

import demo.*;
import org.bytedeco.javacpp.*;

public class Main {
  static class Local extends Master {
    int trips;

    @Override
    public BytePointer name() {
      return new BytePointer("Siti");
    }

    @Override
    public BytePointer port() {
      return new BytePointer("Old " + super.port().getString());
    }

    @Override
    public Cargo load(Cargo cargo, BytePointer label) {
      return new Cargo().tons(100 * super.load(cargo, label).tons());
    }

    @Override
    public void shorten(BytePointer text) {
      text.limit(4);
    }

    @Override
    public int steady() {
      throw new IllegalStateException("seasick");
    }

    @Override
    public int flag() {
      return super.flag() + 40;
    }

    @Override
    protected int sound() {
      return super.sound() * 2;
    }

    @Override
    protected int secret() {
      return 300 + trips++;
    }
  }

  public static void main(String[] args) throws Exception {
    try (Local local = new Local()) {
      System.out.println(describe(local).getString());
      System.out.println(
          "guide "
              + local.guide()
              + " flag "
              + flagOf(local.asSignal())
              + " "
              + local.asSignal().flag());
      System.out.println("other overload " + local.load(new Cargo(), "rice").tons());
      report(() -> steadiness(local));
      report(() -> unwrittenOf(local));
    }

    Bridge bridge = new Bridge();
    bridge.hire(new Local());
    collect();
    System.out.println(
        "held "
            + bridge.pilot().guide()
            + " "
            + ((Local) bridge.pilot()).trips
            + " retired "
            + Pilot.retired());
    Pilot back = bridge.dismiss();
    System.out.println("back " + back.guide());
    bridge.hire(back);
    bridge.close();
    System.out.println("retired " + Pilot.retired());
    report(() -> back.guide());
    new Local().guide();
    collect();
    System.out.println("collected " + Pilot.retired());
  }

  static void report(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      System.out.println(e.getMessage());
    }
  }
}
