// What tensorflow::Status had before it became absl::Status.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace published {

/// The status of a success.
inline absl::Status OK() { return absl::OkStatus(); }

/// The message, which is empty for a success.
inline absl::string_view error_message(const absl::Status& status) { return status.message(); }

inline bool equals(const absl::Status& status, const absl::Status& x) { return status == x; }
inline bool notEquals(const absl::Status& status, const absl::Status& x) { return status != x; }

/// The code's name and the message.
inline std::string toString(const absl::Status& status) { return status.ToString(); }

}  // namespace published
