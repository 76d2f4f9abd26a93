#include "cli/toml_text.hpp"

#include <toml++/toml.h>

#include <sstream>

namespace sunda::cli {

std::string tomlString(const std::string& text) {
  using enum toml::format_flags;
  // The library starts a string of several lines without a line break, so a first one of the text's would be lost.
  const bool hasLines = text.find('\n') != std::string::npos && !text.starts_with('\n');
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value(text),
                                 allow_unicode_strings | (hasLines ? allow_multi_line_strings : none));
  return stream.str();
}

}  // namespace sunda::cli
