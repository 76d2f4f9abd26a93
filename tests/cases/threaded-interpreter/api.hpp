#pragma once

// Each handler ends by calling the next, so a long program fits on the stack only if those calls are optimised.
namespace detail {

struct Machine {
  long total;
  long turns;
  const unsigned char* program;
};

inline long add(Machine& machine, const unsigned char* at);
inline long repeat(Machine& machine, const unsigned char* at);
inline long (*const handlers[])(Machine&, const unsigned char*) = {add, repeat};

inline long add(Machine& machine, const unsigned char* at) {
  if (machine.total > 1000) {
    machine.total -= 999;
  } else {
    machine.total += machine.turns & 7;
  }
  if (machine.total == 77) machine.total = 3;
  return handlers[at[1]](machine, at + 1);
}

inline long repeat(Machine& machine, const unsigned char*) {
  if (--machine.turns <= 0) return machine.total;
  return handlers[machine.program[0]](machine, machine.program);
}

}  // namespace detail

inline long interpret(long turns) {
  static unsigned char program[] = {0, 0, 1};
  detail::Machine machine{0, turns, program};
  return detail::handlers[program[0]](machine, program);
}
