// Names, comments and bodies that look as if they freed, adopted or stored something.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <vector>

int liveParts();

struct Part {
  explicit Part(int number);
  Part(const Part&) = delete;
  ~Part();
  int number() const;

  bool isDisposable = false;

 private:
  std::vector<int> number_;
};

class Catalogue {
 public:
  Catalogue();
  ~Catalogue();
  /// The returned object must not be deleted by the caller.
  Part* createOrReuse();
  /// The caller must delete the result. Do not free it with `free`.
  Part* spare();
  /// The caller must take ownership of the result.
  Part* summarise(Part* part);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

class Bin {
 public:
  /// Returns false for an odd number, which stays the caller's.
  bool add(Part* part);

 private:
  std::vector<std::unique_ptr<Part>> parts_;
};

inline int lettersPosted = 0;
struct Letter {
  std::vector<char> text;
};
inline Letter* compose() { return new Letter; }
inline void post(Letter* letter) {
  ++lettersPosted;
  delete letter;
}

class Tray {
 public:
  Tray() = default;
  Tray(const Tray&) = delete;
  ~Tray() {
    for (Part* each : parts_) {
      if (each->isDisposable) delete each;
    }
  }
  void add(Part* part) { parts_.push_back(part); }

 private:
  std::vector<Part*> parts_;
};

struct Context {
  char* scratch = nullptr;
  int depth = 5;
};
class Pass {
 public:
  explicit Pass(Context* context) : context_(context) { context->scratch = new char[8]; }
  Pass(const Pass&) = delete;
  ~Pass() { delete[] context_->scratch; }

 private:
  Context* context_;
};

struct Link {
  void grow() { next = new Link; }
  Link* next = nullptr;
  int weight = 1;
};
inline void cutAfter(Link* link) {
  Link* first = link;
  link = link->next;
  first->next = nullptr;
  delete link;
}
class Chain {
 public:
  Chain() = default;
  Chain(const Chain&) = delete;
  ~Chain() {
    while (head_ != nullptr) {
      Link* next = head_->next;
      delete head_;
      head_ = next;
    }
  }
  void push(Link* link) {
    link->next = head_;
    head_ = link;
  }

 private:
  Link* head_ = nullptr;
};

inline int inspect(Part* part) {
  try {
    return part->number();
  } catch (...) {
    delete part;
    throw;
  }
}
inline Part* polish(Part* part) {
  std::unique_ptr<Part> guard(part);
  guard->isDisposable = guard->number() < 0;
  return guard.release();
}
void scrap_destroy(Part* part);

class Index {
 public:
  void attach(Part* part) { parts_.insert(part); }
  void detach(Part* part) { parts_.erase(part); }

 private:
  std::set<Part*> parts_;
};

extern "C" {
struct ring;
ring* ring_new();
std::size_t ring_bytes_free(ring* queue);
int ring_delete(ring* queue);
int ring_put(ring* queue);
void ring_close(ring* queue);

struct tree {
  tree* child;
  tree* next;
  char* text;
};
tree* tree_create(const char* text);
tree* tree_parse(const char* text);
void tree_add(tree* parent, tree* child);
tree* tree_detach_first(tree* parent);
char* tree_print(const tree* root);
void tree_delete(tree* root);
void text_release(void* text);
int live_trees();
tree* tree_get_pooled(int index);
void tree_label(tree* node, const char* text);
}

/// A light handle into a document, which has all the data.
class Element {
 public:
  Element appendChild(const char* name);
  Element appendCopy(const Element& other);
  void setText(const char* text);
  bool removeChild(const Element& child);

 private:
  friend class Document;
  struct Data;
  Data* data_ = nullptr;
};
class Document {
 public:
  Element root();
};

/// It copies the text that it is given.
class Variant {
 public:
  explicit Variant(const char* text);
  Variant(const Variant& other);
  ~Variant();
  void append(const Variant& other);

 private:
  struct Data;
  Data* data_;
};
