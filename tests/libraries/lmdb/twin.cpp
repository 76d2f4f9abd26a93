#include <lmdb.h>

#include <cstdio>
#include <string>

int main() {
  MDB_env* env;
  mdb_env_create(&env);
  std::printf("open %d\n", mdb_env_open(env, "spices.mdb", MDB_NOSUBDIR, 0664));
  MDB_txn* txn;
  MDB_dbi dbi;
  mdb_txn_begin(env, nullptr, 0, &txn);
  mdb_dbi_open(txn, nullptr, 0, &dbi);
  for (std::string name : {"mace", "clove", "anise"}) {
    std::string price = std::to_string(name.size() * 10);
    MDB_val key{name.size(), name.data()};
    MDB_val value{price.size(), price.data()};
    mdb_put(txn, dbi, &key, &value, 0);
  }
  mdb_txn_commit(txn);

  mdb_txn_begin(env, nullptr, MDB_RDONLY, &txn);
  MDB_cursor* cursor;
  mdb_cursor_open(txn, dbi, &cursor);
  MDB_val key, value;
  int status;
  while ((status = mdb_cursor_get(cursor, &key, &value, MDB_NEXT)) == 0) {
    std::printf("%.*s=%.*s\n", int(key.mv_size), (char*)key.mv_data, int(value.mv_size), (char*)value.mv_data);
  }
  std::puts(mdb_strerror(status));
  mdb_cursor_close(cursor);
  mdb_txn_abort(txn);
  mdb_env_close(env);
}
