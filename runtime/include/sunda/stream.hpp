// `std::istream` and `std::ostream` over Java's streams.
//
// A standard stream swallows what its buffer throws. So a Java exception never unwinds through here: it waits in Java
// for the end of the call, while C++ sees the end of the input or a failed write.
#pragma once

#include <cstring>
#include <istream>
#include <ostream>

#include "peer.hpp"
#include "protocol/streams.hpp"

namespace sunda {

/// What both directions share. With no area for output, each write goes to Java at once.
class JavaBuffer : public std::streambuf {
 public:
  explicit JavaBuffer(word peer) : peer_(peer) {}

 protected:
  word ask(StreamCall call, word first = 0, word second = 0) const {
    return peer_.call(sunda::from(call), /*canUnwind=*/false, nullptr, first, second);
  }

  pos_type seekoff(off_type offset, std::ios_base::seekdir from, std::ios_base::openmode /*which*/) override {
    const off_type unread = egptr() - gptr();
    if (from == std::ios_base::cur && offset == 0) {
      const word here = ask(StreamCall::Seek, 0, sunda::from(StreamOrigin::Here));
      return here == 0 ? -1 : here - 1 - unread;
    }
    StreamOrigin origin = from == std::ios_base::beg ? StreamOrigin::Start : StreamOrigin::End;
    if (from == std::ios_base::cur) {
      origin = StreamOrigin::Here;
      offset -= unread;
    }
    const word there = ask(StreamCall::Seek, offset, sunda::from(origin));
    if (there != 0) setg(nullptr, nullptr, nullptr);
    return there - 1;
  }

  pos_type seekpos(pos_type position, std::ios_base::openmode which) override {
    return seekoff(position, std::ios_base::beg, which);
  }

 private:
  Peer peer_;
};

class JavaOutputBuffer final : public JavaBuffer {
 public:
  using JavaBuffer::JavaBuffer;

 protected:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    return count <= 0 ? 0 : ask(StreamCall::Write, sunda::from(bytes), count);
  }

  int_type overflow(int_type character) override {
    if (character == traits_type::eof()) return traits_type::not_eof(character);
    const char byte = traits_type::to_char_type(character);
    return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
  }

  int sync() override { return ask(StreamCall::Flush) == 0 ? -1 : 0; }
};

class JavaInputBuffer final : public JavaBuffer {
 public:
  using JavaBuffer::JavaBuffer;

  /// Forgets the last bytes that it has read ahead, up to `most`. Returns how many.
  word dropUnread(word most) {
    const word dropped = lesser(most, egptr() - gptr());
    setg(eback(), gptr(), egptr() - dropped);
    return dropped;
  }

 protected:
  int_type underflow() override {
    if (gptr() == egptr()) {
      keepForPutBack(gptr(), gptr() - eback());
      setg(eback(), gptr(), gptr() + ask(StreamCall::Fill, sunda::from(gptr()), kBlock));
    }
    return gptr() == egptr() ? traits_type::eof() : traits_type::to_int_type(*gptr());
  }

  /// Reads no more than it is asked for.
  std::streamsize xsgetn(char* bytes, std::streamsize count) override {
    if (count <= 0) return 0;
    word done = lesser(count, egptr() - gptr());
    if (done > 0) std::memcpy(bytes, gptr(), static_cast<std::size_t>(done));
    gbump(static_cast<int>(done));
    if (done == count) return done;
    done += ask(StreamCall::Read, sunda::from(bytes + done), count - done);
    if (done > 0) keepForPutBack(bytes + done, done);
    return done;
  }

 private:
  static constexpr word kPutBack = 16;
  static constexpr word kBlock = 4096;

  static word lesser(word one, word other) { return one < other ? one : other; }

  /// Empties the buffer, and leaves the last of the `count` bytes before `end` for `unget`.
  void keepForPutBack(const char* end, word count) {
    const word kept = lesser(count, kPutBack);
    char* const start = bytes_ + kPutBack;
    if (kept > 0) std::memmove(start - kept, end - kept, static_cast<std::size_t>(kept));
    setg(start - kept, start, start);
  }

  char bytes_[kPutBack + kBlock] = {};
};

/// A standard stream with its buffer. It keeps its own, whichever C++ gives it with `rdbuf`.
template <class Stream, class Buffer>
class JavaStream final : public Stream {
 public:
  /// From a PeerArgument. Returns the address of the standard stream.
  static word make(word peer) { return sunda::from<Stream*>(new JavaStream(peer)); }
  static JavaStream& at(word stream) { return static_cast<JavaStream&>(sunda::ref<Stream>(stream)); }

  static word destroy(word stream) {
    delete &at(stream);
    return 0;
  }

  static word clearState(word stream) {
    at(stream).clear();
    return 0;
  }

  Buffer& buffer() { return buffer_; }

 private:
  explicit JavaStream(word peer) : Stream(nullptr), buffer_(peer) { this->rdbuf(&buffer_); }

  Buffer buffer_;
};

}  // namespace sunda
