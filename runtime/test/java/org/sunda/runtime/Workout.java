package org.sunda.runtime;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.bytedeco.javacpp.Pointer;

/** Seeded operations that are valid under JavaCPP, printed without addresses. */
abstract class Workout {
  final Random random;

  Workout(String[] args) {
    random = new Random(Long.parseLong(args[0]));
  }

  static void print(String what, Object... values) {
    List<String> shown = Arrays.stream(values).map(Workout::show).toList();
    System.out.println(what + " " + shown);
  }

  private static String show(Object value) {
    String shown =
        switch (value) {
          case null -> "null";
          case Pointer p ->
              p.getClass().getSimpleName()
                  + List.of(p.isNull(), p.position(), p.limit(), p.capacity(), p.referenceCount());
          case Buffer b -> "Buffer" + List.of(b.position(), b.limit(), b.capacity(), b.isDirect());
          default -> Arrays.deepToString(new Object[] {value});
        };
    StringBuilder ascii = new StringBuilder();
    shown.chars().forEach(c -> ascii.append(c >= ' ' && c <= '~' ? (char) c : "\\" + c));
    return ascii.toString();
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  Object value(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "byte" -> (byte) random.nextInt();
      case "short" -> (short) random.nextInt();
      case "char" -> (char) random.nextInt();
      case "int" -> random.nextInt();
      case "long" -> random.nextLong();
      case "float" -> (float) Math.scalb(random.nextGaussian(), random.nextInt(-30, 20));
      case "double" -> random.nextGaussian();
      case "boolean" -> random.nextBoolean();
      default -> new BigInteger(Long.SIZE, random);
    };
  }

  Object values(Class<?> type, int count) {
    Object array = Array.newInstance(type, count);
    for (int i = 0; i < count; i++) {
      Array.set(array, i, value(type));
    }
    return array;
  }

  /** Calls the method of {@code type} whose parameters are exactly the arguments' types. */
  static Object call(Class<?> type, Object target, String name, Object... args)
      throws ReflectiveOperationException {
    Class<?>[] types = new Class<?>[args.length];
    for (int i = 0; i < args.length; i++) {
      types[i] = MethodType.methodType(args[i].getClass()).unwrap().returnType();
    }
    return type.getMethod(name, types).invoke(target, args);
  }
}
