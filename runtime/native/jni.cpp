#include "jni.hpp"

#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "system.hpp"

namespace sunda::rt {

bool jvmChecksJni() noexcept {
  constexpr char kFlag[] = "-Xcheck:jni";
  for (const char* variable : {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}) {
    const char* options = std::getenv(variable);
    if (options != nullptr && std::strstr(options, kFlag) != nullptr) return true;
  }
  return commandLineHas(kFlag);
}

}  // namespace sunda::rt
