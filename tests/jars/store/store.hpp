// LevelDB needs Snappy, so the binding has a dependency that it never names.
#pragma once

#include <leveldb/db.h>

#include <memory>
#include <stdexcept>
#include <string>

/// Writes `value` to a database, compresses that, and reads the value back.
inline std::string roundTrip(const std::string& folder, const std::string& value) {
  leveldb::Options options;
  options.create_if_missing = true;
  leveldb::DB* opened = nullptr;
  if (const leveldb::Status status = leveldb::DB::Open(options, folder, &opened); !status.ok()) {
    throw std::runtime_error(status.ToString());
  }
  const std::unique_ptr<leveldb::DB> database(opened);
  database->Put({}, "key", value);
  database->CompactRange(nullptr, nullptr);
  std::string read;
  database->Get({}, "key", &read);
  return read;
}

inline int version() { return leveldb::kMajorVersion; }
