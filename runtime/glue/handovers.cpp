// Receives the notes that compiler/driver/judge/worker/notes.cpp adds to the user's functions.

#include <pthread.h>

#include <sunda/handover.hpp>

namespace sunda {
namespace {

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
/// It has one for each such call that is running, so it is nearly always empty.
Watchpoint* watched = nullptr;

constexpr word bitOf(Note note) { return word{1} << static_cast<int>(note); }

}  // namespace

word beginWatch(word watchpoint) noexcept {
  pthread_mutex_lock(&mutex);
  ref<Watchpoint>(watchpoint).next = watched;
  __atomic_store_n(&watched, to<Watchpoint*>(watchpoint), __ATOMIC_RELAXED);
  pthread_mutex_unlock(&mutex);
  return 0;
}

word endWatch(word watchpoint) noexcept {
  pthread_mutex_lock(&mutex);
  Watchpoint** link = &watched;
  while (from(*link) != watchpoint) link = &(*link)->next;
  __atomic_store_n(link, (*link)->next, __ATOMIC_RELAXED);
  pthread_mutex_unlock(&mutex);
  return 0;
}

extern "C" SUNDA_HIDDEN int sunda_note(const void* object, int number) {
  if (__atomic_load_n(&watched, __ATOMIC_RELAXED) == nullptr) return 0;
  const auto note = static_cast<Note>(number);
  pthread_mutex_lock(&mutex);
  for (Watchpoint* each = watched; each != nullptr; each = each->next) {
    if (from(object) < each->start || from(object) >= each->end) continue;
    each->notes |= bitOf(note);
    if (note == Note::Released) each->notes &= ~(bitOf(Note::Taken) | bitOf(Note::Freed));
  }
  pthread_mutex_unlock(&mutex);
  return 0;
}

}  // namespace sunda
