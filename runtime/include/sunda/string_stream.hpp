// A string stream for a Java stream. C++ may call its `str()`, which no other buffer could answer. So it is a real one,
// which is filled before each call or emptied after it.
#pragma once

#include <sstream>
#include <string>

#include "stream.hpp"

namespace sunda {

template <class Stream, class Buffer>
class JavaStringStream final : public Stream {
 public:
  /// From a PeerArgument. Returns the address of the standard stream.
  static word make(word peer) { return sunda::from<Stream*>(new JavaStringStream(peer)); }

  static word destroy(word stream) {
    delete &at(stream);
    return 0;
  }

  static word clearState(word stream) {
    at(stream).clear();
    return 0;
  }

  /// Adds the rest of the Java stream to what C++ has not read yet.
  static word fill(word stream) {
    JavaStringStream& self = at(stream);
    self.clear();
    const std::string more = restOf(self.java_);
    if (!more.empty()) self.str(restOf(*self.rdbuf()) + more);
    return 0;
  }

  static word deliver(word stream) {
    JavaStringStream& self = at(stream);
    const std::string text = self.str();
    self.str(std::string());
    self.java_.sputn(text.data(), static_cast<std::streamsize>(text.size()));
    return 0;
  }

 private:
  explicit JavaStringStream(word peer) : java_(peer) {}

  static JavaStringStream& at(word stream) { return static_cast<JavaStringStream&>(sunda::ref<Stream>(stream)); }

  static std::string restOf(std::streambuf& buffer) {
    constexpr std::streamsize kBlock = 4096;
    std::string text;
    char block[kBlock];
    for (std::streamsize count = kBlock; count == kBlock;) {
      count = buffer.sgetn(block, kBlock);
      text.append(block, static_cast<std::size_t>(count));
    }
    return text;
  }

  Buffer java_;
};

}  // namespace sunda
