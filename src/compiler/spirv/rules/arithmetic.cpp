// Arithmetic, bits, comparisons and conversions.
#include "compiler/spirv/rules/rules.hpp"

namespace treadle::compiler::spirv {
namespace {

using Opcode = llvm::Instruction;
using Predicate = llvm::CmpInst;

/// Adds what the decorations allow. As with the build options, a promise of finite numbers is not taken up.
llvm::Value* permit(const Operation& op, llvm::Value* value) {
  auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr) return value;
  if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction)) {
    instruction->setHasNoSignedWrap(op.decoration(spv::Decoration::NoSignedWrap).has_value());
    instruction->setHasNoUnsignedWrap(op.decoration(spv::Decoration::NoUnsignedWrap).has_value());
  }
  const std::optional<Words> mode = op.decoration(spv::Decoration::FPFastMathMode);
  if (!mode || !llvm::isa<llvm::FPMathOperator>(instruction)) return value;
  using Mask = spv::FPFastMathModeMask;
  const auto allows = [&](Mask mask) { return (mode->front() & wordOf(mask | Mask::Fast)) != 0; };
  if (allows(Mask::NSZ)) instruction->setHasNoSignedZeros(true);
  if (allows(Mask::AllowRecip)) instruction->setHasAllowReciprocal(true);
  if (allows(Mask::Fast)) {
    instruction->setHasAllowContract(true);
    instruction->setHasAllowReassoc(true);
  }
  return value;
}

Rule binary(Opcode::BinaryOps opcode) {
  return [opcode](const Operation& op) { return permit(op, op.builder.CreateBinOp(opcode, op[0], op[1])); };
}

/// A shift too far gives some value, as in OpenCL C, where LLVM's would be poison.
Rule shift(Opcode::BinaryOps opcode) {
  return [opcode](const Operation& op) {
    llvm::Value* count = op.builder.CreateAnd(op.resize(op[1], op.type()), op.type()->getScalarSizeInBits() - 1);
    return permit(op, op.builder.CreateBinOp(opcode, op[0], count));
  };
}

Rule compare(Predicate::Predicate predicate) {
  return [predicate](const Operation& op) { return op.builder.CreateCmp(predicate, op[0], op[1]); };
}

Rule reduction(Opcode::BinaryOps opcode) {
  return [opcode](const Operation& op) { return op.reduce(opcode, op[0]); };
}

llvm::Value* invert(const Operation& op) { return op.builder.CreateNot(op[0]); }

llvm::Value* floatRemainder(const Operation& op) { return op.call("fmod", op.type(), {pass(op[0]), pass(op[1])}); }

/// A remainder has the sign of the dividend, and a modulus that of the divisor.
llvm::Value* signedModulus(const Operation& op) {
  llvm::IRBuilder<>& builder = op.builder;
  llvm::Value* remainder = builder.CreateSRem(op[0], op[1]);
  llvm::Value* signsDiffer = builder.CreateIsNeg(builder.CreateXor(remainder, op[1]));
  llvm::Value* wraps = builder.CreateAnd(signsDiffer, builder.CreateIsNotNull(remainder));
  return builder.CreateSelect(wraps, builder.CreateAdd(remainder, op[1]), remainder);
}

llvm::Value* floatModulus(const Operation& op) {
  llvm::Value* remainder = floatRemainder(op);
  llvm::Value* signedLikeDivisor = op.call("copysign", op.type(), {pass(remainder), pass(op[1])});
  llvm::Value* wraps = op.builder.CreateFCmpONE(remainder, signedLikeDivisor);
  return op.builder.CreateSelect(wraps, op.builder.CreateFAdd(remainder, op[1]), signedLikeDivisor);
}

llvm::Value* scale(const Operation& op) {
  return permit(op, op.builder.CreateFMul(op[0], op.builder.CreateVectorSplat(componentCount(op.type()), op[1])));
}

llvm::Value* floatDot(const Operation& op) {
  if (componentCount(op[0]->getType()) <= 4) return op.call("dot", op.type(), {pass(op[0]), pass(op[1])});
  return op.reduce(Opcode::FAdd, op.builder.CreateFMul(op[0], op[1]));
}

/// A scalar is a packed vector of four bytes.
llvm::Value* integerDot(const Operation& op, Sign first, Sign second) {
  const auto extend = [&](llvm::Value* factor, Sign sign) {
    if (!factor->getType()->isVectorTy()) {
      factor = op.builder.CreateBitCast(factor, llvm::FixedVectorType::get(op.builder.getInt8Ty(), 4));
    }
    return op.builder.CreateIntCast(factor, factor->getType()->getWithNewType(op.type()), sign == Sign::Signed);
  };
  llvm::Value* left = extend(op[0], first);
  return op.reduce(Opcode::Add, op.builder.CreateMul(left, extend(op[1], second)));
}

Rule dot(Sign first, Sign second) {
  return [=](const Operation& op) { return integerDot(op, first, second); };
}

