import static demo.global.api.*;

import demo.*;
import java.util.Objects;
import java.util.function.Supplier;

/** One program, compiled once, for every platform. Its argument names the one that it is on. */
public final class Main {
  private static final String LINUX = "linux-x86_64 and linux-arm64";
  private static final String WINDOWS = "windows-x86_64";

  private static String platform;
  private static boolean isWindows;

  private Main() {}

  public static void main(String[] arguments) {
    platform = arguments[0];
    isWindows = platform.equals(WINDOWS);
    constants();
    enums();
    functions();
    records();
    subclasses();
    wideText();
    System.out.println("All is right on " + PLATFORM);
  }

  private static void wideText() {
    expect("é🌶aé🌶", marked("a", wideName()));
    expect("🌶b", halves("a🌶b").get(1));
  }

  private static void constants() {
    expect(isWindows ? 2 : 1, OwnQuota.kMost);
    expect(true, isWindows ? isValid(new Token_windows_x86_64()) : isValid(Token.First));
    int berth = isWindows ? 3 : platform.equals("linux-arm64") ? 2 : 1;
    switch (7) {
      case SAME -> expect(berth, OWN_BERTH);
      default -> throw new AssertionError();
    }
    expect(isWindows ? 4L : 8L, kLongBytes);
    expect(kLongBytes, kLongBytes());
    expect(berth * 0.5f, kScale);
    expect(berth == 2, kIsArm);
    expect(isWindows ? "a\0ÿ" : "café", MOTTO);
    expect(isWindows ? -0.0 : 0.0, ZERO);
    expect(isWindows ? Long.MIN_VALUE : 0L, LEAST);
    onlyOn(WINDOWS, "none", () -> NO_HANDLE_windows_x86_64, "NO_HANDLE");
    onlyOn(WINDOWS, 5, () -> ONLY_WINDOWS, "demo.global.api.ONLY_WINDOWS");
    onlyOn(WINDOWS, true, () -> NO_CURSOR_windows_x86_64 == null, "NO_CURSOR");
    onlyOn(LINUX, true, () -> NO_CURSOR == null, "NO_CURSOR");
    onlyOn(LINUX, 6, () -> ONLY_LINUX, "ONLY_LINUX");
    onlyOn(WINDOWS, 80, () -> Terminal.kColumns, "demo.Terminal.kColumns");
  }

  private static void enums() {
    expect(isWindows ? 0 : 1, Wait.Poll.value);
    expect(Wait.Poll.value, numberOf(Wait.Poll));
    expect(isWindows ? Wait.Poll : Wait.Epoll, firstWait());
    expect("Epoll", Wait.Epoll.toString());
    onlyOn(LINUX, 0, () -> numberOf(Wait.Epoll), "Wait.Epoll");
  }

  private static void functions() {
    onlyOn(WINDOWS, 4, () -> onlyWindows(), "demo.global.api.onlyWindows()");
    onlyOn(WINDOWS, 8, () -> linkedOnWindows(), "linkedOnWindows");
    onlyOn(LINUX, 3, () -> handle(), "handle()");
    onlyOn(WINDOWS, "console", () -> handle_windows_x86_64().getString(), "handle_windows");
    onlyOn(LINUX, (short) 2, () -> handles().get(0), "handles()");
    onlyOn(WINDOWS, 2.0, () -> handles_windows_x86_64().get(0), "handles_windows");
    expect(1L << 41, twice(large().get(0)));
    expect(isWindows ? 1 : 2, pick(0));
    expect(21, halve(42));
    expect(40001, next(40000));
    expect(50000, visit(socket -> socket - 10000));
    expect(40000, route(socket -> socket - 20000));
    Listener listener =
        new Listener() {
          @Override
          public int accept(int from) {
            return super.accept(from) + 1;
          }
        };
    expect(60001, connect(listener));
    expect(22, apply(number -> number + 2));
    try {
      expect(70001, next(70000));
      expect(false, isWindows);
    } catch (IllegalArgumentException e) {
      expect(true, isWindows);
    }
  }

  private static void records() {
    Status status = new Status();
    expect(0x8000, status.mode());
    expect(-5L, status.size());
    expect(0x9000L - 7, sizeOf(status.size(-7).mode(0x9000)));
    expect((byte) 'z', status.last());
    expect(16, status.sizeof());
    expect(isWindows ? 8 : 0, status.offsetof("size"));
    expect(!isWindows, Objects.equals(new Status(), new Status()));
    onlyOn(LINUX, true, () -> status.equals(status), "demo.Status.equals(demo.Status)");
    onlyOn(WINDOWS, 32, () -> status.attributes(), "demo.Status.attributes()");
    onlyOn(WINDOWS, 25, () -> new Terminal().rows(), "new demo.Terminal()");
    onlyOn(LINUX, 1, () -> new Point().x(), "new demo.Point()");
    expect(6, new MapPoint().latitude());
  }

  private static void subclasses() {
    Window window = new Window();
    expect(11, window.id());
    expect(isWindows ? 2 : 3, window.height());
    expect(isWindows ? 13 : 14, area(window));
    onlyOn(LINUX, 24, () -> window.depth(), "depth()");
    onlyOn(LINUX, 13, () -> window.asX11Surface().screen(), "asX11Surface()");
    onlyOn(WINDOWS, 12, () -> window.asWin32Surface().style(), "asWin32Surface()");
    Surface wide =
        new Window() {
          @Override
          public int width() {
            return 100;
          }

          @Override
          public int height() {
            return super.height() + 1;
          }
        };
    expect(isWindows ? 311 : 411, area(wide));
  }

  private static void onlyOn(String having, Object value, Supplier<?> use, String name) {
    if (having.contains(platform)) {
      expect(value, use.get());
      return;
    }
    try {
      throw new AssertionError(name + " gave " + use.get());
    } catch (UnsupportedOperationException | NoSuchFieldError e) {
      String message = e.getMessage();
      if (!message.contains(name)
          || !message.endsWith(" is not available on " + platform + ", only on " + having)) {
        throw new AssertionError(message, e);
      }
    }
  }

  private static void expect(Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError("expected " + expected + ", but got " + actual);
    }
  }
}
