package org.sunda.runtime;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.bytedeco.javacpp.BoolPointer;
import org.bytedeco.javacpp.BooleanPointer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.CLongPointer;
import org.bytedeco.javacpp.CharPointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.javacpp.SizeTPointer;

/** Elements, bounds, casts, buffers and strings. */
final class PointerWorkout extends Workout {
  private static final List<Class<? extends Pointer>> TYPES =
      List.of(
          BytePointer.class,
          ShortPointer.class,
          CharPointer.class,
          IntPointer.class,
          LongPointer.class,
          FloatPointer.class,
          DoublePointer.class,
          CLongPointer.class,
          SizeTPointer.class,
          BooleanPointer.class,
          BoolPointer.class);

  private PointerWorkout(String[] args) {
    super(args);
  }

  public static void main(String[] args) throws Exception {
    PointerWorkout workout = new PointerWorkout(args);
    print("limits", Pointer.maxBytes(), Loader.getPlatform());
    print("sizes", Pointer.sizeof(Pointer.class), new Pointer().sizeof(), new Pointer().asBuffer());
    for (int round = 0; round < 300; round++) {
      try (var _ = new PointerScope()) {
        workout.elements(workout.pick(TYPES));
        workout.strings();
        workout.cStrings();
        workout.rawBytes();
        workout.buffers();
        workout.pointerArrays();
        workout.byteCounts();
        print("totals", Pointer.totalBytes(), Pointer.totalCount());
      }
    }
  }

