import static org.bytedeco.tensorflow.global.tensorflow.*;

import org.bytedeco.tensorflow.*;

/** Every member of DataTypeSet. Its iterator holds a C++ reference to the set. */
public class TypeSets {
  public static void main(String[] args) {
    DataTypeSet set =
        new DataTypeSet(1 << DT_FLOAT).or(ToSet(DT_INT32)).or(new DataTypeSet(ToSet(DT_BOOL)));
    System.out.println("size " + set.size());
    System.out.println(
        "contains "
            + set.Contains(DT_INT32)
            + " "
            + set.Contains(DT_DOUBLE)
            + " "
            + set.Contains(DT_FLOAT_REF));
    for (DataTypeSet.Iterator it = set.begin(); it.notEquals(set.end()); it.increment()) {
      System.out.println(it.multiply() + " " + DataTypeString(it.multiply()).getString());
    }
    DataTypeSet.Iterator orphan = new DataTypeSet(set).begin();
    System.gc();
    System.out.println("second " + orphan.increment().multiply());
    System.out.println("all " + AllTypes().size() + " numbers " + NumberTypes().size());
    System.out.println("zeros " + DataTypeSet.ctz_uint32(40) + " " + DataTypeSet.clz_uint32(40));
  }
}
