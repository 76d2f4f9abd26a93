#include "read/order.hpp"

#include <clang/Basic/SourceManager.h>

#include <algorithm>
#include <numeric>

#include "read/natives.hpp"

namespace sunda::read {
namespace {

/// For each provisional order, the final one. Ties, such as a template's instances, stay as they were reached.
std::vector<std::uint32_t> rank(const std::vector<clang::SourceLocation>& places, const clang::SourceManager& sources) {
  // Comparing places in different files is slow, so each becomes the offsets of the includes that lead to it.
  std::vector<llvm::SmallVector<unsigned, 8>> paths(places.size());
  for (auto [path, place] : llvm::zip(paths, places)) {
    for (clang::SourceLocation step = place; step.isValid();) {
      const auto [file, offset] = sources.getDecomposedExpansionLoc(step);
      path.push_back(offset);
      step = sources.getIncludeLoc(file);
    }
    std::ranges::reverse(path);
  }
  std::vector<std::uint32_t> sorted(places.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  llvm::stable_sort(sorted, [&](std::uint32_t left, std::uint32_t right) { return paths[left] < paths[right]; });
  std::vector<std::uint32_t> ranks(places.size());
  for (const auto& [position, provisional] : llvm::enumerate(sorted)) ranks[provisional] = position;
  return ranks;
}

class Sorter {
 public:
  explicit Sorter(std::vector<std::uint32_t> ranks) : ranks_(std::move(ranks)) {}

  void sort(api::Api& api, const std::vector<std::uint32_t>& skipOrders, api::natives::Natives* natives) {
    // The old ones stay until the end, so that their addresses are not used again.
    std::deque<api::Record> records = std::exchange(api.records, {});
    std::deque<api::Enum> enums = std::exchange(api.enums, {});
    move(records, api.records, records_);
    move(enums, api.enums, enums_);
    updateAll(api.records);
    updateAll(api.enums);
    updateAll(api.functions);
    updateAll(api.variables);
    updateAll(api.typedefs);
    for (auto& [text, type] : api.namedTypes) update(type);
    if (natives != nullptr) {
      updateAll(natives->functions);
      for (api::Type* type : typesIn(*natives)) update(*type);
    }
    std::ranges::stable_sort(api.functions, {}, &api::Declaration::order);
    std::ranges::stable_sort(api.variables, {}, &api::Declaration::order);

    std::multimap<std::uint32_t, api::Skip> skips;
    for (auto [order, skip] : llvm::zip(skipOrders, api.skips)) skips.emplace(ranks_[order], std::move(skip));
    api.skips.clear();
    for (auto& [order, skip] : skips) {
      skip.parent = records_.lookup(skip.parent);
      api.skips.push_back(std::move(skip));
    }
  }

 private:
  template <class Item>
  void move(std::deque<Item>& from, std::deque<Item>& to, llvm::DenseMap<const Item*, const Item*>& addresses) {
    std::vector<Item*> items;
    for (Item& item : from) items.push_back(&item);
    std::ranges::sort(items, {}, [&](const Item* item) { return ranks_[item->order]; });
    for (Item* item : items) addresses[item] = &to.emplace_back(std::move(*item));
  }

  template <class Items>
  void updateAll(Items& items) {
    for (auto& item : items) update(item);
  }

  void update(api::Type& type) {
    type.record = records_.lookup(type.record);
    type.enumeration = enums_.lookup(type.enumeration);
    updateAll(type.parts);
  }

  void update(api::Declaration& declaration) {
    declaration.order = ranks_[declaration.order];
    declaration.parent = records_.lookup(declaration.parent);
  }

  void update(api::Function& function) {
    update(static_cast<api::Declaration&>(function));
    update(function.result);
    for (api::Parameter& parameter : function.parameters) update(parameter.type);
    updateAll(function.templateArguments);
    for (const api::Record*& record : function.friendOf) record = records_.lookup(record);
  }

  void update(api::Field& field) {
    update(static_cast<api::Declaration&>(field));
    update(field.type);
  }

  void update(api::Variable& variable) {
    update(static_cast<api::Declaration&>(variable));
    update(variable.type);
  }

  void update(api::Typedef& alias) {
    update(static_cast<api::Declaration&>(alias));
    update(alias.type);
  }

  void update(api::Record& record) {
    update(static_cast<api::Declaration&>(record));
    update(record.type);
    updateAll(record.templateArguments);
    updateAll(record.aliases);
    for (api::Base& base : record.bases) base.record = records_.lookup(base.record);
    for (api::Conversion& conversion : record.conversions) conversion.source = records_.lookup(conversion.source);
    updateAll(record.fields);
    updateAll(record.staticFields);
    updateAll(record.functions);
    for (api::Overridable& overridable : record.virtuals) update(overridable.method);
  }

  std::vector<std::uint32_t> ranks_;
  llvm::DenseMap<const api::Record*, const api::Record*> records_;
  llvm::DenseMap<const api::Enum*, const api::Enum*> enums_;
};

}  // namespace

void putInOrder(Catalog& catalog, api::natives::Natives* natives) {
  Sorter(rank(catalog.places(), catalog.unit().sources())).sort(catalog.api(), catalog.skipOrders(), natives);
}

}  // namespace sunda::read
