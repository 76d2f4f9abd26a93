package org.sunda.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.indexer.Bfloat16Indexer;
import org.bytedeco.javacpp.indexer.ByteIndexer;
import org.bytedeco.javacpp.indexer.HalfIndexer;
import org.bytedeco.javacpp.indexer.Index;
import org.bytedeco.javacpp.indexer.Indexer;

/** Every indexer, on every kind of storage, through every kind of index. */
final class IndexerWorkout extends Workout {
  private static final int ELEMENTS = 64;
  private static final List<String> NAMES =
      List.of(
          "Byte UByte Short UShort Int UInt Long ULong Half Bfloat16 Float Double Char Boolean"
              .split(" "));
  private static final List<String> BYTE_ACCESSORS =
      List.of("Byte UByte Short UShort Int UInt Long ULong Half Bfloat16 Float Char".split(" "));

  private IndexerWorkout(String[] args) {
    super(args);
  }

  public static void main(String[] args) throws Exception {
    IndexerWorkout workout = new IndexerWorkout(args);
    for (int round = 0; round < 600; round++) {
      workout.exercise(
          Class.forName("org.bytedeco.javacpp.indexer." + workout.pick(NAMES) + "Indexer"));
    }
    // Steps through every sign and exponent, and lands on ties.
    for (long bits = 0; bits < 1L << 32; bits += 1 << 20) {
      float value = Float.intBitsToFloat((int) bits | workout.random.nextInt(1 << 8) << 12);
      if (!Float.isNaN(value)) {
        print("16 bits", value, HalfIndexer.fromFloat(value), Bfloat16Indexer.fromFloat(value));
      }
    }
    print("overflow", HalfIndexer.fromFloat(65520), HalfIndexer.fromFloat(65536));
  }

  private void exercise(Class<?> type) throws ReflectiveOperationException {
    Class<?> pointerType = source(type, Pointer.class);
    Class<?> stored = pointerType.getMethod("get").getReturnType();
    Object array = values(stored, ELEMENTS);
    Pointer pointer = (Pointer) pointerType.getConstructor(array.getClass()).newInstance(array);
    Index index = index();
    int storage = random.nextInt(4);
    Object created =
        switch (storage) {
          case 0 -> create(type, array.getClass(), array, index);
          case 1 -> create(type, source(type, Buffer.class), pointer.asBuffer(), index);
          default ->
              type.getMethod("create", pointerType, Index.class, boolean.class)
                  .invoke(null, pointer.position(random.nextInt(4)), index, storage == 2);
        };
    try (Indexer indexer = (Indexer) created) {
      print(type.getSimpleName(), storage, indexer.sizes(), indexer.strides(), indexer.rank());
      Class<?> named = indexer.getClass();
      named = named.isAnonymousClass() ? named.getSuperclass() : named;
      print("class", named.getName(), indexer.reindex(index).getClass().getName());
      if (storage < 3) {
        Object source = storage == 0 ? array : storage == 1 ? indexer.buffer() : pointer;
        construct(named, source);
      }
      print("image", indexer.rows(), indexer.cols(), indexer.channels(), indexer.stride(0));
      print("held in", indexer.array() != null, indexer.buffer(), indexer.pointer());
      for (int step = 0; step < 8; step++) {
        access(type, indexer);
      }
      print("reindexed", indexer.<Indexer>reindex(Index.create(2, 3, 2)).toString());
      print("outside", failure(indexer.reindex(Index.create(1000)), ELEMENTS));
    }
    Object after = Array.newInstance(stored, ELEMENTS);
    call(pointerType, pointer.position(0), "get", after);
    print("memory", array, after);
  }

  private void construct(Class<?> named, Object source) throws ReflectiveOperationException {
    Class<?> kind = named.getConstructors()[0].getParameterTypes()[0];
    long[] sizes = {2, 3};
    Indexer strided =
        (Indexer)
            named
                .getConstructor(kind, long[].class, long[].class)
                .newInstance(source, sizes, pair(1, 5));
    print("whole", ((Indexer) named.getConstructor(kind).newInstance(source)).sizes());
    print("dense", named.getConstructor(kind, long[].class).newInstance(source, sizes).toString());
    print("strided", strided.toString());
    if (source instanceof Pointer) {
      Method getter = named.getMethod("getRaw", long.class);
      call(named, strided, "putRaw", 7L, value(getter.getReturnType()));
      print("raw", getter.invoke(strided, 7L), getter.invoke(strided, 1L));
    }
  }

  private void access(Class<?> type, Indexer indexer) throws ReflectiveOperationException {
    Class<?> element = type.getMethod("get", long.class).getReturnType();
    long[] at = Arrays.stream(indexer.sizes()).map(random::nextLong).toArray();
    Object[] spread = Arrays.stream(at).boxed().toArray();
    call(type, indexer, "put", append(spread, value(element)));
    print("get", at, indexer.index(at), call(type, indexer, "get", spread));
    call(type, indexer, "put", at, values(element, 3), 1, 2);
    Object run = Array.newInstance(element, 3);
    call(type, indexer, "get", at, run);
    indexer.putDouble(at, random.nextInt(100));
    print("run", run, indexer.getDouble(at), call(type, indexer, "get", (Object) at));
    if (indexer instanceof ByteIndexer) {
      String name = pick(BYTE_ACCESSORS);
      Method getter = type.getMethod("get" + name, long.class);
      long i = random.nextInt(40);
      call(type, indexer, "put" + name, i, value(getter.getReturnType()));
      print(name, i, getter.invoke(indexer, i));
    }
  }

  private Index index() {
    long[] sizes = random.longs(random.nextInt(1, 4), 1, 4).toArray();
    return switch (random.nextInt(4)) {
      case 0 -> Index.create(random.nextLong(1, 50));
      case 1 -> Index.create(sizes);
      case 2 -> Index.create(sizes, random.longs(sizes.length, 1, 8).toArray());
      default -> Index.create(new long[] {7, 7}, pair(0, 2), pair(2, 4), pair(1, 3), pair(1, 3));
    };
  }

  private long[] pair(long from, long below) {
    return random.longs(2, from, below).toArray();
  }

  private static boolean failure(Indexer indexer, long i) {
    try {
      indexer.getDouble(i);
      return false;
    } catch (IndexOutOfBoundsException expected) {
      return true;
    }
  }

  private static Object create(Class<?> type, Class<?> sourceType, Object source, Index index)
      throws NoSuchMethodException, IllegalAccessException, InvocationTargetException {
    return type.getMethod("create", sourceType, Index.class).invoke(null, source, index);
  }

  /** Returns the kind of pointer or buffer that an indexer is created from. */
  private static Class<?> source(Class<?> type, Class<?> base) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals("create"))
        .map(method -> method.getParameterTypes()[0])
        .filter(base::isAssignableFrom)
        .findAny()
        .orElseThrow();
  }

  private static Object[] append(Object[] first, Object last) {
    Object[] all = Arrays.copyOf(first, first.length + 1);
    all[first.length] = last;
    return all;
  }
}
