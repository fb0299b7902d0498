// The files that Clang sees: its own OpenCL header and the job's headers, in front of the disk. Each look at the
// disk is recorded, with or without success, since a cached build holds only while all would turn out the same.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "abi/job.hpp"

namespace treadle::compiler {

/// The types and macros of OpenCL C. Clang itself declares the builtin functions, as they are used.
inline constexpr const char* kBaseHeaderPath = "/<treadle>/opencl-c-base.h";

class SourceFiles final : public llvm::vfs::ProxyFileSystem {
 public:
  /// `headers` appear in the working directory. Of two with one name, the first counts.
  explicit SourceFiles(std::span<const abi::SourceFile> headers);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;

  /// Relative paths stay relative, so that they are checked in the working directory of a later build.
  std::vector<abi::Dependency> dependencies() const;

 private:
  /// Reads a file once, so that the digest is of the very bytes that are compiled.
  const std::optional<std::string>& snapshot(const std::string& path);

  llvm::vfs::InMemoryFileSystem embedded_;
  std::map<std::string, std::optional<std::string>> snapshots_;
};

}  // namespace treadle::compiler
