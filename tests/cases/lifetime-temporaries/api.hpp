#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace wharf {

inline int liveTickets = 0;

struct Berth {
  int number = 4;
};
struct Ticket {
  Ticket(const Berth& berth) : berth(&berth) { ++liveTickets; }
  Ticket(const Ticket& other) : berth(other.berth) { ++liveTickets; }
  ~Ticket() { --liveTickets; }
  const Berth* berth;
};
inline int punch(const Ticket& ticket) { return ticket.berth->number; }
inline void refuse(const Ticket&) { throw std::runtime_error("refused"); }
inline const Ticket& same(const Ticket& ticket) { return ticket; }

struct Receipt {
  Receipt(const Ticket& ticket, int copies) : number(ticket.berth->number * copies) {}
  int number;
};

class Gate {
 public:
  void hold(const Ticket& ticket) { ticket_ = &ticket; }
  int number() const { return ticket_->berth->number; }

 private:
  const Ticket* ticket_ = nullptr;
};

struct Chars {
  Chars() = default;
  Chars(const char* data, size_t size) : data(data), size(size) {}
  std::string text() const { return {data, size}; }
  const char* data = "";
  size_t size = 0;
};
inline Chars tail(Chars whole) { return {whole.data + 1, whole.size - 1}; }

struct Plaque {
  Plaque() = default;
  explicit Plaque(Chars words) : words(words) {}
  void engrave(const Chars& more) { words = more; }
  Chars words;
};

}  // namespace wharf
