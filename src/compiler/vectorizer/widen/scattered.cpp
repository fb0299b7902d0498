#include "compiler/vectorizer/widen/scattered.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include "compiler/address_spaces.hpp"
#include "compiler/vectorizer/widen/lane_tests.hpp"
#include "compiler/vectorizer/widen/per_lane.hpp"
#include "compiler/vectorizer/widen/shuffles.hpp"
#include "compiler/vectorizer/widen/tables.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;

/// `base + indices * scale`, with 32-bit indices where possible: they take half the registers of pointers, and are
/// what gather instructions want. Without a base, `indices` are the pointers.
struct Addresses {
  Value* base = nullptr;
  Value* indices = nullptr;
  std::uint64_t scale = 1;
  const Value* source = nullptr;  ///< Of the indices, in the scalar function, if they have just one.
  bool isSigned = true;           ///< Of that.

  /// For one index, or a vector of them.
  Value* at(IRBuilderBase& builder, Value* index) const {
    return base ? builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), scale), base, index) : index;
  }

  Value* ofLane(IRBuilderBase& builder, unsigned lane) const {
    return at(builder, builder.CreateExtractElement(indices, lane));
  }
};

/// Moves the uniform terms of `index` into the base, where overflow is excluded. Neighbouring accesses, and those of a
/// loop along a row, then share their indices.
void setIndices(WideCode& code, Addresses& addresses, const Value* index, bool isKnownSmall) {
  IRBuilder<>& builder = code.builder;
  const auto* extension = dyn_cast<CastInst>(index);
  const bool isExtended = extension && isa<SExtInst, ZExtInst>(extension);
  const bool isSigned = !isExtended || isa<SExtInst>(extension) || extension->hasNonNeg();
  if (isExtended) index = extension->getOperand(0);
  const unsigned bits = index->getType()->getIntegerBitWidth();
  const auto isExactSum = [&](const Value* value) {
    if (bits == 64) return match(value, m_AddLike(m_Value(), m_Value()));
    return isSigned ? match(value, m_NSWAddLike(m_Value(), m_Value()))
                    : match(value, m_NUWAddLike(m_Value(), m_Value()));
  };
  while (isExactSum(index)) {
    const Value* rest = cast<Instruction>(index)->getOperand(0);
    const Value* term = cast<Instruction>(index)->getOperand(1);
    if (code.shapes.of(rest).isUniform()) std::swap(rest, term);
    if (!code.shapes.of(term).isUniform()) break;
    addresses.base = addresses.at(builder, builder.CreateIntCast(code.base(term), builder.getInt64Ty(), isSigned));
    index = rest;
  }
  const bool isNarrow = isKnownSmall || bits < 32 || (bits == 32 && isSigned);
  addresses.indices =
      builder.CreateIntCast(code.vector(index), code.vectorOf(builder.getIntNTy(isNarrow ? 32 : 64)), isSigned);
  addresses.source = index;
  addresses.isSigned = isSigned;
}

std::optional<Addresses> linearAddresses(WideCode& code, const Value* pointer) {
  constexpr unsigned kMaxStrideBits = 24;
  const Shape shape = code.shapes.of(pointer);
  if (!shape.isLinear || !shape.rowStride) return std::nullopt;
  if (!isIntN(kMaxStrideBits, shape.stride) || !isIntN(kMaxStrideBits, *shape.rowStride)) return std::nullopt;
  const auto rowStart = [&](unsigned row) -> Value* {
    return ConstantInt::getSigned(code.builder.getInt32Ty(), row * *shape.rowStride);
  };
  return Addresses{code.base(pointer), code.createLinear(map_to_vector(seq(code.layout.rows), rowStart), shape.stride)};
}

