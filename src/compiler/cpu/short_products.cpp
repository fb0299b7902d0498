#include "compiler/cpu/short_products.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/Support/KnownBits.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/vectorizer/widen/shuffles.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// The low halves are taken as signed, and the product of the high ones is added, so one of those must be 0.
bool hasShortFactors(const BinaryOperator& product) {
  const DataLayout& layout = product.getDataLayout();
  const auto isShort = [&](const Value* factor) { return ComputeMaxSignificantBits(factor, layout) <= 16; };
  const auto isNonNegative = [&](const Value* factor) { return computeKnownBits(factor, layout).isNonNegative(); };
  return all_of(product.operand_values(), isShort) && any_of(product.operand_values(), isNonNegative);
}

Value* multiplyHalves(IRBuilderBase& builder, Value* left, Value* right, unsigned lanes) {
  Intrinsic::ID id = Intrinsic::x86_avx512_pmaddw_d_512;
  if (lanes < 16) id = lanes == 8 ? Intrinsic::x86_avx2_pmadd_wd : Intrinsic::x86_sse2_pmadd_wd;
  Type* halves = FixedVectorType::get(builder.getInt16Ty(), 2 * lanes);
  return builder.CreateIntrinsic(id, {builder.CreateBitCast(left, halves), builder.CreateBitCast(right, halves)});
}

}  // namespace

void shortenProducts(Function& function, abi::CpuIsa isa) {
  if (isa == abi::CpuIsa::Neon) return;
  for (BinaryOperator* product : instructionsOf<BinaryOperator>(function)) {
    const auto* type = dyn_cast<FixedVectorType>(product->getType());
    if (product->getOpcode() != Instruction::Mul || !type || !type->getElementType()->isIntegerTy(32)) continue;
    const unsigned length = type->getNumElements();
    // LLVM has more ways with a constant.
    if (length < 4 || !isPowerOf2_32(length) || llvm::isa<Constant>(product->getOperand(1))) continue;
    if (!hasShortFactors(*product)) continue;

    IRBuilder<> builder(product);
    const unsigned lanes = std::min(length, abi::registerBytes(isa) / 4);
    const auto multiplyAt = [&](unsigned part) {
      Value* left = slice(builder, product->getOperand(0), part * lanes, lanes);
      return multiplyHalves(builder, left, slice(builder, product->getOperand(1), part * lanes, lanes), lanes);
    };
    product->replaceAllUsesWith(concatenate(builder, map_to_vector(seq(length / lanes), multiplyAt)));
    product->eraseFromParent();
  }
}

}  // namespace treadle::compiler
