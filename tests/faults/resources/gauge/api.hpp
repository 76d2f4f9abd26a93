// A device of 1 GB, whose memory is only counted.
#pragma once

#include <atomic>
#include <cstddef>
#include <stdexcept>

namespace detail {
inline std::atomic<std::size_t> used{0};
inline std::atomic<bool> isLost{false};
inline std::atomic<int> failedReadings{0};
}  // namespace detail

namespace device {

inline std::size_t bytesInUse() {
  if (!detail::isLost) return detail::used;
  ++detail::failedReadings;
  throw std::runtime_error("the device is lost");
}

inline int failedReadings() { return detail::failedReadings; }

inline void lose() { detail::isLost = true; }

class Texture {
 public:
  Texture() {
    if (detail::used + kBytes > std::size_t{1} << 30) throw std::runtime_error("the device is full");
    detail::used += kBytes;
  }
  Texture(const Texture&) = delete;
  ~Texture() { detail::used -= kBytes; }

 private:
  static constexpr std::size_t kBytes = std::size_t{8} << 20;
};

}  // namespace device