  private void elements(Class<? extends Pointer> type) throws ReflectiveOperationException {
    int size = random.nextInt(1, 20);
    Class<?> element = type.getMethod("get").getReturnType();
    Pointer p = type.getConstructor(long.class).newInstance(size).zero();
    print("new", p, p.sizeof(), Loader.sizeof(type));
    for (int step = 0; step < 20; step++) {
      int position = random.nextInt(size);
      int room = size - position;
      p.position(position).limit(random.nextBoolean() ? 0 : position + random.nextInt(room) + 1);
      long i = random.nextInt(room);
      switch (random.nextInt(type == BoolPointer.class ? 6 : 8)) {
        case 0 -> print("put", call(type, p, "put", i, value(element)));
        case 1 -> print("fill", p.<Pointer>fill(element == boolean.class ? 1 : random.nextInt()));
        case 2 -> {
          Pointer moved = p.getPointer(i);
          print("getPointer", moved, moved.address() - p.address(), call(type, moved, "get"));
          print("equals", moved.equals(p), p.equals(new Pointer(p)), p.equals(null));
        }
        case 3 -> {
          Class<? extends Pointer> other = pick(TYPES);
          print("casts", p.getPointer(other), other.getConstructor(Pointer.class).newInstance(p));
        }
        case 4 -> print("buffers", p.asBuffer(), p.asByteBuffer(), p.asByteBuffer().get());
        case 5 -> {
          Pointer copy = type.getConstructor(long.class).newInstance(size).zero().put(p);
          print("copy", copy, copy.asByteBuffer().hashCode());
        }
        case 6 -> print("put array", call(type, p, "put", values(element, random.nextInt(room))));
        default -> {
          Object array = Array.newInstance(element, room + 2);
          // For these two, JavaCPP also skips that many native elements.
          int offset = type == SizeTPointer.class || type == CLongPointer.class ? 0 : 1;
          print("get array", call(type, p, "get", array, offset, room), array);
        }
      }
      print("get", p, call(type, p, "get", i));
    }
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int n = random.nextInt(8); n > 0; n--) {
      text.append(pick(List.of("a", "b", "c", " ", "é", "語", "\uD83D\uDE00")));
    }
    return text.toString();
  }

  private void strings() throws Exception {
    String text = text();
    BytePointer bytes = new BytePointer(text);
    print("bytes", bytes, bytes.getString(), bytes.getStringBytes(), bytes.limit(0).getString());
    BytePointer latin = new BytePointer(text, "ISO-8859-1");
    print("latin", latin, latin.getString(StandardCharsets.ISO_8859_1));
    CharPointer chars = new CharPointer(text);
    print("chars", chars, chars.getString(), chars.limit(0).getStringChars());
    // JavaCPP repeats the second half of a surrogate pair.
    IntPointer ints = new IntPointer(text.replace("\uD83D\uDE00", ""));
    print("ints", ints, ints.getString(), ints.limit(0).getStringCodePoints());
    BytePointer moved = new BytePointer(64).position(random.nextInt(4)).putString(text);
    print("putString", moved, moved.getStringBytes());
  }

  private void cStrings() {
    BytePointer a = new BytePointer(128).putString(text());
    BytePointer b = new BytePointer(text());
    int n = random.nextInt(6);
    print("strlen", BytePointer.strlen(a), BytePointer.strspn(a, b), BytePointer.strcspn(a, b));
    print("strcmp", Integer.signum(BytePointer.strcmp(a, b)), BytePointer.strcoll(a, b) == 0);
    print("strncmp", Integer.signum(BytePointer.strncmp(a, b, n)), BytePointer.strxfrm(null, b, 0));
    print("strchr", offset(a, BytePointer.strchr(a, 'a')), offset(a, BytePointer.strrchr(a, 'b')));
    print("strstr", offset(a, BytePointer.strstr(a, b)), offset(a, BytePointer.strpbrk(a, b)));
    print(
        "strcat", BytePointer.strcat(a, b) == a, BytePointer.strncat(a, b, n).limit(0).getString());
    print("strcpy", BytePointer.strncpy(a, b, n).getString(), BytePointer.strcpy(a, b).getString());
    BytePointer space = new BytePointer(" ");
    for (BytePointer token = BytePointer.strtok(a, space);
        token != null;
        token = BytePointer.strtok(null, space)) {
      print("strtok", offset(a, token), token.getString());
    }
    print("strerror", BytePointer.strerror(n).getString());
  }

  private static Object offset(Pointer start, Pointer found) {
    return found == null ? null : found.address() + found.position() - start.address();
  }

  private void rawBytes() {
    BytePointer p = new BytePointer((byte[]) values(byte.class, 40)).position(random.nextInt(8));
    long i = random.nextInt(16);
    print("raw", p.getShort(i), p.getInt(i), p.getLong(i), p.getChar(i), p.getUnsigned(i));
    p.putFloat(i, random.nextFloat()).putDouble(random.nextDouble()).putBool(i + 8, true);
    print("raw", p.getFloat(i), p.getDouble(), p.getBool(i + 8), p.putUnsigned(200).get());
    IntPointer ints = new IntPointer(16).<IntPointer>zero().position(random.nextInt(4));
    print("memcpy", Pointer.memcpy(ints, p, i) == ints, Pointer.memcmp(ints, p, i));
    print("memchr", offset(p, Pointer.memchr(p, p.get(i), 20)), Pointer.memset(p, 7, i) == p);
    print("memory", ints.position(0).asBuffer().hashCode(), p.asBuffer().hashCode());
    Pointer block = Pointer.calloc(4, 4);
    print("calloc", block, new IntPointer(block).get(3));
    Pointer.free(Pointer.realloc(block, 64));
  }

  private void buffers() {
    int position = random.nextInt(4);
    IntBuffer heap = IntBuffer.wrap((int[]) values(int.class, 10), position, random.nextInt(1, 6));
    IntPointer copy = new IntPointer(heap);
    print("heap", copy, copy.get(), new Pointer(heap).isNull());
    ByteBuffer direct = ByteBuffer.allocateDirect(10).put((byte[]) values(byte.class, 10));
    BytePointer view = new BytePointer(direct.position(position).limit(8));
    print("direct", view, view.get(1), view.asBuffer(), view.releaseReference());
  }

  private void pointerArrays() {
    PointerPointer<Pointer> strings = new PointerPointer<>(text(), null, text());
    print("strings", strings, strings.getString(0), strings.getString(1), strings.get(2));
    int[][] rows = {(int[]) values(int.class, 3), (int[]) values(int.class, 2)};
    PointerPointer<IntPointer> table = new PointerPointer<>(rows);
    print("table", table.get(IntPointer.class, 1), table.get(IntPointer.class).get(2));
    IntPointer row = new IntPointer(rows[0]).position(random.nextInt(3));
    print("row", offset(row, table.position(1).put(row).get()), table.getPointer(0));
  }

  private void byteCounts() {
    String unit = pick(List.of("", "k", "KB", "m", " M", "g", "GB", "t", "%"));
    print("parse", unit, Pointer.parseBytes(random.nextInt(5000) + unit, 1 << 20));
    long bytes = random.nextLong(1L << random.nextInt(1, 60));
    print("format", bytes, Pointer.formatBytes(bytes));
  }
}
