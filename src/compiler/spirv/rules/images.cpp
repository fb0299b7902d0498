// Images and samplers. No image has more than one level, so the level of detail is not looked at.
#include <CL/cl.h>

#include "compiler/spirv/rules/rules.hpp"

namespace treadle::compiler::spirv {
namespace {

struct Geometry {
  unsigned dimensions;
  bool isDepth;
  bool isArray;
};

Geometry geometryOf(const llvm::Value* image) {
  const llvm::ArrayRef<unsigned> parameters = llvm::cast<llvm::TargetExtType>(image->getType())->int_params();
  const bool isBuffer = spv::Dim{parameters[0]} == spv::Dim::Buffer;
  return {.dimensions = isBuffer ? 1 : parameters[0] + 1, .isDepth = parameters[1] != 0, .isArray = parameters[2] != 0};
}

llvm::Type* vectorOf(llvm::Type* scalar, unsigned count) {
  return count == 1 ? scalar : llvm::FixedVectorType::get(scalar, count);
}

/// Drops components, or adds zeros.
llvm::Value* withComponents(const Operation& op, llvm::Value* value, unsigned count) {
  const unsigned own = componentCount(value->getType());
  if (own == count) return value;
  llvm::Type* scalar = value->getType()->getScalarType();
  return op.gather(vectorOf(scalar, count), [&](unsigned index) {
    return index < own ? op.component(value, index) : llvm::Constant::getNullValue(scalar);
  });
}

Argument coordinates(const Operation& op, llvm::Value* image) {
  const Geometry geometry = geometryOf(image);
  return pass(withComponents(op, op[1], llvm::PowerOf2Ceil(geometry.dimensions + geometry.isArray)));
}

/// Checks the optional image operands at `index`, and returns the sign of a texel's integers.
Sign texelSign(const Operation& op, std::size_t index) {
  using Mask = spv::ImageOperandsMask;
  const Word operands = index < op.size() ? op.word(index) : 0;
  if ((operands & ~wordOf(Mask::Lod | Mask::SignExtend | Mask::ZeroExtend)) != 0) throw op.unsupported();
  return (operands & wordOf(Mask::SignExtend)) != 0 ? Sign::Signed : Sign::Unsigned;
}

const char* texelSuffix(const Operation& op, llvm::Type* texel, Sign sign) {
  if (texel->getScalarType()->isFloatTy()) return "f";
  if (texel->getScalarType()->isHalfTy()) return "h";
  if (!texel->isIntOrIntVectorTy(32)) throw op.unsupported();
  return sign == Sign::Signed ? "i" : "ui";
}

unsigned texelComponents(const llvm::Value* image) { return geometryOf(image).isDepth ? 1 : 4; }

/// The image is the first of the arguments.
llvm::Value* readTexel(const Operation& op, llvm::ArrayRef<Argument> arguments) {
  llvm::Type* texel = vectorOf(op.type()->getScalarType(), texelComponents(arguments[0].value));
  llvm::Value* value = op.call(llvm::Twine("read_image") + texelSuffix(op, texel, texelSign(op, 2)), texel, arguments);
  return withComponents(op, value, componentCount(op.type()));
}

llvm::Value* sample(const Operation& op) {
  llvm::Value* image = op.builder.CreateExtractValue(op[0], 0);
  return readTexel(op, {pass(image), pass(op.builder.CreateExtractValue(op[0], 1)), coordinates(op, image)});
}

llvm::Value* write(const Operation& op) {
  const Sign sign = texelSign(op, 3);
  llvm::Value* texel = withComponents(op, op[2], texelComponents(op[0]));
  return op.call(llvm::Twine("write_image") + texelSuffix(op, texel->getType(), sign), op.builder.getVoidTy(),
                 {pass(op[0]), coordinates(op, op[0]), pass(texel, sign)});
}

llvm::Value* size(const Operation& op) {
  constexpr std::array kExtents = {"get_image_width", "get_image_height", "get_image_depth"};
  return op.gather(op.type(), [&](unsigned index) {
    llvm::Value* extent = index < geometryOf(op[0]).dimensions
                              ? op.call(kExtents.at(index), op.builder.getInt32Ty(), pass(op[0]))
                              : op.call("get_image_array_size", op.builder.getInt64Ty(), pass(op[0]));
    return op.resize(extent, op.type()->getScalarType());
  });
}

/// SPIR-V numbers the orders and the types as OpenCL does, but from 0.
Rule formatQuery(const char* name, std::uint32_t first) {
  return [=](const Operation& op) {
    llvm::Value* number = op.call(name, op.builder.getInt32Ty(), pass(op[0]));
    return op.resize(op.builder.CreateSub(number, op.builder.getInt32(first)), op.type());
  };
}

llvm::Value* constantSampler(const Operation& op) {
  // The CLK_* flags of OpenCL C: the addressing mode, whether coordinates are normalised, and the filter.
  llvm::Value* flags = op.builder.getInt32(op.word(0) << 1U | (op.word(1) != 0 ? 1U : 0U) | (op.word(2) + 1) << 4U);
  auto* type = llvm::FunctionType::get(op.type(), flags->getType(), /*isVarArg=*/false);
  return op.callUnmangled("__translate_sampler_initializer", type, flags);
}

llvm::Value* pairWithSampler(const Operation& op) {
  llvm::Value* image = op.builder.CreateInsertValue(llvm::PoisonValue::get(op.type()), op[0], 0);
  return op.builder.CreateInsertValue(image, op[1], 1);
}

}  // namespace

Rules imageRules() {
  return {
      {Op::OpConstantSampler, constantSampler},
      {Op::OpSampledImage, pairWithSampler},
      {Op::OpImage, [](const Operation& op) { return op.builder.CreateExtractValue(op[0], 0); }},
      {Op::OpImageSampleExplicitLod, sample},
      {Op::OpImageRead, [](const Operation& op) { return readTexel(op, {pass(op[0]), coordinates(op, op[0])}); }},
      {Op::OpImageWrite, write},
      {Op::OpImageQuerySize, size},
      {Op::OpImageQuerySizeLod, size},
      {Op::OpImageQueryOrder, formatQuery("get_image_channel_order", CL_R)},
      {Op::OpImageQueryFormat, formatQuery("get_image_channel_data_type", CL_SNORM_INT8)},
  };
}

}  // namespace treadle::compiler::spirv
