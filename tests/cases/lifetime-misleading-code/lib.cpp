#include <atomic>
#include <cstdlib>
#include <cstring>

#include "api.hpp"

static std::atomic<int> parts, trees;
int liveParts() { return parts; }

Part::Part(int number) : number_(1, number) { ++parts; }
Part::~Part() { --parts; }
int Part::number() const { return number_.at(0); }
void scrap_destroy(Part* part) { delete part; }

struct Catalogue::Impl {
  Part current{7};
};
Catalogue::Catalogue() : impl_(new Impl) {}
Catalogue::~Catalogue() = default;
Part* Catalogue::createOrReuse() { return &impl_->current; }
Part* Catalogue::spare() { return new Part(8); }
Part* Catalogue::summarise(Part* part) { return new Part(part->number() + 1); }

bool Bin::add(Part* part) {
  if (part->number() % 2 != 0) return false;
  parts_.emplace_back(part);
  return true;
}

struct ring {
  int used = 0;
};
ring* ring_new() { return new ring; }
std::size_t ring_bytes_free(ring* queue) { return 64 - queue->used; }
int ring_delete(ring* queue) { return --queue->used; }
int ring_put(ring* queue) { return ++queue->used; }
void ring_close(ring* queue) { delete queue; }

int live_trees() { return trees; }
tree* tree_create(const char* text) {
  ++trees;
  return new tree{nullptr, nullptr, strdup(text)};
}
tree* tree_parse(const char* text) { return tree_create(text); }
void tree_add(tree* parent, tree* child) {
  child->next = parent->child;
  parent->child = child;
}
tree* tree_detach_first(tree* parent) {
  tree* first = parent->child;
  parent->child = first->next;
  first->next = nullptr;
  return first;
}
char* tree_print(const tree* root) { return strdup(root->text); }
void tree_delete(tree* root) {
  const bool isPooled = root->text == nullptr;
  if (isPooled) return;
  while (root->child != nullptr) tree_delete(tree_detach_first(root));
  std::free(root->text);
  delete root;
  --trees;
}
tree* tree_get_pooled(int index) {
  static tree pool[30000];
  return &pool[index];
}
void tree_label(tree*, const char*) {}
void text_release(void* text) { std::free(text); }

Element Element::appendChild(const char*) { return {}; }
Element Element::appendCopy(const Element&) { return {}; }
void Element::setText(const char*) {}
bool Element::removeChild(const Element&) { return true; }
Element Document::root() { return {}; }

Variant::Variant(const char*) : data_(nullptr) {}
Variant::Variant(const Variant&) = default;
Variant::~Variant() {}
void Variant::append(const Variant&) {}
