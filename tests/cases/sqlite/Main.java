import static sqlite3.global.sqlite3.*;

import org.bytedeco.javacpp.*;
import sqlite3.*;

public class Main {
  public static void main(String[] args) {
    System.out.println("version " + SQLITE_VERSION.equals(sqlite3_libversion().getString()));
    sqlite3 db = open();
    sqlite3_exec(
        db,
        new BytePointer("create table spice(name text, grams real)"),
        null,
        null,
        (PointerPointer<?>) null);

    sqlite3_stmt insert = prepare(db, "insert into spice values (?, ?)");
    String[] names = {"nutmeg", "cl\u00f6ve", "pepper"};
    for (int i = 0; i < names.length; i++) {
      sqlite3_bind_text(insert, 1, names[i], -1, SQLITE_TRANSIENT);
      sqlite3_bind_double(insert, 2, 12.5 * (i + 1));
      System.out.println("inserted " + (sqlite3_step(insert) == SQLITE_DONE));
      sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    sqlite3_close(db);

    db = open();
    sqlite3_stmt query =
        prepare(db, "select name, grams from spice where grams > 20 order by name");
    while (sqlite3_step(query) == SQLITE_ROW) {
      System.out.println(
          sqlite3_column_text(query, 0).getString() + " " + sqlite3_column_double(query, 1));
    }
    sqlite3_finalize(query);

    BytePointer error = new BytePointer();
    sqlite3_exec(
        db,
        "select count(*) from spice",
        (user, count, values, columns) -> {
          System.out.println("count " + values.getString(0));
          return 0;
        },
        null,
        error);
    int status = sqlite3_exec(db, "select * from tea", null, null, error);
    System.out.println("error " + (status == SQLITE_ERROR) + " " + error.getString());
    sqlite3_free(error);
    System.out.println("closed " + (sqlite3_close(db) == SQLITE_OK));
  }

  static sqlite3 open() {
    sqlite3 db = new sqlite3();
    check(sqlite3_open("spice.db", db), db);
    return db;
  }

  static sqlite3_stmt prepare(sqlite3 db, String sql) {
    sqlite3_stmt statement = new sqlite3_stmt();
    check(sqlite3_prepare_v2(db, sql, -1, statement, (BytePointer) null), db);
    return statement;
  }

  static void check(int status, sqlite3 db) {
    if (status != SQLITE_OK) {
      throw new IllegalStateException(sqlite3_errmsg(db).getString());
    }
  }
}
