#include "compiler/vectorizer/widen/shuffles.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace treadle::compiler {
namespace {

using namespace llvm;

unsigned lengthOf(const Value* vector) { return cast<FixedVectorType>(vector->getType())->getNumElements(); }

}  // namespace

Value* concatenate(IRBuilderBase& builder, ArrayRef<Value*> vectors) {
  return vectors.size() == 1 ? vectors.front() : concatenateVectors(builder, vectors);
}

Value* slice(IRBuilderBase& builder, Value* vector, unsigned first, unsigned length) {
  if (first == 0 && length == lengthOf(vector)) return vector;
  const unsigned available = std::min(length, lengthOf(vector) - first);
  return builder.CreateShuffleVector(vector, createSequentialMask(first, available, length - available));
}

Values split(IRBuilderBase& builder, Value* vector, unsigned count) {
  const unsigned length = lengthOf(vector) / count;
  return map_to_vector<4>(seq(count), [&](unsigned index) { return slice(builder, vector, index * length, length); });
}

// Even counts go by halves, since a shuffle of two vectors is what processors have.
Values deinterleave(IRBuilderBase& builder, ArrayRef<Value*> chunks) {
  const unsigned count = chunks.size();
  const unsigned length = lengthOf(chunks.front());
  if (count == 1) return Values(chunks);
  if (count % 2 != 0) {
    Value* whole = concatenate(builder, chunks);
    const auto take = [&](unsigned first) {
      return builder.CreateShuffleVector(whole, createStrideMask(first, count, length));
    };
    return map_to_vector<4>(seq(count), take);
  }
  Values results(count);
  for (const unsigned parity : seq(2U)) {
    const auto take = [&](unsigned pair) {
      return builder.CreateShuffleVector(chunks[pair * 2UL], chunks[(pair * 2UL) + 1],
                                         createStrideMask(parity, 2, length));
    };
    for (const auto [index, result] : enumerate(deinterleave(builder, map_to_vector(seq(count / 2), take)))) {
      results[(2 * index) + parity] = result;
    }
  }
  return results;
}

Values interleave(IRBuilderBase& builder, ArrayRef<Value*> components) {
  const unsigned count = components.size();
  const unsigned length = lengthOf(components.front());
  if (count == 1) return Values(components);
  if (count % 2 != 0) {
    return split(builder,
                 builder.CreateShuffleVector(concatenate(builder, components), createInterleaveMask(length, count)),
                 count);
  }
  const auto half = [&](unsigned parity) {
    return interleave(builder,
                      map_to_vector(seq(count / 2), [&](unsigned pair) { return components[(2 * pair) + parity]; }));
  };
  const Values evens = half(0);
  const Values odds = half(1);
  const SmallVector<int, 16> zipped = createInterleaveMask(length, 2);
  Values chunks;
  for (const auto [even, odd] : zip_equal(evens, odds)) {
    chunks.push_back(builder.CreateShuffleVector(even, odd, ArrayRef(zipped).take_front(length)));
    chunks.push_back(builder.CreateShuffleVector(even, odd, ArrayRef(zipped).take_back(length)));
  }
  return chunks;
}

}  // namespace treadle::compiler