Rule accumulatedDot(Sign first, Sign second) {
  return [=](const Operation& op) {
    return op.call("add_sat", op.type(), {pass(integerDot(op, first, second), first), pass(op[2], first)});
  };
}

llvm::Value* pair(const Operation& op, llvm::Value* low, llvm::Value* high) {
  llvm::Value* first = op.builder.CreateInsertValue(llvm::PoisonValue::get(op.type()), low, 0);
  return op.builder.CreateInsertValue(first, op.resize(high, low->getType()), 1);
}

llvm::Value* addWithCarry(const Operation& op) {
  llvm::Value* sum = op.builder.CreateAdd(op[0], op[1]);
  return pair(op, sum, op.builder.CreateICmpULT(sum, op[0]));
}

llvm::Value* subtractWithBorrow(const Operation& op) {
  llvm::Value* difference = op.builder.CreateSub(op[0], op[1]);
  return pair(op, difference, op.builder.CreateICmpULT(op[0], op[1]));
}

Rule extendedProduct(Sign sign) {
  return [sign](const Operation& op) {
    llvm::Value* low = op.builder.CreateMul(op[0], op[1]);
    return pair(op, low, op.call("mul_hi", low->getType(), {pass(op[0], sign), pass(op[1], sign)}));
  };
}

Rule bitFunction(const char* name) {
  return [name](const Operation& op) { return op.resize(op.call(name, op[0]->getType(), pass(op[0])), op.type()); };
}

Rule extractBits(const char* name) {
  return [name](const Operation& op) { return op.call(name, op.type(), {pass(op[0]), op.asUint(1), op.asUint(2)}); };
}

llvm::Value* insertBits(const Operation& op) {
  return op.call("bitfield_insert", op.type(), {pass(op[0]), pass(op[1]), op.asUint(2), op.asUint(3)});
}

/// The builtin gives an int for a scalar, and for a vector integers of its own size.
Rule classify(const char* name) {
  return [name](const Operation& op) {
    auto* vector = llvm::dyn_cast<llvm::VectorType>(op[0]->getType());
    llvm::Type* truth = op.builder.getInt32Ty();
    if (vector != nullptr) truth = llvm::VectorType::getInteger(vector);
    return op.builder.CreateIsNotNull(op.call(name, truth, pass(op[0])));
  };
}

llvm::Value* convertByBuiltin(const Operation& op, Sign from, Sign to, bool saturates) {
  const std::optional<Words> rounding = op.decoration(spv::Decoration::FPRoundingMode);
  const std::string name = "convert_" + spellType(op.type(), to) + (saturates ? "_sat" : "") +
                           (rounding ? roundingSuffix(rounding->front()) : "");
  return op.call(name, op.type(), pass(op[0], from));
}

Rule convert(Sign sign) {
  return [sign](const Operation& op) {
    const bool saturates = op.type()->isIntOrIntVectorTy() && op.decoration(spv::Decoration::SaturatedConversion);
    if (saturates || op.decoration(spv::Decoration::FPRoundingMode)) return convertByBuiltin(op, sign, sign, saturates);
    const bool isSigned = sign == Sign::Signed;
    return op.builder.CreateCast(llvm::CastInst::getCastOpcode(op[0], isSigned, op.type(), isSigned), op[0], op.type());
  };
}

Rule saturate(Sign from, Sign to) {
  return [=](const Operation& op) { return convertByBuiltin(op, from, to, /*saturates=*/true); };
}

}  // namespace

