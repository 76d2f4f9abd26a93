// A compiled library, whose bodies are out of sight.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

int liveCodecs();

struct Codec {
  explicit Codec(int rate);
  ~Codec();
  int rate() const;

 private:
  std::vector<int> rate_;
};

class Player {
 public:
  Player();
  explicit Player(const Codec& codec);
  void use(Codec* codec);
  void setCodec(const Codec& codec);
  int rate() const;

 private:
  const Codec* codec_;
};
void player_set_codec(Player* player, Codec* codec);

class Mixer {
 public:
  explicit Mixer(Codec* first);
  ~Mixer();
  void enrol(Codec* codec);
  int total() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

class Rack {
 public:
  /// Each call stores one more.
  void setCodec(Codec* codec);
  void removeCodec(Codec* codec);
  void mount(Codec* codec);
  void clearMounted();
  int total() const;

 private:
  std::map<int, Codec*> byRate_;
  std::vector<std::unique_ptr<Codec>> mounted_;
};

class Reader {
 public:
  Reader();
  void open(const unsigned char* data, std::size_t size);
  void setText(const char* text);
  int first() const;

 private:
  const unsigned char* data_;
};
void reader_set_input(Reader* reader, const unsigned char* data, std::size_t size);

class Checksum {
 public:
  Checksum();
  Checksum(const Checksum&) = delete;
  ~Checksum();
  void addData(const std::uint8_t* data, std::size_t size);
  std::uint64_t value() const;

 private:
  struct State;
  State* state_;
};

struct StoreOptions {
  int pages;
};
struct Store;
Store* store_open(const StoreOptions* options, const char* name);
int store_pages(const Store* store);
const char* store_name(const Store* store);
void store_free(Store* store);
int openStores();

class Cursor {
 public:
  virtual ~Cursor();
  virtual int next() = 0;
};
Cursor* NewCursor();
int openCursors();

/// What is made from these may be used after they have gone.
struct Style {
  Style();
  ~Style();
  int indent = 2;
};
class Printer {
 public:
  explicit Printer(Style* style);
  int indent() const;

 private:
  Style* style_;
};
class CursorBuilder {
 public:
  CursorBuilder();
  virtual ~CursorBuilder();
  virtual Cursor* newCursor() const;
  CursorBuilder* clone() const;
  int step() const;

 private:
  std::unique_ptr<int> step_;
};
int liveSettings();

typedef int (*Authorizer)(int user);
struct GateOptions {
  Authorizer deny;
};
int gate_init(const GateOptions* options);
int gate_denies(int user);

/// Counted in the header, and freed in the library.
struct token_t {
  int users;
};
token_t* token_new();
void token_delete(token_t* token);
inline void token_incref(token_t* token) { ++token->users; }
inline void token_decref(token_t* token) {
  if (token && __atomic_sub_fetch(&token->users, 1, __ATOMIC_RELEASE) == 0) token_delete(token);
}
