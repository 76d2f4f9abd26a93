// Loads a binding's library and its dependencies, and finds symbols.

#include <dlfcn.h>
#include <link.h>

#include <cfenv>
#include <cstdlib>
#include <cstring>

#include "jni.hpp"
#include "linux/signal_chain.hpp"
#include "system.hpp"

namespace sunda::rt {

void* openLibrary(const char* path) noexcept {
  const SignalWatch watch;
  // A library that was built with -ffast-math turns off small numbers for the thread, and so for Java's arithmetic.
  std::fenv_t arithmetic;
  std::fegetenv(&arithmetic);
  // If the loader put off a symbol until its first call, a missing one would end the process then.
  void* library = dlopen(path, RTLD_NOW);
  std::fesetenv(&arithmetic);
  if (library == nullptr) return nullptr;
  watch.finish();
  // The function under `System.load` restores the JVM's stack guards, if the library has made the stacks executable.
  if (void* jvmsOwn = dlsym(RTLD_DEFAULT, "JVM_LoadLibrary")) {
    to<void* (*)(const char*, jboolean)>(from(jvmsOwn))(path, /*throws=*/JNI_FALSE);
  }
  return library;
}

void* findInLibrary(void* library, const char* symbol) noexcept { return dlsym(library, symbol); }

const char* loadingFailure() noexcept { return dlerror(); }

void* findGlobalSymbol(const char* symbol) noexcept { return dlsym(RTLD_DEFAULT, symbol); }

/// Returns a copy of the name of the loaded library at that place in the loader's list, or null.
static char* nameOfLibrary(int index) {
  struct Search {
    int toSkip;
    char* name;
  } search{index, nullptr};
  const auto visit = [](dl_phdr_info* library, std::size_t, void* data) {
    Search& wanted = *static_cast<Search*>(data);
    if (wanted.toSkip-- > 0) return 0;
    wanted.name = strdup(library->dlpi_name);
    return 1;
  };
  dl_iterate_phdr(visit, &search);
  return search.name;
}

/// The list is locked while it is read, and `dlopen` takes the loader's locks in another order.
void* findInLoadedLibraries(const char* symbol) noexcept {
  void* found = nullptr;
  for (int index = 0; found == nullptr; ++index) {
    char* name = nameOfLibrary(index);
    if (name == nullptr) break;
    if (void* library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD)) {
      found = dlsym(library, symbol);
      dlclose(library);
    }
    std::free(name);
  }
  return found;
}

Extent libraryAround(word address) noexcept {
  Extent found{address, 0};
  const auto search = [](dl_phdr_info* library, std::size_t, void* data) {
    Extent all;
    for (int i = 0; i < library->dlpi_phnum; ++i) {
      const ElfW(Phdr) & segment = library->dlpi_phdr[i];
      if (segment.p_type != PT_LOAD) continue;
      // They are in order. The first need not be at the base, which is zero for a file that has a fixed address.
      const word start = from(library->dlpi_addr + segment.p_vaddr);
      if (all.end == 0) all.start = start;
      all.end = start + from(segment.p_memsz);
    }
    Extent& wanted = *static_cast<Extent*>(data);
    if (!all.has(wanted.start)) return 0;
    wanted = all;
    return 1;
  };
  dl_iterate_phdr(search, &found);
  return found;
}

}  // namespace sunda::rt
