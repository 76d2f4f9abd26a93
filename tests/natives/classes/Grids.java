import org.bytedeco.javacpp.*;
import org.bytedeco.javacpp.annotation.*;

@Platform(include = "<vector>")
public class Grids {
  @Name("std::vector<std::vector<void*> >")
  public static class Grid extends Pointer {
    static {
      Loader.load();
    }

    public Grid() {
      allocate();
    }

    public Grid(long rows) {
      allocate(rows);
    }

    public Grid(Pointer p) {
      super(p);
    }

    private native void allocate();

    private native void allocate(long rows);

    @Name("operator=")
    public native @ByRef Grid put(@ByRef Grid other);

    @Name("operator[]")
    public native @StdVector PointerPointer get(long row);

    public native @StdVector PointerPointer at(long row);

    public native long size();

    public native @Cast("bool") boolean empty();

    public native void resize(long rows);

    public native @Index long size(long row);

    public native @Index @Cast("bool") boolean empty(long row);

    @Index
    public native void resize(long row, long columns);

    public native @Index Pointer get(long row, long column);

    public native void put(long row, long column, Pointer cell);
  }
}
