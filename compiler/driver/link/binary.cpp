#include "driver/link/binary.hpp"

#include <llvm/ObjCopy/ConfigManager.h>
#include <llvm/ObjCopy/ObjCopy.h>
#include <llvm/Object/Archive.h>

#include <algorithm>

namespace sunda::driver {

void Object::Piece::removeDuplicates() {
  for (std::vector<std::uint32_t>* indices : {&pieces, &symbols}) {
    std::ranges::sort(*indices);
    indices->erase(std::unique(indices->begin(), indices->end()), indices->end());
  }
}

std::unique_ptr<llvm::MemoryBuffer> mapFile(const std::filesystem::path& file) {
  auto buffer = llvm::MemoryBuffer::getFile(file.string(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return buffer ? std::move(*buffer) : llvm::MemoryBuffer::getMemBuffer("");
}

Contents::Contents(const std::filesystem::path& file) {
  const std::shared_ptr<llvm::MemoryBuffer> buffer = mapFile(file);
  storage_.push_back(buffer);
  auto opened = llvm::expectedToOptional(llvm::object::Archive::create(*buffer));
  isArchive_ = opened.has_value();
  if (!opened) {
    objects_.push_back(buffer->getBuffer());
    return;
  }
  // It owns the members of a thin archive.
  const std::shared_ptr<llvm::object::Archive> archive = std::move(*opened);
  storage_.push_back(archive);
  llvm::Error error = llvm::Error::success();
  for (const llvm::object::Archive::Child& child : archive->children(error))
    objects_.push_back(require(child.getBuffer()));
  llvm::consumeError(std::move(error));
}

std::string renameSymbols(const std::string& object, const std::map<std::string, std::string>& names) {
  llvm::objcopy::ConfigManager settings;
  for (const auto& [old, name] : names) settings.Common.SymbolsToRename[old] = name;
  const auto binary = require(llvm::object::createBinary({object, "object"}));
  std::string renamed;
  llvm::raw_string_ostream out(renamed);
  if (llvm::Error error = llvm::objcopy::executeObjcopyOnBinary(settings, *binary, out)) {
    throw std::logic_error("symbols cannot be renamed: " + llvm::toString(std::move(error)));
  }
  return renamed;
}

}  // namespace sunda::driver
