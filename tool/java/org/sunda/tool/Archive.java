package org.sunda.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The form of {@code compiler/support/archive.hpp}. A record is a C++ struct whose {@code fields}
 * are its components, in order. These can be records, lists, maps, strings, {@code byte[]} (also a
 * string), {@code boolean}, {@code int}, {@code long}, and enums, which have one byte. None is
 * null.
 */
final class Archive {
  private Archive() {}

  static byte[] write(Record value) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      write(value, out);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return out.toByteArray();
  }

  static <T extends Record> T read(byte[] bytes, Class<T> type) {
    try {
      return type.cast(read(type, ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder())));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void write(Object value, ByteArrayOutputStream out)
      throws ReflectiveOperationException {
    switch (value) {
      case Boolean flag -> out.write(flag ? 1 : 0);
      case Enum<?> constant -> out.write(constant.ordinal());
      case Integer number -> out.writeBytes(buffer(Integer.BYTES).putInt(number).array());
      case Long number -> out.writeBytes(buffer(Long.BYTES).putLong(number).array());
      case String text -> write(text.getBytes(UTF_8), out);
      case byte[] bytes -> {
        write((long) bytes.length, out);
        out.writeBytes(bytes);
      }
      case Map<?, ?> map -> write(map.entrySet(), out);
      case Map.Entry<?, ?> entry -> {
        write(entry.getKey(), out);
        write(entry.getValue(), out);
      }
      case Collection<?> elements -> {
        write((long) elements.size(), out);
        for (Object element : elements) {
          write(element, out);
        }
      }
      default -> {
        for (RecordComponent component : value.getClass().getRecordComponents()) {
          write(component.getAccessor().invoke(value), out);
        }
      }
    }
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
  }

  private static Object read(Type type, ByteBuffer in) throws ReflectiveOperationException {
    if (type instanceof ParameterizedType generic) {
      return readContainer(generic, in);
    }
    Class<?> plain = (Class<?>) type;
    if (plain == boolean.class) {
      return in.get() != 0;
    } else if (plain == int.class) {
      return in.getInt();
    } else if (plain == long.class) {
      return in.getLong();
    } else if (plain.isEnum()) {
      return plain.getEnumConstants()[in.get()];
    } else if (plain.isRecord()) {
      return readRecord(plain, in);
    }
    byte[] bytes = new byte[(int) in.getLong()];
    in.get(bytes);
    return plain == String.class ? new String(bytes, UTF_8) : bytes;
  }

  private static Object readContainer(ParameterizedType type, ByteBuffer in)
      throws ReflectiveOperationException {
    Type[] arguments = type.getActualTypeArguments();
    List<Object> list = new ArrayList<>();
    Map<Object, Object> map = new LinkedHashMap<>();
    boolean isMap = type.getRawType() == Map.class;
    for (long left = in.getLong(); left > 0; left--) {
      if (isMap) {
        map.put(read(arguments[0], in), read(arguments[1], in));
      } else {
        list.add(read(arguments[0], in));
      }
    }
    return isMap ? map : list;
  }

  private static Object readRecord(Class<?> type, ByteBuffer in)
      throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = read(components[i].getGenericType(), in);
    }
    Class<?>[] types =
        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    return type.getDeclaredConstructor(types).newInstance(values);
  }
}
