#include "compiler/frontend/source_files.hpp"

#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>

#include "support/file.hpp"
#include "support/hash.hpp"

namespace treadle::compiler {
namespace {

constexpr char kBaseHeader[] = {
#embed "opencl-c-base.h"
};

constexpr char kPrelude[] = {
#embed "prelude.h"
};

class SnapshotFile final : public llvm::vfs::File {
 public:
  SnapshotFile(llvm::vfs::Status status, llvm::StringRef text) : status_(std::move(status)), text_(text) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  std::error_code close() override { return {}; }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& /*name*/, std::int64_t /*size*/,
                                                               bool /*terminated*/, bool /*isVolatile*/) override {
    return llvm::MemoryBuffer::getMemBuffer(text_, status_.getName());
  }

 private:
  llvm::vfs::Status status_;
  llvm::StringRef text_;
};

}  // namespace

SourceFiles::SourceFiles(std::span<const abi::SourceFile> headers) : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {
  llvm::cantFail(llvm::errorCodeToError(embedded_.setCurrentWorkingDirectory("/<treadle>/headers")));
  const llvm::StringRef baseHeader(kBaseHeader, sizeof kBaseHeader);
  const std::string text =
      ("#pragma clang system_header\n" + baseHeader + llvm::StringRef(kPrelude, sizeof kPrelude)).str();
  embedded_.addFile(kBaseHeaderPath, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  for (const abi::SourceFile& header : headers) {
    embedded_.addFile(header.name, 0, llvm::MemoryBuffer::getMemBuffer(header.text, header.name));
  }
}

llvm::ErrorOr<llvm::vfs::Status> SourceFiles::status(const llvm::Twine& path) {
  if (auto embedded = embedded_.status(path)) return embedded;
  auto onDisk = ProxyFileSystem::status(path);
  if (onDisk && onDisk->isDirectory()) return onDisk;

  // Clang skips a folder that is missing. If it looks inside, we learn which files must stay absent. So whatever is
  // not a readable file passes for a folder.
  const std::optional<std::string>& text = snapshot(path.str());
  using llvm::sys::fs::file_type;
  return llvm::vfs::Status(path, onDisk ? onDisk->getUniqueID() : llvm::vfs::getNextVirtualUniqueID(),
                           onDisk ? onDisk->getLastModificationTime() : llvm::sys::TimePoint<>(), 0, 0,
                           text ? text->size() : 0, text ? file_type::regular_file : file_type::directory_file,
                           llvm::sys::fs::all_read);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> SourceFiles::openFileForRead(const llvm::Twine& path) {
  if (embedded_.exists(path)) return embedded_.openFileForRead(path);
  const std::optional<std::string>& text = snapshot(path.str());
  if (!text) return std::make_error_code(std::errc::no_such_file_or_directory);
  return std::make_unique<SnapshotFile>(*status(path), *text);
}

const std::optional<std::string>& SourceFiles::snapshot(const std::string& path) {
  const auto [entry, isNew] = snapshots_.try_emplace(path);
  if (isNew) entry->second = support::readFile(path);
  return entry->second;
}

std::vector<abi::Dependency> SourceFiles::dependencies() const {
  std::vector<abi::Dependency> all;
  all.reserve(snapshots_.size());
  for (const auto& [path, text] : snapshots_) {
    all.push_back({.path = path, .digest = text ? std::optional(support::digest(*text)) : std::nullopt});
  }
  return all;
}

}  // namespace treadle::compiler
