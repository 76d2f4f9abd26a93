// What differs between the platforms' calling conventions and object formats.
#pragma once

namespace sunda {

/// How many registers of each kind a calling convention has for `...`.
struct Registers {
  int words;
  int doubles;
};

#if defined(_WIN64) && defined(__x86_64__)
#define SUNDA_EXPORT extern "C" __attribute__((dllexport))
// `va_arg` reads one row of words, whatever their types.
inline constexpr Registers kVariadicRegisters{0, 0};
#elif defined(__linux__) && defined(__x86_64__)
#define SUNDA_EXPORT extern "C" __attribute__((visibility("default")))
inline constexpr Registers kVariadicRegisters{6, 8};
#elif defined(__linux__) && defined(__aarch64__)
#define SUNDA_EXPORT extern "C" __attribute__((visibility("default")))
inline constexpr Registers kVariadicRegisters{8, 8};
#else
#error "Sunda does not know this platform's calling convention."
#endif

}  // namespace sunda
