#include "compiler/vectorizer/transform/expand_copies.hpp"

#include <llvm/IR/IntrinsicInst.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/emit_control.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using PreferredBytes = function_ref<unsigned(const Value*)>;

constexpr std::uint64_t kMaxUnrolledPieces = 16;

Align pieceSize(const MemIntrinsic& call, PreferredBytes preferredBytes) {
  const auto* length = dyn_cast<ConstantInt>(call.getLength());
  Align piece = commonAlignment(call.getDestAlign().valueOrOne(), length ? length->getZExtValue() : 1);
  piece = std::min(piece, Align(preferredBytes(call.getRawDest())));
  if (const auto* transfer = dyn_cast<MemTransferInst>(&call)) {
    piece = std::min({piece, transfer->getSourceAlign().valueOrOne(), Align(preferredBytes(transfer->getRawSource()))});
  }
  return piece;
}

void expand(IRBuilder<>& builder, const MemIntrinsic& call, Align piece) {
  IntegerType* type = builder.getIntNTy(8 * piece.value());
  Value* length = builder.CreateZExt(call.getLength(), builder.getInt64Ty());
  const auto* transfer = dyn_cast<MemTransferInst>(&call);
  const auto movePiece = [&](Value* offset) {
    if (isa<MemMoveInst>(call)) {
      const auto address = [&](Value* pointer) { return builder.CreatePtrToInt(pointer, builder.getInt64Ty()); };
      Value* fromEnd = builder.CreateSub(builder.CreateSub(length, builder.getInt64(piece.value())), offset);
      offset = builder.CreateSelect(
          builder.CreateICmpUGT(address(call.getRawDest()), address(transfer->getRawSource())), fromEnd, offset);
    }
    Value* value = nullptr;
    if (transfer) {
      value = builder.CreateAlignedLoad(type, builder.CreatePtrAdd(transfer->getRawSource(), offset), piece);
    } else {
      Value* byte = builder.CreateZExt(cast<MemSetInst>(call).getValue(), type);
      value = builder.CreateMul(byte, builder.getInt(APInt::getSplat(type->getBitWidth(), APInt(8, 1))));
    }
    builder.CreateAlignedStore(value, builder.CreatePtrAdd(call.getRawDest(), offset), piece);
  };

  const auto* known = dyn_cast<ConstantInt>(length);
  if (known && known->getZExtValue() <= kMaxUnrolledPieces * piece.value()) {
    for (std::uint64_t offset = 0; offset < known->getZExtValue(); offset += piece.value())
      movePiece(builder.getInt64(offset));
    return;
  }
  const auto loop = [&] {
    emitLoop(builder, builder.getInt64(0), length, piece.value(), movePiece);
    return Values();
  };
  emitChoice(builder, builder.CreateIsNotNull(length), loop, [] { return Values(); });
}

}  // namespace

void expandCopies(Function& function, PreferredBytes preferredBytes) {
  for (MemIntrinsic* call : instructionsOf<MemIntrinsic>(function)) {
    emitBefore(*call, [&](IRBuilder<>& builder) { expand(builder, *call, pieceSize(*call, preferredBytes)); });
    call->eraseFromParent();
  }
}

}  // namespace treadle::compiler
