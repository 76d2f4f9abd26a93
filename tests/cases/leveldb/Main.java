import leveldb.*;
import org.bytedeco.javacpp.*;

public class Main {
  /** Shorter keys first. LevelDB also calls it from its own compaction thread. */
  static class ByLength extends Comparator {
    @Override
    public int Compare(Slice a, Slice b) {
      return a.size() != b.size() ? Long.compare(a.size(), b.size()) : a.compare(b);
    }

    @Override
    public BytePointer Name() {
      return new BytePointer("by-length");
    }

    @Override
    public void FindShortestSeparator(BytePointer start, Slice limit) {}

    @Override
    public void FindShortSuccessor(BytePointer key) {}
  }

  public static void main(String[] args) {
    try (DB db = open(new ByLength());
        WriteBatch batch = new WriteBatch()) {
      System.gc();
      for (String spice : new String[] {"cardamom", "mace", "pepper", "clove", "anise"}) {
        batch.Put(new Slice(spice), new Slice(spice.toUpperCase()));
      }
      batch.Delete(new Slice("pepper"));
      System.out.println(db.Write(new WriteOptions(), batch).ToString().getString());
      db.CompactRange(null, null);
      System.gc();

      try (Iterator it = db.NewIterator(new ReadOptions())) {
        for (it.SeekToFirst(); it.Valid(); it.Next()) {
          System.out.println(
              it.key().ToString().getString() + " " + it.value().ToString().getString());
        }
      }
      BytePointer value = new BytePointer();
      System.out.println(
          db.Get(new ReadOptions(), new Slice("clove"), value).ok() + " " + value.getString());
      System.out.println(db.Get(new ReadOptions(), new Slice("pepper"), value).IsNotFound());
    }
    System.out.println("reopened " + (open(null) != null));
  }

  static DB open(Comparator order) {
    Options options = new Options().create_if_missing(true);
    if (order != null) {
      options.comparator(order);
    }
    DB db = new DB((Pointer) null);
    Status status = DB.Open(options, "spices.db", db);
    if (!status.ok()) {
      System.out.println(status.ToString().getString());
    }
    return status.ok() ? db : null;
  }
}