Addresses findAddresses(WideCode& code, const Value* pointer) {
  if (const std::optional<Addresses> linear = linearAddresses(code, pointer)) return *linear;
  SmallMapVector<Value*, APInt, 4> terms;
  APInt constant(64, 0);
  const Value* root = pointer;
  while (!code.shapes.of(root).isUniform()) {
    const auto* step = dyn_cast<GetElementPtrInst>(root);
    if (!step || !step->collectOffset(step->getDataLayout(), 64, terms, constant))
      return {.indices = code.vector(pointer)};
    root = step->getPointerOperand();
  }
  const auto varies = [&](const auto& term) { return !code.shapes.of(term.first).isUniform(); };
  if (count_if(terms, varies) != 1) return {.indices = code.vector(pointer)};

  IRBuilder<>& builder = code.builder;
  Addresses addresses{.base = createOffset(builder, code.base(root), constant.getSExtValue())};
  for (const auto& term : terms) {
    if (varies(term)) {
      addresses.scale = term.second.getZExtValue();
      setIndices(code, addresses, term.first, pointer->getType()->getPointerAddressSpace() == kPrivateSpace);
    } else {
      addresses.base =
          Addresses{.base = addresses.base, .scale = term.second.getZExtValue()}.at(builder, code.base(term.first));
    }
  }
  return addresses;
}

/// Lets the lanes that are off repeat the load of one that is on, which needs no branch.
void borrowAddressOfLaneOn(WideCode& code, Addresses& addresses) {
  if (!code.mask) return;
  IRBuilder<>& builder = code.builder;
  Value* mask = code.maskVector();
  Value* first = builder.CreateBinaryIntrinsic(Intrinsic::cttz, createLaneBits(builder, mask), builder.getTrue());
  Value* safe = builder.CreateVectorSplat(code.layout.width(), builder.CreateExtractElement(addresses.indices, first));
  addresses.indices = builder.CreateSelect(mask, addresses.indices, safe);
}

/// Whether the indices are constants, or the same for a whole loop. Plain loads then beat a gather.
bool areSettled(const WideCode& code, const Access& access, const Addresses& addresses) {
  const Loop* loop = code.shapes.loops().getLoopFor(access.instruction.getParent());
  return !code.mask &&
         (isa<Constant>(addresses.indices) || (loop && addresses.source && loop->isLoopInvariant(addresses.source)));
}

Value* gatherScalars(WideCode& code, const Access& access, Addresses addresses, Type* type, Favour favour) {
  IRBuilder<>& builder = code.builder;
  Type* wide = code.vectorOf(type);
  const bool hasInstruction = code.isa.hasGathers && access.instruction.getDataLayout().getTypeStoreSize(type) >= 4;
  // Most processors that stop at AVX2 gather more slowly than they load lane by lane.
  const bool isWanted = code.isa.hasMaskRegisters || favour == Favour::Size;
  if (hasInstruction && isWanted && !areSettled(code, access, addresses)) {
    return access.annotate(builder.CreateMaskedGather(wide, addresses.at(builder, addresses.indices), access.alignment,
                                                      code.maskVector(), Constant::getNullValue(wide)));
  }
  borrowAddressOfLaneOn(code, addresses);
  Value* result = PoisonValue::get(wide);
  for (const unsigned lane : seq(code.layout.width())) {
    Value* loaded = access.annotate(builder.CreateAlignedLoad(type, addresses.ofLane(builder, lane), access.alignment));
    result = builder.CreateInsertElement(result, loaded, lane);
  }
  return result;
}

/// Loads each lane's short vector whole, and transposes.
Values gatherVectors(WideCode& code, const Access& access, Addresses addresses, Favour favour) {
  IRBuilder<>& builder = code.builder;
  Value* whole = nullptr;
  if (access.bytes() <= 8 && isPowerOf2_32(access.count)) {
    whole = gatherScalars(code, access, addresses, builder.getIntNTy(8 * access.bytes()), favour);
    whole = builder.CreateBitCast(whole, FixedVectorType::get(access.element, access.count * code.layout.width()));
  } else {
    borrowAddressOfLaneOn(code, addresses);
    whole = concatenate(builder, map_to_vector(seq(code.layout.width()), [&](unsigned lane) -> Value* {
                          Value* loaded = access.annotate(builder.CreateAlignedLoad(
                              access.instruction.getType(), addresses.ofLane(builder, lane), access.alignment));
                          return slice(builder, loaded, 0, bit_ceil(access.count));
                        }));
  }
  Values components = deinterleave(builder, split(builder, whole, bit_ceil(access.count)));
  components.resize(access.count);
  return components;
}

