#include <pthread.h>
#include <unistd.h>

#include <cerrno>

#include "system.hpp"

namespace sunda::rt {

word threadId() noexcept { return from(pthread_self()); }

word findStackEnd() noexcept {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return -1;
  void* end = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &end, &size);
  pthread_attr_destroy(&attributes);
  return from(end);
}

void sleepSeconds(unsigned seconds) noexcept { sleep(seconds); }

void runOnNewThread(void* (*run)(void*), void* argument, Wait wait) noexcept {
  pthread_t thread{};
  if (pthread_create(&thread, nullptr, run, argument) != 0) return;
  if (wait == Wait::Yes) {
    pthread_join(thread, nullptr);
  } else {
    pthread_detach(thread);
  }
}

static void (*atThreadEnd)();
static pthread_key_t markKey;
static bool hasKey;

void prepareThreadEnds(void (*action)()) noexcept {
  if (hasKey) return;
  atThreadEnd = action;
  hasKey = pthread_key_create(&markKey, [](void*) { atThreadEnd(); }) == 0;
}

void markThread() noexcept {
  if (hasKey) pthread_setspecific(markKey, &markKey);
}

bool isThreadMarked() noexcept { return hasKey && pthread_getspecific(markKey) != nullptr; }

bool areOtherThreadsKilled() noexcept { return false; }

void saveErrors(word place) noexcept { ref<Errors>(place).number = errno; }

void setErrors(Errors errors) noexcept { errno = errors.number; }

// A mutex of glibc's starts as zeros.
static_assert(sizeof(pthread_mutex_t) <= sizeof(Lock));

void Lock::acquire() noexcept { pthread_mutex_lock(to<pthread_mutex_t*>(from(state_))); }

bool Lock::acquireAtExit() noexcept {
  acquire();
  return true;
}

void Lock::release() noexcept { pthread_mutex_unlock(to<pthread_mutex_t*>(from(state_))); }

}  // namespace sunda::rt