Rules arithmeticRules() {
  using enum Sign;
  return {
      {Op::OpSNegate, [](const Operation& op) { return permit(op, op.builder.CreateNeg(op[0])); }},
      {Op::OpIAdd, binary(Opcode::Add)},
      {Op::OpISub, binary(Opcode::Sub)},
      {Op::OpIMul, binary(Opcode::Mul)},
      {Op::OpUDiv, binary(Opcode::UDiv)},
      {Op::OpSDiv, binary(Opcode::SDiv)},
      {Op::OpUMod, binary(Opcode::URem)},
      {Op::OpSRem, binary(Opcode::SRem)},
      {Op::OpSMod, signedModulus},
      {Op::OpIAddCarry, addWithCarry},
      {Op::OpISubBorrow, subtractWithBorrow},
      {Op::OpUMulExtended, extendedProduct(Unsigned)},
      {Op::OpSMulExtended, extendedProduct(Signed)},
      {Op::OpSDot, dot(Signed, Signed)},
      {Op::OpUDot, dot(Unsigned, Unsigned)},
      {Op::OpSUDot, dot(Signed, Unsigned)},
      {Op::OpSDotAccSat, accumulatedDot(Signed, Signed)},
      {Op::OpUDotAccSat, accumulatedDot(Unsigned, Unsigned)},
      {Op::OpSUDotAccSat, accumulatedDot(Signed, Unsigned)},

      {Op::OpFNegate, [](const Operation& op) { return permit(op, op.builder.CreateFNeg(op[0])); }},
      {Op::OpFAdd, binary(Opcode::FAdd)},
      {Op::OpFSub, binary(Opcode::FSub)},
      {Op::OpFMul, binary(Opcode::FMul)},
      {Op::OpFDiv, binary(Opcode::FDiv)},
      {Op::OpFRem, floatRemainder},
      {Op::OpFMod, floatModulus},
      {Op::OpVectorTimesScalar, scale},
      {Op::OpDot, floatDot},

      {Op::OpShiftLeftLogical, shift(Opcode::Shl)},
      {Op::OpShiftRightLogical, shift(Opcode::LShr)},
      {Op::OpShiftRightArithmetic, shift(Opcode::AShr)},
      {Op::OpBitwiseAnd, binary(Opcode::And)},
      {Op::OpBitwiseOr, binary(Opcode::Or)},
      {Op::OpBitwiseXor, binary(Opcode::Xor)},
      {Op::OpNot, invert},
      {Op::OpBitCount, bitFunction("popcount")},
      {Op::OpBitReverse, bitFunction("bit_reverse")},
      {Op::OpBitFieldInsert, insertBits},
      {Op::OpBitFieldSExtract, extractBits("bitfield_extract_signed")},
      {Op::OpBitFieldUExtract, extractBits("bitfield_extract_unsigned")},

      {Op::OpLogicalAnd, binary(Opcode::And)},
      {Op::OpLogicalOr, binary(Opcode::Or)},
      {Op::OpLogicalNot, invert},
      {Op::OpLogicalEqual, compare(Predicate::ICMP_EQ)},
      {Op::OpLogicalNotEqual, compare(Predicate::ICMP_NE)},
      {Op::OpAll, reduction(Opcode::And)},
      {Op::OpAny, reduction(Opcode::Or)},

      {Op::OpIEqual, compare(Predicate::ICMP_EQ)},
      {Op::OpINotEqual, compare(Predicate::ICMP_NE)},
      {Op::OpPtrEqual, compare(Predicate::ICMP_EQ)},
      {Op::OpPtrNotEqual, compare(Predicate::ICMP_NE)},
      {Op::OpULessThan, compare(Predicate::ICMP_ULT)},
      {Op::OpULessThanEqual, compare(Predicate::ICMP_ULE)},
      {Op::OpUGreaterThan, compare(Predicate::ICMP_UGT)},
      {Op::OpUGreaterThanEqual, compare(Predicate::ICMP_UGE)},
      {Op::OpSLessThan, compare(Predicate::ICMP_SLT)},
      {Op::OpSLessThanEqual, compare(Predicate::ICMP_SLE)},
      {Op::OpSGreaterThan, compare(Predicate::ICMP_SGT)},
      {Op::OpSGreaterThanEqual, compare(Predicate::ICMP_SGE)},
      {Op::OpFOrdEqual, compare(Predicate::FCMP_OEQ)},
      {Op::OpFOrdNotEqual, compare(Predicate::FCMP_ONE)},
      {Op::OpFOrdLessThan, compare(Predicate::FCMP_OLT)},
      {Op::OpFOrdLessThanEqual, compare(Predicate::FCMP_OLE)},
      {Op::OpFOrdGreaterThan, compare(Predicate::FCMP_OGT)},
      {Op::OpFOrdGreaterThanEqual, compare(Predicate::FCMP_OGE)},
      {Op::OpFUnordEqual, compare(Predicate::FCMP_UEQ)},
      {Op::OpFUnordNotEqual, compare(Predicate::FCMP_UNE)},
      {Op::OpFUnordLessThan, compare(Predicate::FCMP_ULT)},
      {Op::OpFUnordLessThanEqual, compare(Predicate::FCMP_ULE)},
      {Op::OpFUnordGreaterThan, compare(Predicate::FCMP_UGT)},
      {Op::OpFUnordGreaterThanEqual, compare(Predicate::FCMP_UGE)},
      {Op::OpLessOrGreater, compare(Predicate::FCMP_ONE)},
      {Op::OpOrdered, compare(Predicate::FCMP_ORD)},
      {Op::OpUnordered, compare(Predicate::FCMP_UNO)},
      {Op::OpIsNan, classify("isnan")},
      {Op::OpIsInf, classify("isinf")},
      {Op::OpIsFinite, classify("isfinite")},
      {Op::OpIsNormal, classify("isnormal")},
      {Op::OpSignBitSet, classify("signbit")},

      {Op::OpConvertFToS, convert(Signed)},
      {Op::OpConvertFToU, convert(Unsigned)},
      {Op::OpConvertSToF, convert(Signed)},
      {Op::OpConvertUToF, convert(Unsigned)},
      {Op::OpSConvert, convert(Signed)},
      {Op::OpUConvert, convert(Unsigned)},
      {Op::OpFConvert, convert(Signed)},
      {Op::OpSatConvertSToU, saturate(Signed, Unsigned)},
      {Op::OpSatConvertUToS, saturate(Unsigned, Signed)},
      {Op::OpBitcast, [](const Operation& op) { return op.builder.CreateBitOrPointerCast(op[0], op.type()); }},
  };
}

}  // namespace treadle::compiler::spirv
