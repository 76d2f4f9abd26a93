#include "test/read/reading.hpp"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <algorithm>
#include <fstream>

#include "support/error.hpp"

namespace sunda::read {
namespace {

template <class Items>
const typename Items::value_type* search(const Items& items, const std::string& name) {
  const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.qualifiedName == name; });
  return found == items.end() ? nullptr : &*found;
}

template <class Item>
const Item& required(const Item* item, const std::string& name) {
  if (item == nullptr) throw std::out_of_range("nothing was read under the name " + name);
  return *item;
}

}  // namespace

void Reading::SetUp() {
  llvm::SmallString<128> path;
  ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("sunda-read", path));
  folder = path.str().str();
  request.command = {SUNDA_TEST_CLANG, "-std=c++20"};
}

void Reading::TearDown() { std::filesystem::remove_all(folder); }

std::string Reading::write(const std::string& name, const std::string& text) {
  const std::filesystem::path path = folder / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

void Reading::read(const std::string& text) {
  request.headers = {write("api.hpp", text)};
  readRequest();
}

std::string Reading::refusal(const std::string& text) {
  request.headers = {write("api.hpp", text)};
  return refusal();
}

std::string Reading::refusal() {
  try {
    readRequest();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

testing::AssertionResult Reading::compiles(const std::string& code) {
  const std::string source = write("check.cpp", api.includes + code + "\n");
  std::vector<llvm::StringRef> command(request.command.begin(), request.command.end());
  command.insert(command.end(), {"-fsyntax-only", "-w", source});
  if (llvm::sys::ExecuteAndWait(command.front(), command) == 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "does not compile:\n" << code;
}

const api::Record& Reading::record(const std::string& name) const { return required(search(api.records, name), name); }

const api::Skip& Reading::skip(const std::string& name) const { return required(search(api.skips, name), name); }

const api::Function& Reading::function(const std::string& name) const {
  for (const api::Record& each : api.records) {
    if (const api::Function* member = search(each.functions, name)) return *member;
  }
  return required(search(api.functions, name), name);
}

const api::Variable& Reading::variable(const std::string& name) const {
  for (const api::Record& each : api.records) {
    if (const api::Variable* member = search(each.staticFields, name)) return *member;
  }
  return required(search(api.variables, name), name);
}

std::vector<api::Type> Reading::parameterTypes(const std::string& name) const {
  std::vector<api::Type> types;
  for (const api::Parameter& parameter : function(name).parameters) types.push_back(parameter.type);
  return types;
}

Names signaturesOf(const std::vector<api::Function>& functions) {
  Names signatures;
  for (const api::Function& function : functions) signatures.push_back(function.signature);
  return signatures;
}

testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << part << "\" is not in: " << text;
}

}  // namespace sunda::read
