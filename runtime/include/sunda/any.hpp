// Checked access to what a std::any holds.
#pragma once

#include <cxxabi.h>

#include <any>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

#include "thunk.hpp"

namespace sunda {

template <class... Types>
bool anyHolds(const std::any& any) {
  return (... || (std::any_cast<Types>(&any) != nullptr));
}

[[noreturn]] inline void refuseAny(const std::any& any) {
  if (!any.has_value()) raise(Fault::NoSuchElement, "The any is empty. Check has_value() first.");
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(any.type().name(), nullptr, nullptr, nullptr),
                                                    std::free);
  raise(Fault::NoSuchElement, "The any holds another type: %s.", name ? name.get() : any.type().name());
}

/// A copy of the value as a `Result`, if it is one or is one of the `Others`.
template <class Result, class... Others>
Result anyValue(const std::any& any) {
  if (const Result* value = std::any_cast<Result>(&any)) return *value;
  if constexpr (sizeof...(Others) == 0) {
    sunda::refuseAny(any);
  } else {
    const auto other = sunda::anyValue<Others...>(any);
    if constexpr (std::is_pointer_v<decltype(other)>) {
      if (other == nullptr) raise(Fault::Null, "The any holds a null string.");
    }
    return static_cast<Result>(other);
  }
}

}  // namespace sunda
