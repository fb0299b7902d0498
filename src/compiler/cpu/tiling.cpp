#include "compiler/cpu/tiling.hpp"

#include "compiler/cpu/work_item.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// These two return whether a lane is in the group, or null if all are.
Value* spreadTile(Function& item, IRBuilder<>& builder, Geometry& geometry, const Tiling& tiling,
                  const std::optional<abi::Size3>& knownSize) {
  Value* inGroup = nullptr;
  for (const unsigned dimension : seq(kDimensions)) {
    const unsigned step = tiling.step(dimension);
    if (step == 1) continue;
    Argument* first = item.getArg(ItemParameter::kLocalId + dimension);
    const LaneIntrinsic place = dimension == tiling.columnDimension ? LaneIntrinsic::Column : LaneIntrinsic::Row;
    Value* id = builder.CreateAdd(first, createLaneIntrinsic(builder, place), "", /*HasNUW=*/true, /*HasNSW=*/true);
    first->replaceUsesWithIf(id, [&](const Use& use) { return use.getUser() != id; });
    if (knownSize && knownSize->at(dimension) % step == 0) continue;

    const auto narrow = [&](Value* value) { return builder.CreateTrunc(value, builder.getInt32Ty()); };
    Value* size = narrow(geometry.localSize(dimension, item.getArg(ItemParameter::kGroupId + dimension)));
    Value* fits = builder.CreateICmpSLT(narrow(id), size);
    inGroup = inGroup ? builder.CreateAnd(inGroup, fits) : fits;
  }
  return inGroup;
}

Value* spreadFlat(Function& item, IRBuilder<>& builder, Geometry& geometry, LaneLayout layout) {
  const auto narrow = [&](Value* value) { return builder.CreateTrunc(value, builder.getInt32Ty()); };
  Value* first = builder.CreateMul(item.getArg(ItemParameter::kSubGroupId), builder.getInt64(layout.width()));
  Value* linearId = narrow(builder.CreateAdd(first, createLaneIndex(builder, layout)));
  Value* rest = linearId;
  Value* items = builder.getInt32(1);
  for (const unsigned dimension : seq(kDimensions)) {
    Value* size = narrow(geometry.localSize(dimension, item.getArg(ItemParameter::kGroupId + dimension)));
    Value* id = builder.CreateZExt(builder.CreateURem(rest, size), builder.getInt64Ty(), "", /*IsNonNeg=*/true);
    item.getArg(ItemParameter::kLocalId + dimension)->replaceAllUsesWith(id);
    rest = builder.CreateUDiv(rest, size);
    items = builder.CreateMul(items, size);
  }
  return builder.CreateICmpSLT(linearId, items);
}

}  // namespace

Tiling Tiling::of(unsigned width, const abi::Specialization& specialization) {
  Tiling tiling{.layout = {.columns = width}};
  if (!specialization.localSize) return tiling;
  const abi::Size3& size = *specialization.localSize;
  // The first two dimensions that have more than one work-item.
  std::array<unsigned, kDimensions> order = {0, 1, 2};
  std::ranges::sort(order, {}, [&](unsigned dimension) { return std::pair(size.at(dimension) == 1, dimension); });
  tiling.columnDimension = order[0];
  tiling.rowDimension = order[1];
  tiling.layout.columns = std::min<std::uint64_t>(width, bit_ceil(size.at(order[0])));
  tiling.layout.rows = std::min<std::uint64_t>(width / tiling.layout.columns, bit_ceil(size.at(order[1])));
  return tiling;
}

Tiling Tiling::ofSubGroups(unsigned width, const abi::Specialization& specialization) {
  if (const std::optional<abi::Size3>& size = specialization.localSize) {
    const Tiling tiling = of(width, specialization);
    if (tiling.vectorsIn(*size) * width == product_of(*size)) return tiling;
    if (size->at(tiling.columnDimension) == product_of(*size)) {
      return {
          .layout = {.columns = width}, .columnDimension = tiling.columnDimension, .rowDimension = tiling.rowDimension};
    }
  }
  return {.layout = {.columns = width}, .isFlat = true};
}

unsigned Tiling::step(unsigned dimension) const {
  if (dimension == columnDimension) return layout.columns;
  return dimension == rowDimension ? layout.rows : 1;
}

std::uint64_t Tiling::vectorsIn(const abi::Size3& localSize) const {
  if (isFlat) return divideCeil(product_of(localSize), layout.columns);
  std::uint64_t count = 1;
  for (const unsigned dimension : seq(kDimensions)) count *= divideCeil(localSize.at(dimension), step(dimension));
  return count;
}

SmallVector<Shape> Tiling::parameterShapes() const {
  SmallVector<Shape> shapes(ItemParameter::kCount);
  shapes[ItemParameter::kLane] = shapes[ItemParameter::kLocalId + columnDimension] = Shape::strided(1);
  if (layout.rows > 1) shapes[ItemParameter::kLocalId + rowDimension] = {.rowStride = 1};
  return shapes;
}

void spreadOverLanes(Function& item, const Tiling& tiling, const abi::Specialization& specialization) {
  BasicBlock* body = &item.getEntryBlock();
  IRBuilder<> builder(BasicBlock::Create(item.getContext(), "lanes", &item, body));
  Geometry geometry(builder, item.getArg(ItemParameter::kLaunch), specialization);
  Argument* lane = item.getArg(ItemParameter::kLane);
  lane->replaceAllUsesWith(createLaneIndex(builder, tiling.layout));
  Value* inGroup = tiling.isFlat ? spreadFlat(item, builder, geometry, tiling.layout)
                                 : spreadTile(item, builder, geometry, tiling, specialization.localSize);
  if (!inGroup) {
    builder.CreateBr(body);
    return;
  }
  BasicBlock* beyond = BasicBlock::Create(item.getContext(), "beyond", &item);
  IRBuilder<>(beyond).CreateRetVoid();
  builder.CreateCondBr(inGroup, body, beyond);
}

}  // namespace treadle::compiler
