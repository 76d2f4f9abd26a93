#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

namespace sunda::api {

/// How a class or an enum lies in memory, to compare with a library's own idea of it.
struct Layout {
  std::string file;  ///< The name of its header, without the folder.
  std::uint64_t size = 0;
  /// Of its own data members, private ones too, in bytes. A bit-field has none.
  std::map<std::string, std::uint64_t> offsets;

  bool operator==(const Layout&) const = default;
  static auto fields(auto& self) { return std::tie(self.file, self.size, self.offsets); }
};

/// By qualified name, with inline namespaces. An unnamed type has its typedef's.
using Layouts = std::map<std::string, Layout>;

}  // namespace sunda::api
