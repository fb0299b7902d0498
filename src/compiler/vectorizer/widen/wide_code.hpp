// A widened function under construction, and the forms in which it holds the values of the scalar function.
//
// A linear value is kept as a scalar base for each row, and becomes a vector only where one is needed. A varying value
// is kept as components: one vector of lanes for each scalar in its type, so that a float4 is four vectors.
#pragma once

#include <map>

#include "compiler/passes/emit_control.hpp"
#include "compiler/vectorizer/analysis/shapes.hpp"
#include "compiler/vectorizer/lanes.hpp"
#include "compiler/vectorizer/widen/round_trips.hpp"

namespace treadle::compiler {

/// The scalars that make up a type, in order.
llvm::SmallVector<llvm::Type*, 4> componentTypes(llvm::Type* type);
Values splitIntoComponents(llvm::IRBuilderBase& builder, llvm::Value* value);
llvm::Value* joinComponents(llvm::IRBuilderBase& builder, llvm::Type* type, llvm::ArrayRef<llvm::Value*> components);

/// `base + offset`, for an integer or a pointer, or vectors of them.
llvm::Value* createOffset(llvm::IRBuilderBase& builder, llvm::Value* base, std::int64_t offset);

class WideCode {
 public:
  WideCode(llvm::LLVMContext& context, const Shapes& sourceShapes, LaneLayout lanes, VectorIsa target)
      : builder(context), shapes(sourceShapes), layout(lanes), isa(target) {}

  llvm::IRBuilder<> builder;
  const Shapes& shapes;
  const LaneLayout layout;
  const VectorIsa isa;
  /// Of the present block, in the scalar function; null if all lanes are on.
  const llvm::Value* mask = nullptr;
  RoundTrips roundTrips;

  /// Bases for a linear value (one, if all rows agree), components for a varying one.
  void define(const llvm::Value* source, Values forms) { forms_[source] = std::move(forms); }

  /// The value of a linear `source` in the first lane of a row, whether or not that lane is on.
  llvm::Value* base(const llvm::Value* source, unsigned row = 0) const;
  Values bases(const llvm::Value* source) const;
  Values components(const llvm::Value* source);
  llvm::Value* vector(const llvm::Value* source) { return components(source).front(); }
  llvm::Value* maskVector() { return vector(mask ? mask : builder.getTrue()); }

  llvm::VectorType* vectorOf(llvm::Type* scalar) const { return llvm::FixedVectorType::get(scalar, layout.width()); }

  /// The vector whose rows start at `rowBases` and go on by `stride`.
  llvm::Value* createLinear(llvm::ArrayRef<llvm::Value*> rowBases, std::int64_t stride);

  /// Stack space for a vector, for code that walks over its lanes. Equal requests get the same space.
  llvm::Value* staging(llvm::Type* vectorType, unsigned index);

 private:
  llvm::DenseMap<const llvm::Value*, Values> forms_;
  std::map<std::pair<llvm::Type*, unsigned>, llvm::Value*> staging_;
};

}  // namespace treadle::compiler
