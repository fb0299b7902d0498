#include "compiler/vectorizer/widen/strided.hpp"

#include "abi/cpu_launch.hpp"
#include "compiler/vectorizer/widen/lane_tests.hpp"
#include "compiler/vectorizer/widen/scattered.hpp"
#include "compiler/vectorizer/widen/shuffles.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// The lanes of a vector as runs in memory: one for each row, or a single one if the rows follow each other. A run of
/// `length` lanes takes `factor` chunks of `length` elements.
class Runs {
 public:
  Runs(WideCode& code, const Access& access, const Speculation& addresses, std::int64_t stride)
      : code_(code),
        builder_(code.builder),
        access_(access),
        starts_(addresses.bases),
        length_(code.layout.columns),
        factor_(std::abs(stride) / access.elementBytes),
        isReversed_(stride < 0) {
    const Shape shape = code.shapes.of(access.pointer);
    if (shape.isLinear && shape.rowStride == stride * length_) {
      starts_.resize(1);
      length_ = code.layout.width();
    }
    if (isReversed_) {
      for (Value*& start : starts_) start = createOffset(builder_, start, stride * (length_ - 1));
    }
    const std::int64_t margin = abi::kArenaMargin;
    const std::int64_t rowDistance =
        starts_.size() == 1 ? 0 : std::clamp(shape.rowStride.value_or(margin), -margin, margin);
    const std::int64_t extent = (std::abs(rowDistance) * code.layout.rows) + (std::abs(stride) * length_);
    mayTouchLanesOff_ = (access.isInArena() && extent < margin) || (stride == 0 && starts_.size() == 1);
  }

  bool mayTouchLanesOff() const { return mayTouchLanesOff_; }
  bool hasGaps() const { return factor_ > access_.count; }

  /// With a mask, only for one element a lane and no gaps.
  Values load(Value* mask = nullptr) {
    SmallVector<Values> runs;
    for (const auto [index, start] : enumerate(starts_)) {
      runs.push_back(mask ? Values{loadMasked(start, takeRun(mask, index))} : loadRun(start, access_.count));
    }
    return map_to_vector<4>(seq(access_.count), [&](unsigned component) {
      return concatenate(builder_, map_to_vector(runs, [&](const Values& run) { return orient(run[component]); }));
    });
  }

  /// Whether the lanes' short vectors fill one stretch of memory, in their order, and need shuffles.
  bool isOneBlock() const {
    return access_.count > 1 && factor_ == access_.count && starts_.size() == 1 && !isReversed_ && !isWord();
  }

  Values loadBlock() { return loadChunks(starts_.front(), access_.count); }
  void storeBlock(const Values& chunks) { storeChunks(starts_.front(), chunks); }

  enum class Store : std::uint8_t { Plain, Masked, Blended };

  void store(const Values& components, Store kind) {
    for (const auto [index, start] : enumerate(starts_)) {
      const Values chunks = toChunks(components, index);
      if (kind == Store::Plain) {
        storeChunks(start, chunks);
        continue;
      }
      const Values masks = toChunks(Values(access_.count, code_.maskVector()), index);
      for (const auto [number, chunk] : enumerate(chunks)) {
        Value* pointer = elementAt(start, number * length_);
        if (kind == Store::Masked) {
          access_.annotate(builder_.CreateMaskedStore(chunk, pointer, access_.alignment, masks[number]));
        } else {
          // Not annotated: it may rewrite bytes of a neighbouring array.
          Value* old = builder_.CreateAlignedLoad(chunk->getType(), pointer, access_.alignment);
          builder_.CreateAlignedStore(builder_.CreateSelect(masks[number], chunk, old), pointer, access_.alignment);
        }
      }
    }
  }

 private:
  Type* chunkType() const { return FixedVectorType::get(access_.element, length_); }
  Value* orient(Value* run) { return isReversed_ ? builder_.CreateVectorReverse(run) : run; }
  Value* takeRun(Value* vector, std::size_t index) { return orient(slice(builder_, vector, index * length_, length_)); }

  Value* elementAt(Value* start, std::uint64_t element) {
    return createOffset(builder_, start, static_cast<std::int64_t>(element * access_.elementBytes));
  }

  Value* loadPlain(Type* type, Value* pointer) {
    return access_.annotate(builder_.CreateAlignedLoad(type, pointer, access_.alignment));
  }

  Value* loadMasked(Value* pointer, Value* mask) {
    return access_.annotate(
        builder_.CreateMaskedLoad(chunkType(), pointer, access_.alignment, mask, Constant::getNullValue(chunkType())));
  }

  /// Each lane has a short vector that fills a word. Shifts take those apart for less than shuffles of bytes do.
  bool isWord() const { return factor_ == access_.count && access_.bytes() == 4; }

  Values unpackWords(Value* start) {
    Value* words = loadPlain(FixedVectorType::get(builder_.getInt32Ty(), length_), start);
    const unsigned bits = 8 * access_.elementBytes;
    return map_to_vector<4>(seq(access_.count), [&](unsigned component) {
      Value* part = builder_.CreateTrunc(builder_.CreateLShr(words, std::uint64_t{component} * bits),
                                         FixedVectorType::get(builder_.getIntNTy(bits), length_));
      return builder_.CreateBitCast(part, chunkType());
    });
  }

