package org.sunda.internal.call;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.sunda.NativeException;
import org.sunda.internal.bridge.Calls;
import org.sunda.internal.bridge.Failures;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.memory.Native;
import org.sunda.internal.protocol.FailureStruct;
import org.sunda.internal.protocol.Fault;
import org.sunda.internal.protocol.ThrowableClassRow;

/**
 * Makes the {@link NativeException}s of one binding.
 *
 * <p>Say that C++ throws a {@code Jam}, which the headers do not declare, and which derives from
 * {@code Fault}, which they do. The binding lists its classes, each before its bases. The first
 * whose handler would catch the exception is {@code Fault}, so the object is wrapped as that.
 */
public final class NativeExceptions {
  /** The generated class, beside the anchor, that registers the list. It may not exist. */
  private static final String LIST_CLASS = ".Throwables$";

  /** A bound class whose handler would catch some type. */
  private record Handler(NativeClass type, long typeInfo, long message) {
    long objectIn(long failure) {
      return Native.call(FailureStruct.objectAs(failure), failure, typeInfo);
    }
  }

  /** What is the same for each exception of one C++ type. */
  private record Kind(List<String> bases, List<Handler> handlers) {}

  private final Library library;
  private final Map<Long, Kind> kinds = new ConcurrentHashMap<>();
  private volatile List<Handler> listed = List.of();

  private NativeExceptions(Library library) {
    this.library = library;
  }

  static NativeExceptions of(Library library) {
    return library
        .exceptions()
        .updateAndGet(known -> known != null ? known : new NativeExceptions(library));
  }

  /** Reads what a failure says by itself. */
  static Throwable withoutClasses(long failure, Calls calls) {
    long cause = FailureStruct.cause(failure);
    return exceptionFor(failure, null, List.of(), null)
        .initCause(cause == 0 ? null : Failures.read(cause, calls));
  }

  /** {@code slot} has the number of {@link ThrowableClassRow}s, which follow. */
  void register(int slot) {
    List<Handler> handlers = new ArrayList<>();
    for (int i = 0; i < library.at(slot); i++) {
      int row = slot + 1 + i * ThrowableClassRow.CELLS;
      long typeInfo = library.at(row + ThrowableClassRow.TYPE_INFO);
      if (typeInfo != 0) {
        NativeClass type = library.classAt((int) library.at(row + ThrowableClassRow.DESCRIPTOR));
        long message = library.at(row + ThrowableClassRow.MESSAGE);
        handlers.add(new Handler(type, Native.call(typeInfo), message));
      }
    }
    listed = handlers;
  }

  /** A binding that has just been loaded may have better handlers. */
  void forgetKinds() {
    kinds.clear();
  }

  Throwable read(long failure) {
    ThrownObject.startLatest();
    return readOne(failure);
  }

  private Throwable readOne(long failure) {
    Kind kind = kinds.get(FailureStruct.type(failure));
    if (kind == null) {
      kind = kindOf(failure);
      kinds.put(FailureStruct.type(failure), kind);
    }
    String message = FailureStruct.message(failure) == 0 ? ownMessage(kind, failure) : null;
    NativeException exception =
        exceptionFor(failure, message, kind.bases(), objectOf(kind, failure));
    long cause = FailureStruct.cause(failure);
    if (cause != 0) {
      boolean isNative = FailureStruct.fault(cause) == Fault.NATIVE;
      exception.initCause(isNative ? readOne(cause) : Failures.read(cause, library));
    }
    return exception;
  }

  private static NativeException exceptionFor(
      long failure, String ownMessage, List<String> bases, ThrownObject thrown) {
    String type = Memory.getCString(FailureStruct.typeName(failure));
    String message =
        ownMessage != null ? ownMessage : Memory.getCString(FailureStruct.message(failure));
    return new NativeException(
        message == null ? "C++ threw " + type : message, type, bases, thrown);
  }

  private Kind kindOf(long failure) {
    List<Handler> handlers = new ArrayList<>();
    for (Library relative : library.relatives()) {
      for (Handler handler : of(relative).loadList()) {
        if (handler.objectIn(failure) != 0) {
          handlers.add(handler);
        }
      }
    }
    String bases = library.takeString(Native.call(FailureStruct.baseNames(failure), failure));
    return new Kind(bases == null ? List.of() : bases.lines().toList(), handlers);
  }

  private List<Handler> loadList() {
    try {
      Class.forName(library.anchor().getPackageName() + LIST_CLASS, true, library.loader());
      return listed;
    } catch (ClassNotFoundException hasNoClasses) {
      return List.of();
    }
  }

  /** Returns what a class that is no {@code std::exception} says of itself, or null. */
  private String ownMessage(Kind kind, long failure) {
    for (Handler handler : kind.handlers()) {
      if (handler.message() != 0) {
        return library.takeString(Native.call(handler.message(), handler.objectIn(failure)));
      }
    }
    return null;
  }

  private static ThrownObject objectOf(Kind kind, long failure) {
    if (kind.handlers().isEmpty()) {
      return null;
    }
    Handler first = kind.handlers().get(0);
    return ThrownObject.retain(failure, first.type(), first.objectIn(failure));
  }
}
