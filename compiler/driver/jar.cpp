#include "driver/jar.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <memory>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// What is added is read only when the file is written, and must last until then.
class Zip {
 public:
  Zip(fs::path file, int flags) : file_(std::move(file)) {
    int code = 0;
    zip_.reset(zip_open(file_.c_str(), flags, &code));
    if (zip_) return;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    fail(zip_error_strerror(&error));
  }

  [[nodiscard]] zip_t* get() const { return zip_.get(); }

  [[nodiscard]] zip_stat_t entry(zip_uint64_t index) const {
    zip_stat_t entry;
    check(zip_stat_index(get(), index, 0, &entry));
    return entry;
  }

  void add(const std::string& name, zip_source_t* source, zip_int32_t method) const {
    constexpr zip_uint16_t februaryFirst1980 = (2 << 5) | 1;  // In range in every time zone.
    constexpr zip_uint32_t level = 6;
    constexpr zip_uint32_t plainFile = 0100644U << 16U;
    const zip_int64_t index = source == nullptr ? -1 : zip_file_add(get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    check(index);
    check(zip_file_set_dostime(get(), index, 0, februaryFirst1980, 0));
    check(zip_file_set_external_attributes(get(), index, 0, ZIP_OPSYS_UNIX, plainFile));
    if (method != ZIP_CM_DEFAULT) check(zip_set_file_compression(get(), index, method, level));
  }

  void add(const std::string& name, const std::string& bytes) const {
    const bool isStored = name.ends_with(".class") && bytes.size() > largestCompressedClass;
    add(name, zip_source_buffer(get(), bytes.data(), bytes.size(), 0), isStored ? ZIP_CM_STORE : ZIP_CM_DEFLATE);
  }

  [[nodiscard]] std::string read(const zip_stat_t& entry) const {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(get(), entry.index, 0), zip_fclose);
    if (!file) fail(zip_strerror(get()));
    // The checksum is tested once a read goes past the end.
    std::string bytes(entry.size + 1, '\0');
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(entry.size) ||
        zip_fread(file.get(), &bytes.back(), 1) != 0) {
      fail(zip_file_strerror(file.get()));
    }
    bytes.pop_back();
    return bytes;
  }

  void write() {
    check(zip_close(get()));
    std::ignore = zip_.release();  // Closing has freed it.
  }

 private:
  [[noreturn]] void fail(const char* cause) const { throw std::runtime_error(displayPath(file_) + ": " + cause); }

  void check(zip_int64_t result) const {
    if (result < 0) fail(zip_strerror(get()));
  }

  fs::path file_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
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

}  // namespace

void writePart(const JarPart& part, const FileTree& files) {
  Zip zip(part, ZIP_CREATE | ZIP_TRUNCATE);
  for (const auto& [name, bytes] : files) zip.add(name, bytes);
  zip.write();
}

void writePart(const JarPart& part, const std::string& name, const fs::path& file) {
  Zip zip(part, ZIP_CREATE | ZIP_TRUNCATE);
  zip.add(name, zip_source_file(zip.get(), file.c_str(), 0, ZIP_LENGTH_TO_END), ZIP_CM_DEFLATE);
  zip.write();
}

std::string checksumOfEntry(const JarPart& part) {
  const zip_stat_t entry = Zip(part, ZIP_RDONLY).entry(0);
  return fmt::format("{}-{:x}", entry.size, entry.crc);
}

FileTree readEntries(const fs::path& jar, std::string_view prefix) {
  const Zip zip(jar, ZIP_RDONLY);
  FileTree files;
  for (zip_int64_t i = 0; i < zip_get_num_entries(zip.get(), 0); ++i) {
    const zip_stat_t entry = zip.entry(i);
    if (std::string_view(entry.name).starts_with(prefix)) files[entry.name] = zip.read(entry);
  }
  return files;
}

void writeJar(const fs::path& jar, const std::vector<JarPart>& parts, const std::string& moduleName) {
  std::vector<Zip> sources;
  sources.reserve(parts.size());
  std::map<std::string, std::pair<const Zip*, zip_stat_t>> entries;
  for (const JarPart& part : parts) {
    const Zip& source = sources.emplace_back(part, ZIP_RDONLY);
    for (zip_int64_t i = 0; i < zip_get_num_entries(source.get(), 0); ++i) {
      const zip_stat_t entry = source.entry(i);
      entries[entry.name] = {&source, entry};
    }
  }
  const std::string manifest =
      manifestLine("Manifest-Version: 1.0") + manifestLine("Automatic-Module-Name: " + moduleName) + "\r\n";
  Zip zip(jar, ZIP_CREATE | ZIP_TRUNCATE);
  zip.add("META-INF/MANIFEST.MF", manifest);
  for (const auto& [name, found] : entries) {
    const auto& [source, entry] = found;
    if (entry.size == 0) {
      // libzip would copy none of its compressed bytes, and still call it compressed.
      zip.add(name, zip_source_buffer(zip.get(), nullptr, 0, 0), ZIP_CM_STORE);
      continue;
    }
    // The default keeps what is compressed as it is.
    zip.add(name, zip_source_zip_file(zip.get(), source->get(), entry.index, ZIP_FL_COMPRESSED, 0, -1, nullptr),
            entry.comp_method == ZIP_CM_STORE ? ZIP_CM_STORE : ZIP_CM_DEFAULT);
  }
  zip.write();
}

}  // namespace sunda::driver
