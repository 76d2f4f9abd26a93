package support;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.Map;
import org.sunda.internal.call.Library;
import org.sunda.internal.ownership.Owner;

/** What is kept for a library, where no Java object could keep it, stays until the JVM exits. */
public final class LibraryKeeps {
  private LibraryKeeps() {}

  /** Lets go of all that, so that only a real leak is left. C++ must not use it afterwards. */
  public static void drop() throws ReflectiveOperationException {
    for (Object loaded : ((Map<?, ?>) read(Library.class, "LOADED", null)).values()) {
      Object statics = ((Library) ((Reference<?>) loaded).get()).statics();
      for (Object keeper : ((Map<?, ?>) read(statics.getClass(), "keepers", statics)).values()) {
        ((Owner) read(keeper.getClass(), "record", keeper)).letGoOfAll();
      }
    }
  }

  private static Object read(Class<?> type, String name, Object object)
      throws ReflectiveOperationException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(object);
  }
}
