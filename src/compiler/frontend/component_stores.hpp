// Clang compiles `p->x = v` as a load of the whole vector, an insertion, and a store of the whole vector. That loses
// updates when work-items write different components of one vector, so in shared memory this pass stores only the
// components that are assigned.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

/// For IR as Clang emits it.
void narrowComponentStores(llvm::Function& function);

}  // namespace treadle::compiler
