// Calls that only read their arguments keep none of them, and prompt no collection.
#pragma once
#include <cstddef>
#include <cstdint>
#include <cstdio>

#include "../../support/system.hpp"

inline int residentMegabytes() { return support::residentMegabytes(); }
inline int mapOne(int value, int (*function)(int)) { return function(value); }

class Digest {
 public:
  Digest();
  Digest(const Digest&) = delete;
  ~Digest();
  void addData(const std::uint8_t* data, std::size_t size);
  std::uint64_t length() const;

 private:
  struct State;
  State* state_;
};

class Drain {
 public:
  Drain() : file_(std::fopen(support::kNullFile, "w")) {}
  Drain(const Drain&) = delete;
  ~Drain() { std::fclose(file_); }
  void write(const unsigned char* data, std::size_t size) { std::fwrite(data, 1, size, file_); }

 private:
  std::FILE* file_;
};

// No function frees a locker, so nothing suggests that it is the caller's.
struct LockerOptions {
  int shelves;
};
struct Locker;
Locker* locker_open(const LockerOptions* options);
int locker_shelves(const Locker* locker);
