// The library exports no type information. Casts and handlers in inline code still find each class's bases.
#pragma once

#define EXPORTED __attribute__((visibility("default")))

namespace api {

struct Tag {
  int number = 7;
};
struct Root {
  EXPORTED Root();
  EXPORTED virtual ~Root();
};
struct Side {
  EXPORTED Side();
  EXPORTED virtual ~Side();
  int width = 3;
};
struct Middle : Root, Tag, virtual Side {
  EXPORTED Middle();
  EXPORTED ~Middle() override;
};
struct Leaf final : Middle {};

inline int widthOf(const Root& root) {
  const auto* side = dynamic_cast<const Side*>(&root);
  return side == nullptr ? -1 : side->width;
}
inline int caughtNumber() {
  try {
    throw Leaf();
  } catch (const Tag& tag) {
    return tag.number;
  }
}

}  // namespace api
