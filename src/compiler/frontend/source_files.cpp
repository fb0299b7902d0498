#include "compiler/frontend/source_files.hpp"

#include <llvm/Support/MemoryBuffer.h>

#include "support/hash.hpp"

namespace treadle::compiler {
namespace {

constexpr char kBaseHeader[] = {
#embed < opencl - c - base.h>
};

class SnapshotFile final : public llvm::vfs::File {
 public:
  SnapshotFile(llvm::vfs::Status status, const llvm::MemoryBuffer& text) : status_(std::move(status)), text_(text) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  std::error_code close() override { return {}; }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& /*name*/, std::int64_t /*size*/,
                                                               bool /*terminated*/, bool /*isVolatile*/) override {
    return llvm::MemoryBuffer::getMemBuffer(text_);
  }

 private:
  llvm::vfs::Status status_;
  llvm::MemoryBufferRef text_;
};

}  // namespace

SourceFiles::SourceFiles(std::span<const abi::SourceFile> headers) : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {
  embedded_.setCurrentWorkingDirectory("/<treadle>/headers");
  const llvm::StringRef baseHeader(kBaseHeader, sizeof kBaseHeader);
  embedded_.addFile(kBaseHeaderPath, 0,
                    llvm::MemoryBuffer::getMemBufferCopy(("#pragma clang system_header\n" + baseHeader).str()));
  for (const abi::SourceFile& header : headers) {
    embedded_.addFile(header.name, 0, llvm::MemoryBuffer::getMemBuffer(header.text, header.name));
  }
}

llvm::ErrorOr<llvm::vfs::Status> SourceFiles::status(const llvm::Twine& path) {
  const auto embedded = embedded_.status(path);
  if (embedded) return embedded;
  auto onDisk = ProxyFileSystem::status(path);
  if (onDisk && onDisk->isDirectory()) return onDisk;
  if (const llvm::MemoryBuffer* text = snapshot(path.str(), onDisk); text != nullptr && onDisk) {
    return llvm::vfs::Status::copyWithNewSize(*onDisk, text->getBufferSize());
  }
  return onDisk ? std::make_error_code(std::errc::permission_denied) : onDisk.getError();
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> SourceFiles::openFileForRead(const llvm::Twine& path) {
  if (embedded_.exists(path)) return embedded_.openFileForRead(path);
  const auto found = status(path);
  if (!found) return found.getError();
  if (found->isDirectory()) return std::make_error_code(std::errc::is_a_directory);
  return std::make_unique<SnapshotFile>(*found, *snapshot(path.str(), found));
}

const llvm::MemoryBuffer* SourceFiles::snapshot(const std::string& path,
                                                const llvm::ErrorOr<llvm::vfs::Status>& status) {
  const auto [entry, isNew] = snapshots_.try_emplace(path);
  // A pipe or a device might never end.
  if (isNew && status && status->isRegularFile()) {
    auto text = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
                                            /*IsVolatile=*/true);
    if (text) entry->second = std::move(*text);
  }
  return entry->second.get();
}

std::vector<abi::Dependency> SourceFiles::dependencies() const {
  std::vector<abi::Dependency> all;
  all.reserve(snapshots_.size());
  for (const auto& [path, text] : snapshots_) {
    all.push_back({.path = path, .digest = text ? std::optional(support::digest(text->getBuffer())) : std::nullopt});
  }
  return all;
}

}  // namespace treadle::compiler
