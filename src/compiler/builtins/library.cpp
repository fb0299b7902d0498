#include "compiler/builtins/library.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include <stdexcept>

#include "compiler/builtins/archive/archive.hpp"

namespace treadle::compiler {
namespace {

/// The modules that define what `module` uses and lacks.
llvm::SmallVector<llvm::StringRef> neededModules(const llvm::Module& module) {
  llvm::SmallSetVector<llvm::StringRef, 16> needed;
  for (const llvm::GlobalValue& value : module.global_values()) {
    if (!value.isDeclaration() || value.materialized_use_empty()) continue;
    if (const auto bitcode = findBuiltinModule(value.getName())) needed.insert(*bitcode);
  }
  return needed.takeVector();
}

std::unique_ptr<llvm::Module> loadFor(const llvm::Module& user, llvm::StringRef bitcode) {
  auto part = llvm::cantFail(llvm::getLazyBitcodeModule({bitcode, "builtins"}, user.getContext()));
  // The user may have been retargeted already, and the linker would warn of the difference.
  part->setTargetTriple(user.getTargetTriple());
  part->setDataLayout(user.getDataLayout());
  return part;
}

}  // namespace

bool isBuiltin(llvm::StringRef name) { return findBuiltinModule(name).has_value(); }

void linkBuiltins(llvm::Module& module) {
  llvm::Linker linker(module);
  llvm::StringSet<> linked;
  const auto remember = [&](llvm::Module&, const llvm::StringSet<>& names) { linked.insert_range(names.keys()); };

  for (auto needed = neededModules(module); !needed.empty(); needed = neededModules(module)) {
    for (const llvm::StringRef bitcode : needed) {
      if (linker.linkInModule(loadFor(module, bitcode), llvm::Linker::LinkOnlyNeeded, remember)) {
        throw std::runtime_error("the program's symbols conflict with the builtin library");
      }
    }
  }
  // Only now, because a module linked later may call what an earlier one defined.
  for (const llvm::StringRef name : linked.keys()) {
    module.getNamedValue(name)->setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

}  // namespace treadle::compiler
