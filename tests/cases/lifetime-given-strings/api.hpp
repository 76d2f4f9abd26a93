#pragma once

#include <memory>
#include <string>

class Tag {
 public:
  void adopt(std::string* text) { text_.reset(text); }
  std::string* release() { return text_.release(); }

 private:
  std::unique_ptr<std::string> text_;
};