/// How many elements from the base on include all that a lane may ask for, and can be read in any case. It is 0 if that
/// is not known.
std::uint64_t entriesOf(const Access& access, const Addresses& addresses) {
  if (!addresses.source || addresses.scale != access.bytes()) return 0;
  const DataLayout& layout = access.instruction.getDataLayout();
  const KnownBits known = computeKnownBits(addresses.source, layout);
  const bool isForward = !addresses.isSigned || known.isNonNegative();
  const std::uint64_t reach = isForward ? known.getMaxValue().getLimitedValue(UINT32_MAX) + 1 : UINT32_MAX;
  // Its margins are wider than any table.
  if (access.pointer->getType()->getPointerAddressSpace() == kLocalSpace) return reach;

  const auto* variable = dyn_cast<GlobalVariable>(addresses.base->stripPointerCasts());
  if (!variable || !variable->isConstant()) return 0;
  return std::min(reach, layout.getTypeAllocSize(variable->getValueType()).getFixedValue() / access.bytes());
}

}  // namespace

Value* loadFromTable(WideCode& code, const Access& access) {
  if (!suitsPermutation(code, access, 1)) return nullptr;
  const Addresses addresses = findAddresses(code, access.pointer);
  const std::uint64_t entries = entriesOf(access, addresses);
  if (!suitsPermutation(code, access, entries)) return nullptr;
  return lookUp(code, access, addresses.base, entries, addresses.indices);
}

Values gather(WideCode& code, const Access& access, Favour favour) {
  IRBuilder<>& builder = code.builder;
  const Addresses addresses = findAddresses(code, access.pointer);
  const bool hasInstruction = code.isa.hasGathers && (access.bytes() == 4 || access.bytes() == 8);
  if (favour == Favour::Size && !hasInstruction) {
    return forEachLane(code, {addresses.indices}, [&](const Values& lane) {
      Value* pointer = addresses.at(builder, lane.front());
      return splitIntoComponents(
          builder, access.annotate(builder.CreateAlignedLoad(access.instruction.getType(), pointer, access.alignment)));
    });
  }
  if (access.count > 1) return gatherVectors(code, access, addresses, favour);
  return {gatherScalars(code, access, addresses, access.element, favour)};
}

void updateEachLane(WideCode& code, const AtomicRMWInst& atomic) {
  IRBuilder<>& builder = code.builder;
  const Addresses addresses = findAddresses(code, atomic.getPointerOperand());
  Value* values = code.vector(atomic.getValOperand());
  const auto update = [&](Value* pointer, Value* value) {
    builder.CreateAtomicRMW(atomic.getOperation(), pointer, value, atomic.getAlign(), atomic.getOrdering(),
                            atomic.getSyncScopeID());
    return Values();
  };
  const auto all = [&] {
    for (const unsigned lane : seq(code.layout.width()))
      update(addresses.ofLane(builder, lane), builder.CreateExtractElement(values, lane));
    return Values();
  };
  const auto some = [&] {
    return forEachLane(code, {addresses.indices, values},
                       [&](const Values& lane) { return update(addresses.at(builder, lane[0]), lane[1]); });
  };
  emitChoice(builder, code.mask ? createAllTest(code, code.mask) : builder.getTrue(), all, some);
}

void scatter(WideCode& code, const Access& access, const Values& components, Favour favour) {
  IRBuilder<>& builder = code.builder;
  const Addresses addresses = findAddresses(code, access.pointer);
  const auto store = [&](Value* value, Value* pointer) {
    access.annotate(builder.CreateAlignedStore(value, pointer, access.alignment));
  };

  if (code.isa.hasMaskRegisters && access.count == 1 && access.elementBytes >= 4) {
    access.annotate(builder.CreateMaskedScatter(components.front(), addresses.at(builder, addresses.indices),
                                                access.alignment, code.maskVector()));
  } else if (favour == Favour::Size || code.mask) {
    Values inputs = components;
    inputs.push_back(addresses.indices);
    forEachLane(code, inputs, [&](const Values& lane) {
      store(joinComponents(builder, getLoadStoreType(&access.instruction), lane), addresses.at(builder, lane.back()));
      return Values();
    });
  } else {
    Value* whole = concatenate(builder, interleave(builder, components));
    for (const unsigned lane : seq(code.layout.width())) {
      Value* value = access.count == 1 ? builder.CreateExtractElement(whole, lane)
                                       : slice(builder, whole, lane * access.count, access.count);
      store(value, addresses.ofLane(builder, lane));
    }
  }
}

}  // namespace treadle::compiler
