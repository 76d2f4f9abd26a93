#pragma once

namespace sunda::rt {

/// Whether this is Wine, which differs from Windows in its fence and in how a thread ends.
bool isWine() noexcept;

}  // namespace sunda::rt
