#pragma once

#include <optional>
#include <string>

#include "types/common/container.hpp"

/// What maps and sets share.
namespace sunda::types {

struct Keyed {
  Container::Storage storage;
  bool isMulti = false;  ///< A key may be there more than once.
};

/// The family of maps, or that of sets: the four standard ones, and a library's own.
class KeyedFamily : public Family {
 protected:
  /// `word` is as in the standard names, and `elements` is how many template arguments are types in
  /// it.
  KeyedFamily(std::string word, config::Family family, std::size_t elements)
      : word_(std::move(word)), family_(family), elements_(elements) {}

  [[nodiscard]] std::optional<Keyed> keyedAs(const api::Record& record,
                                             const Declarations& declarations) const;

 private:
  bool claims(const api::Record& record, const Declarations& declarations) const final;
  [[nodiscard]] bool hasClass(const api::Record&) const final { return true; }
  std::vector<api::Type> elements(const api::Record& record,
                                  const Declarations& declarations) const final;
  std::string name(const api::Record& record, const Declarations& declarations) const final;

  std::string word_;
  config::Family family_;
  std::size_t elements_;
};

/// A member whose first parameter is the key.
Callable withKey(const std::string& name, std::vector<cpp::Code> expressions,
                 const Container& container);
/// The constructor, assignment, `empty`, `size` and `clear`. Returns the slot of `size`.
MaybeSlot addKeyedBasics(Container& container);
/// `contains`, `find`, `count` if keys may repeat, and both `erase`s.
void addLookups(Container& container, Keyed keyed);

}  // namespace sunda::types
