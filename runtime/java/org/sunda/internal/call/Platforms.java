package org.sunda.internal.call;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.platform.Host;

/** For the classes of a jar with several targets, where those differ. */
public final class Platforms {
  private static final String NAME = Host.platform();

  public static final boolean ON_LINUX_X86_64 = NAME.equals("linux-x86_64");
  public static final boolean ON_LINUX_ARM64 = NAME.equals("linux-arm64");
  public static final boolean ON_WINDOWS_X86_64 = NAME.equals("windows-x86_64");

  private Platforms() {}

  /** Returns what to throw for a declaration that only these platforms have. */
  public static UnsupportedOperationException unsupported(String what, String... having) {
    return new UnsupportedOperationException(absence(what, having));
  }

  /**
   * Fails the initialiser of some constants, unless this platform has them. The JVM would wrap
   * anything but an error in one that has no message.
   */
  public static boolean requireFields(String what, String... having) {
    if (!List.of(having).contains(NAME)) {
      throw new NoSuchFieldError(absence(what, having));
    }
    return true;
  }

  private static String absence(String what, String... having) {
    return what + " is not available on " + NAME + ", only on " + String.join(" and ", having);
  }

  /**
   * Returns a string constant as it would be in the source: from UTF-8, or else byte for byte.
   *
   * @param slot has the address of its bytes, and then their number
   */
  public static String text(Library library, int slot) {
    byte[] bytes = new byte[(int) library.at(slot + 1)];
    Memory.read(library.at(slot), bytes, 0, bytes.length);
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      return new String(bytes, StandardCharsets.ISO_8859_1);
    }
  }
}
