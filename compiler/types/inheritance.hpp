#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "api/api.hpp"
#include "binding/java/type.hpp"
#include "config/config.hpp"
#include "config/manifest.hpp"

namespace sunda::types {

/// Which of the headers' types an earlier binding has Java for. Where two have, the first counts.
class Inheritance {
 public:
  struct Record {
    java::Type type;
    std::optional<java::Type> superclass;
    const config::manifest::Record* facts = nullptr;
    const config::Ancestor* ancestor = nullptr;
  };
  struct Enum {
    std::optional<java::Type> type;  ///< Nothing if it crosses as an integer.
    bool isPartial = false;
  };

  Inheritance(const config::Config& config, const api::Api& api);

  /// Null if the record is this binding's to bind.
  [[nodiscard]] const Record* of(const api::Record& record) const;
  [[nodiscard]] const Enum* of(const api::Enum& enumeration) const;
  /// The memberless class of a record that is defined here, but that an earlier binding only saw
  /// declared.
  [[nodiscard]] std::optional<java::Type> opaqueClassOf(const api::Record& record) const;
  /// The class for a ClassRequest with this key.
  [[nodiscard]] std::optional<java::Type> requested(const std::string& key) const;

 private:
  void match(const api::Record& record, const config::Ancestor& ancestor);

  const config::Config& config_;
  std::unordered_map<const api::Record*, Record> records_;
  std::unordered_map<const api::Record*, java::Type> opaque_;
  std::unordered_map<const api::Enum*, Enum> enums_;
};

/// A type of a manifest, which must outlast it.
java::Type typeAt(const config::manifest::Java& java, config::manifest::TypeIndex index);
std::optional<java::Type> typeAt(const config::manifest::Java& java,
                                 std::optional<config::manifest::TypeIndex> index);

/// What a manifest has as a record's `header`.
std::string headerNameOf(const api::Record& record);

}  // namespace sunda::types
