#pragma once

#include "api/api.hpp"
#include "api/holders.hpp"

namespace sunda::types {

/// Whether it is a number that the result may write to after the call, which no array would show.
inline bool isBoundVariable(const api::Parameter& parameter) {
  using Kind = api::Type::Kind;
  const api::Type& type = parameter.type;
  return parameter.holder == api::kResultAsHolder && type.is(Kind::Reference) &&
         !type.target().isConst &&
         (type.target().is(Kind::Primitive) || type.target().is(Kind::Enum));
}

}  // namespace sunda::types
