#include <system_error>
#include <vector>

inline std::error_code moor(int berth) {
  return berth == 7 ? std::make_error_code(std::errc::permission_denied) : std::error_code();
}

inline int unload(int sacks, std::error_code& error) {
  error = sacks < 0 ? std::make_error_code(std::errc::invalid_argument) : std::error_code();
  return error ? 0 : sacks;
}

inline int whenMoored(int (*handler)(const std::error_code&, std::vector<int>&)) {
  std::vector<int> berths{7};
  return handler(moor(7), berths) + berths.back();
}