  Values loadRun(Value* start, unsigned count) {
    if (factor_ < count) {
      // The lanes overlap.
      return map_to_vector<4>(seq(count), [&](unsigned component) {
        Value* pointer = elementAt(start, component);
        return factor_ == 0 ? builder_.CreateVectorSplat(length_, loadPlain(access_.element, pointer))
                            : loadRun(pointer, 1).front();
      });
    }
    if (count > 1 && isWord()) return unpackWords(start);
    return deinterleave(builder_, loadChunks(start, count));
  }

  Values loadChunks(Value* start, unsigned count) {
    Values chunks;
    // The gap after the last lane may lie beyond the buffer, so no chunk starts later than this.
    const unsigned lastStart = ((length_ - 1) * factor_) + count - length_;
    for (const unsigned number : seq(factor_)) {
      const unsigned wanted = number * length_;
      const unsigned first = std::min(wanted, lastStart);
      chunks.push_back(
          slice(builder_, loadPlain(chunkType(), elementAt(start, first)), std::min(wanted - first, length_), length_));
    }
    return chunks;
  }

  void storeChunks(Value* start, const Values& chunks) {
    for (const auto [number, chunk] : enumerate(chunks))
      access_.annotate(builder_.CreateAlignedStore(chunk, elementAt(start, number * length_), access_.alignment));
  }

  /// Gaps are filled with zeros, which in a mask means off.
  Values toChunks(const Values& components, std::size_t index) {
    Values run = map_to_vector<4>(components, [&](Value* component) { return takeRun(component, index); });
    run.resize(factor_, Constant::getNullValue(run.front()->getType()));
    return interleave(builder_, run);
  }

  WideCode& code_;
  IRBuilder<>& builder_;
  const Access& access_;
  Values starts_;
  unsigned length_;
  unsigned factor_;
  bool isReversed_;
  bool mayTouchLanesOff_ = false;
};

Value* withAllLanesOn(WideCode& code, Value* condition) {
  return code.mask ? createBoth(code.builder, condition, createAllTest(code, code.mask)) : condition;
}

// The rare path of these two goes through the order of memory as well, so that a round trip can be shortened.

Values loadBlock(WideCode& code, const Access& access, Runs& runs, Value* condition) {
  const Values chunks = emitChoice(
      code.builder, condition, [&] { return runs.loadBlock(); },
      [&] { return interleave(code.builder, gather(code, access, Favour::Size)); });
  Values components = deinterleave(code.builder, chunks);
  code.roundTrips.noteLoad({components, chunks});
  return components;
}

void storeBlock(WideCode& code, const Access& access, Runs& runs, Value* condition, const Values& components) {
  const Values chunks = interleave(code.builder, components);
  code.roundTrips.noteStore({components, chunks});
  const auto wide = [&] {
    runs.storeBlock(chunks);
    return Values();
  };
  const auto fallback = [&] {
    scatter(code, access, deinterleave(code.builder, chunks), Favour::Size);
    return Values();
  };
  emitChoice(code.builder, condition, wide, fallback);
}

}  // namespace

Values loadStrided(WideCode& code, const Access& access, const Speculation& addresses, std::int64_t stride) {
  Runs runs(code, access, addresses, stride);
  if (!code.mask && runs.isOneBlock()) return loadBlock(code, access, runs, addresses.condition);
  const auto fallback = [&] { return gather(code, access, Favour::Size); };
  const auto plain = [&] { return runs.load(); };
  if (!code.mask || runs.mayTouchLanesOff()) return emitChoice(code.builder, addresses.condition, plain, fallback);
  if (access.canBeMasked(code.isa) && access.count == 1 && std::abs(stride) == access.elementBytes) {
    return emitChoice(code.builder, addresses.condition, [&] { return runs.load(code.maskVector()); }, fallback);
  }
  return emitChoice(code.builder, withAllLanesOn(code, addresses.condition), plain, fallback);
}

void storeStrided(WideCode& code, const Access& access, const Speculation& addresses, std::int64_t stride,
                  const Values& components) {
  Runs runs(code, access, addresses, stride);
  const auto fallback = [&] {
    scatter(code, access, components, Favour::Size);
    return Values();
  };
  const auto storeIf = [&](Value* condition, Runs::Store kind, function_ref<Values()> otherwise) {
    const auto wide = [&] {
      runs.store(components, kind);
      return Values();
    };
    return emitChoice(code.builder, condition, wide, otherwise);
  };
  const auto masked = [&] { return storeIf(addresses.condition, Runs::Store::Masked, fallback); };

  if (!code.mask && runs.isOneBlock()) {
    storeBlock(code, access, runs, addresses.condition, components);
  } else if (!code.mask && !runs.hasGaps()) {
    storeIf(addresses.condition, Runs::Store::Plain, fallback);
  } else if (code.isa.hasMaskRegisters) {
    masked();
  } else if (runs.mayTouchLanesOff()) {
    storeIf(addresses.condition, Runs::Store::Blended, fallback);
  } else if (runs.hasGaps()) {
    fallback();
  } else if (access.canBeMasked(code.isa) && access.count == 1) {
    // AVX2's masked stores are slow on some processors.
    storeIf(withAllLanesOn(code, addresses.condition), Runs::Store::Plain, masked);
  } else {
    storeIf(withAllLanesOn(code, addresses.condition), Runs::Store::Plain, fallback);
  }
}

}  // namespace treadle::compiler
