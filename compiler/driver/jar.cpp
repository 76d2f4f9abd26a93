#include "driver/jar.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CRC.h>
#include <llvm/Support/Compression.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

// Written here because the JDK's `jar` costs a JVM start on every build.
namespace sunda::driver {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;

template <class... Integers>
void appendLittleEndian(std::string& bytes, Integers... values) {
  const auto append = [&](auto value) {
    for (std::size_t i = 0; i < sizeof value; ++i) bytes += static_cast<char>(value >> (8 * i));
  };
  (append(values), ...);
}

uint32_t size32(std::size_t size) {
  if (size >= UINT32_MAX) throw std::runtime_error("the jar would exceed 4 GB. Bind fewer headers at once.");
  return static_cast<uint32_t>(size);
}

std::string deflate(llvm::StringRef bytes) {
  llvm::SmallVector<std::uint8_t> stream;
  llvm::compression::zlib::compress(llvm::arrayRefFromStringRef(bytes), stream);
  // Zip has no use for zlib's header and checksum.
  return llvm::toStringRef(stream).drop_front(2).drop_back(4).str();
}

class ZipWriter {
 public:
  void add(const std::string& name, const JarEntry& entry) {
    constexpr uint16_t version = 20;
    constexpr uint16_t utf8Names = 1 << 11;
    const uint16_t method = entry.isDeflated ? 8 : 0;
    constexpr uint32_t februaryFirst1980 = ((2 << 5) | 1) << 16;  // In range in every time zone.

    std::string description;
    appendLittleEndian(description, version, utf8Names, method, februaryFirst1980, entry.crc,
                       size32(entry.bytes.size()), entry.size, static_cast<uint16_t>(name.size()),
                       /*extra field*/ uint16_t{0});

    appendLittleEndian(directory_, uint32_t{0x02014b50}, version);
    directory_ += description;
    appendLittleEndian(directory_, /*comment, disk, attributes*/ uint16_t{0}, uint64_t{0}, size32(entries_.size()));
    directory_ += name;

    appendLittleEndian(entries_, uint32_t{0x04034b50});
    entries_.append(description).append(name).append(entry.bytes);
    ++count_;
  }

  std::string finish() const {
    std::string zip = entries_ + directory_;
    if (count_ >= UINT16_MAX) {  // The Zip64 end record and its locator.
      const uint64_t recordOffset = zip.size();
      appendLittleEndian(zip, uint32_t{0x06064b50}, /*size*/ uint64_t{44}, /*versions*/ uint16_t{45}, uint16_t{45},
                         /*disks*/ uint64_t{0}, count_, count_, uint64_t{directory_.size()}, uint64_t{entries_.size()});
      appendLittleEndian(zip, uint32_t{0x07064b50}, /*disk*/ uint32_t{0}, recordOffset, /*disks*/ uint32_t{1});
    }
    const auto count = static_cast<uint16_t>(std::min<uint64_t>(count_, UINT16_MAX));
    appendLittleEndian(zip, uint32_t{0x06054b50}, /*disks*/ uint32_t{0}, count, count, size32(directory_.size()),
                       size32(entries_.size()), /*comment*/ uint16_t{0});
    return zip;
  }

 private:
  std::string entries_;
  std::string directory_;
  uint64_t count_ = 0;
};

/// A manifest's lines hold 72 bytes, and a longer one goes on after a space.
std::string manifestLine(std::string_view text) {
  constexpr std::size_t width = 70;
  std::string line;
  for (std::size_t at = 0; at < text.size(); at += width) {
    line.append(at == 0 ? "" : " ").append(text.substr(at, width)).append("\r\n");
  }
  return line;
}

uint32_t crcOf(std::string_view bytes) { return llvm::crc32(llvm::arrayRefFromStringRef(bytes)); }

JarEntry store(const std::string& bytes) {
  return {.size = size32(bytes.size()), .crc = crcOf(bytes), .isDeflated = false, .bytes = bytes};
}

}  // namespace

JarEntry compress(std::string_view bytes) {
  return {.size = size32(bytes.size()), .crc = crcOf(bytes), .bytes = deflate(bytes)};
}

JarEntries compressEach(const FileTree& files) {
  JarEntries entries;
  for (const auto& [name, bytes] : files) {
    entries[name] = name.ends_with(".class") && bytes.size() > largestCompressedClass ? store(bytes) : compress(bytes);
  }
  return entries;
}

std::string makeJar(const JarEntries& entries, const std::string& moduleName) {
  ZipWriter zip;
  zip.add("META-INF/MANIFEST.MF", compress(manifestLine("Manifest-Version: 1.0") +
                                           manifestLine("Automatic-Module-Name: " + moduleName) + "\r\n"));
  for (const auto& [name, entry] : entries) zip.add(name, entry);
  return zip.finish();
}

}  // namespace sunda::driver
