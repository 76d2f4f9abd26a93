package org.bytedeco.javacpp;

import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.concurrent.atomic.AtomicBoolean;

/** The workings of {@link Pointer.CustomDeallocator}. */
class StaticMethodDeallocator implements Pointer.Deallocator, Pointer.ReferenceCounter {
  private final Method method;
  // The same address with no owner, since the original must be free to become unreachable.
  private final Pointer copy;
  private final WeakReference<Pointer> original;
  private final AtomicBoolean done = new AtomicBoolean();

  StaticMethodDeallocator(Pointer p) {
    method = findMethod(p.getClass());
    copy = Casts.cast(method.getParameterTypes()[0].asSubclass(Pointer.class), null);
    copy.view(p.address, p.capacity, null);
    copy.position = p.position;
    copy.limit = p.limit;
    original = new WeakReference<>(p);
  }

  private static Method findMethod(Class<?> type) {
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals("deallocate")
          && Modifier.isStatic(method.getModifiers())
          && method.getParameterCount() == 1
          && Pointer.class.isAssignableFrom(method.getParameterTypes()[0])) {
        method.setAccessible(true);
        return method;
      }
    }
    throw new IllegalArgumentException(
        type.getName() + " must declare static void deallocate(" + type.getSimpleName() + ")");
  }

  @Override
  public void deallocate() {
    if (done.getAndSet(true)) {
      return;
    }
    try {
      method.invoke(null, copy);
    } catch (InvocationTargetException e) {
      throw Casts.unwrap(e);
    } catch (IllegalAccessException e) {
      throw new AssertionError("The method was made accessible", e);
    }
  }

  @Override
  public void retain() {
    Pointer pointer = original.get();
    if (pointer != null) {
      pointer.retainReference();
    }
  }

  @Override
  public boolean release() {
    Pointer pointer = original.get();
    return pointer != null && pointer.releaseReference();
  }

  @Override
  public int count() {
    Pointer pointer = original.get();
    return pointer == null ? -1 : pointer.referenceCount();
  }

  @Override
  public String toString() {
    return "CustomDeallocator[pointer=" + copy + ",method=" + method + "]";
  }
}
