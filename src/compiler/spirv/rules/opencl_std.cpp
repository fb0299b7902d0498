// The extended instructions of OpenCL.std, which are the builtins of OpenCL C under other names.
#include <spirv/unified1/OpenCL.std.h>

#include "compiler/spirv/rules/rules.hpp"

namespace treadle::compiler::spirv {
namespace {

namespace cl = OpenCLLIB;

/// The math, common and geometric functions, in the order of their numbers.
constexpr std::array kFloatFunctions = {
    // clang-format off
    "acos", "acosh", "acospi", "asin", "asinh", "asinpi", "atan", "atan2", "atanh", "atanpi", "atan2pi", "cbrt",
    "ceil", "copysign", "cos", "cosh", "cospi", "erfc", "erf", "exp", "exp2", "exp10", "expm1", "fabs", "fdim",
    "floor", "fma", "fmax", "fmin", "fmod", "fract", "frexp", "hypot", "ilogb", "ldexp", "lgamma", "lgamma_r", "log",
    "log2", "log10", "log1p", "logb", "mad", "maxmag", "minmag", "modf", "nan", "nextafter", "pow", "pown", "powr",
    "remainder", "remquo", "rint", "rootn", "round", "rsqrt", "sin", "sincos", "sinh", "sinpi", "sqrt", "tan", "tanh",
    "tanpi", "tgamma", "trunc", "half_cos", "half_divide", "half_exp", "half_exp2", "half_exp10", "half_log",
    "half_log2", "half_log10", "half_powr", "half_recip", "half_rsqrt", "half_sin", "half_sqrt", "half_tan",
    "native_cos", "native_divide", "native_exp", "native_exp2", "native_exp10", "native_log", "native_log2",
    "native_log10", "native_powr", "native_recip", "native_rsqrt", "native_sin", "native_sqrt", "native_tan", "clamp",
    "degrees", "max", "min", "mix", "radians", "step", "smoothstep", "sign", "cross", "distance", "length",
    "normalize", "fast_distance", "fast_length", "fast_normalize",
    // clang-format on
};
static_assert(kFloatFunctions.size() == cl::Fast_normalize + 1);

/// Passes the operands as they are.
llvm::Value* callPlainly(const Operation& op, const char* name, Sign sign) {
  llvm::SmallVector<Argument, 3> arguments;
  for (const std::size_t index : llvm::seq(op.size())) {
    const bool isPointer = op[index]->getType()->isPointerTy();
    arguments.push_back(isPointer ? passPointer(op[index], op.pointee(index), sign) : pass(op[index], sign));
  }
  return op.call(name, op.type(), arguments);
}

Rule plain(const char* name, Sign sign) {
  return [=](const Operation& op) { return callPlainly(op, name, sign); };
}

Rule upsample(Sign sign) {
  return [sign](const Operation& op) {
    return op.call("upsample", op.type(), {pass(op[0], sign), pass(op[1], Sign::Unsigned)});
  };
}

Rule load(const char* name) {
  return [name](const Operation& op) {
    return op.call(name + widthSuffix(op.type()), op.type(),
                   {op.asSize(0), passPointer(op[1], op.pointee(1), Sign::Signed, "K")});
  };
}

/// A fourth operand is the rounding mode.
Rule store(const char* name) {
  return [name](const Operation& op) {
    const std::string suffix = widthSuffix(op[0]->getType()) + (op.size() > 3 ? roundingSuffix(op.word(3)) : "");
    return op.call(name + suffix, op.builder.getVoidTy(),
                   {pass(op[0]), op.asSize(1), passPointer(op[2], op.pointee(2), Sign::Signed)});
  };
}

llvm::Value* print(const Operation& op) {
  llvm::SmallVector<llvm::Value*> arguments;
  for (const std::size_t index : llvm::seq(op.size())) arguments.push_back(op[index]);
  return op.callUnmangled("printf", llvm::FunctionType::get(op.type(), op[0]->getType(), /*isVarArg=*/true), arguments);
}

std::map<Word, Rule> otherRules() {
  using enum Sign;
  return {
      {cl::SAbs, plain("abs", Signed)},
      {cl::UAbs, plain("abs", Unsigned)},
      {cl::SAbs_diff, plain("abs_diff", Signed)},
      {cl::UAbs_diff, plain("abs_diff", Unsigned)},
      {cl::SAdd_sat, plain("add_sat", Signed)},
      {cl::UAdd_sat, plain("add_sat", Unsigned)},
      {cl::SClamp, plain("clamp", Signed)},
      {cl::UClamp, plain("clamp", Unsigned)},
      {cl::Clz, plain("clz", Unsigned)},
      {cl::Ctz, plain("ctz", Unsigned)},
      {cl::SHadd, plain("hadd", Signed)},
      {cl::UHadd, plain("hadd", Unsigned)},
      {cl::SMad24, plain("mad24", Signed)},
      {cl::UMad24, plain("mad24", Unsigned)},
      {cl::SMad_hi, plain("mad_hi", Signed)},
      {cl::UMad_hi, plain("mad_hi", Unsigned)},
      {cl::SMad_sat, plain("mad_sat", Signed)},
      {cl::UMad_sat, plain("mad_sat", Unsigned)},
      {cl::SMax, plain("max", Signed)},
      {cl::UMax, plain("max", Unsigned)},
      {cl::SMin, plain("min", Signed)},
      {cl::UMin, plain("min", Unsigned)},
      {cl::SMul24, plain("mul24", Signed)},
      {cl::UMul24, plain("mul24", Unsigned)},
      {cl::SMul_hi, plain("mul_hi", Signed)},
      {cl::UMul_hi, plain("mul_hi", Unsigned)},
      {cl::Popcount, plain("popcount", Unsigned)},
      {cl::SRhadd, plain("rhadd", Signed)},
      {cl::URhadd, plain("rhadd", Unsigned)},
      {cl::Rotate, plain("rotate", Unsigned)},
      {cl::SSub_sat, plain("sub_sat", Signed)},
      {cl::USub_sat, plain("sub_sat", Unsigned)},
      {cl::S_Upsample, upsample(Signed)},
      {cl::U_Upsample, upsample(Unsigned)},

      {cl::Nan, plain("nan", Unsigned)},
      {cl::Bitselect, plain("bitselect", Unsigned)},
      {cl::Select, plain("select", Unsigned)},
      {cl::Shuffle, plain("shuffle", Unsigned)},
      {cl::Shuffle2, plain("shuffle2", Unsigned)},

      {cl::Vloadn, load("vload")},
      {cl::Vload_half, load("vload_half")},
      {cl::Vload_halfn, load("vload_half")},
      {cl::Vloada_halfn, load("vloada_half")},
      {cl::Vstoren, store("vstore")},
      {cl::Vstore_half, store("vstore_half")},
      {cl::Vstore_half_r, store("vstore_half")},
      {cl::Vstore_halfn, store("vstore_half")},
      {cl::Vstore_halfn_r, store("vstore_half")},
      {cl::Vstorea_halfn, store("vstorea_half")},
      {cl::Vstorea_halfn_r, store("vstorea_half")},

      {cl::Printf, print},
      {cl::Prefetch, ignore},
  };
}

}  // namespace

llvm::Value* emitOpenClStd(Word number, const Operation& op) {
  static const std::map<Word, Rule> kRules = otherRules();
  if (const auto rule = kRules.find(number); rule != kRules.end()) return rule->second(op);
  return callPlainly(op, kFloatFunctions.at(number), Sign::Signed);
}

}  // namespace treadle::compiler::spirv
