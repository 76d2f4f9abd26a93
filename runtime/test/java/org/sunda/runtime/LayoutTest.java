package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.reflect.Method;
import java.util.List;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Test;
import org.sunda.internal.call.Wrappers;
import org.sunda.internal.ownership.Layout;
import org.sunda.internal.ownership.Layouts;

/** Sizes and casts of generated classes, and the hooks that JavaCPP's JNI code calls. */
class LayoutTest {
  private record Shifted(long size, long shift) implements Layout {
    @Override
    public long offsetOf(String member) {
      return member.equals("x") ? 4 : -1;
    }

    @Override
    public long addressOf(Object source) {
      if (shift == 0) {
        throw new ClassCastException("something else");
      }
      return Wrappers.base(source, "source") + shift;
    }
  }

  static class Base extends Pointer {
    static {
      Layouts.register(Base.class, new Shifted(12, 0));
    }

    Base(Pointer p) {
      super(p);
    }
  }

  static class Derived extends Base {
    static {
      Layouts.register(Derived.class, new Shifted(40, -16));
    }

    Derived(Pointer p) {
      super(p);
    }
  }

  static class Late extends Pointer {
    static {
      Layouts.register(Late.class, new Shifted(24, 0));
    }
  }

  static class FromJni extends Pointer {}

  @Test
  void sizesComeFromTheNearestLayout() {
    assertEquals(null, Layouts.find(Late.class));
    assertEquals(24, Loader.sizeof(Late.class));
    assertEquals(40, new Derived(null) {}.sizeof());
    assertEquals(4, Pointer.offsetof(Base.class, "x"));
    assertEquals(-1, new Base(null).offsetof("y"));
  }

  @Test
  void castsBetweenGeneratedClassesAdjustTheAddress() {
    NativeObjects objects = new NativeObjects();
    Base base = new Base(objects.make(1000)).capacity(5);
    Derived derived = new Derived(base);
    assertEquals(List.of(984L, 1L), List.of(derived.address(), derived.capacity()));
    assertEquals(1024, base.getPointer(Derived.class, 1).address());
    assertEquals(1000, new Derived(new Pointer(base)).address());
    assertEquals(984, new Derived(derived).address());
    assertThrows(ClassCastException.class, () -> new Base(derived));
    assertThrows(ClassCastException.class, () -> derived.getPointer(Base.class));
    derived.close();
    assertEquals(List.of(1000L), objects.freed());
  }

  @Test
  void jniCodeCanRegisterSizesAndHandOverObjects() throws ReflectiveOperationException {
    Method put =
        Loader.class.getDeclaredMethod("putMemberOffset", String.class, String.class, int.class);
    Method init =
        Pointer.class.getDeclaredMethod("init", long.class, long.class, long.class, long.class);
    put.setAccessible(true);
    init.setAccessible(true);
    NativeObjects objects = new NativeObjects();
    FromJni wrapper = new FromJni();
    put.invoke(null, FromJni.class.getName().replace('.', '/'), "sizeof", 20);
    init.invoke(wrapper, 500L, 2L, 77L, objects.deleter);
    assertEquals(40, Wrappers.owner(wrapper).bytes());
    wrapper.close();
    assertEquals(List.of(77L), objects.freed());
  }
}
