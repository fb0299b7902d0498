#include "image/sweep.hpp"

#include "compute/overlap.hpp"

namespace treadle::image {
namespace {

using namespace compute;

/// As in kernels/sweep.cl.
struct Columns {
  int groupsAcross;
  int groupsDown;
  int lastStart;
  int count;
  int rows;
  int first;
  int gapAt;
  int gap;
};

struct Group {
  std::int64_t width;
  std::int64_t height;
};

constexpr int kWidestVector = 64;

/// Each row more is another stream for a CPU to prefetch, and it follows only so many from beyond its caches.
int rowsFor(const Node& node, std::int64_t bytesRead) {
  const bool isCached = bytesRead <= contextOf(node.device).properties.cacheBytes;
  const std::array onCpu{1, 4, isCached ? 16 : 8};
  constexpr std::array kOnGpu{16, 8, 16};
  const auto reuse = static_cast<std::size_t>(node.walk ? node.walk->reuse : Walk::Reuse::Nothing);
  return (isCpu(node.device) ? onCpu : kOnGpu).at(reuse);
}

/// A reader that keeps no rows has many loads for each pixel already.
int unrolledRowsFor(const Node& node) {
  if (isCpu(node.device)) return 1;
  if (!node.walk) return 8;
  return node.walk->reuse == Walk::Reuse::Rows ? 4 : 1;
}

class Sweeper {
 public:
  Sweeper(const Node& node, const Array* out, int rows)
      : format_(node.format),
        code_(node.device, node.mergesChannels, out),
        unrolledRows_(unrolledRowsFor(node)),
        spread_(node.mergesChannels ? format_.channels : 1) {
    code_.pixelOf(node);
    rows_ = rows != 0 ? rows : rowsFor(node, code_.bytesRead());
  }

  /// The pixels of each row from `first` to before `end`, but for `gap` of them at `gapAt`.
  void run(Group group, bool atEdges, int first, int end, int gapAt = 0, int gap = 0) const {
    const int count = (end - first - gap) * spread_;
    if (count == 0) return;
    const std::int64_t items = groupItems(code_.device(), group.width * group.height);
    const std::int64_t width = std::min(group.width, items);
    const std::int64_t height = items / width;
    const auto across = static_cast<int>(divideUp<std::int64_t>(count, width));
    // A CPU may have no masks for a short vector, so the last group does some columns again.
    const bool overlaps = across > 1 && width >= kWidestVector && isCpu(code_.device()) && code_.canRepeat();
    const Columns columns{
        across,
        static_cast<int>(divideUp<std::int64_t>(format_.size.height, height * rows_)),
        static_cast<int>((across - 1) * width) - (overlaps ? roundUp(count, kWidestVector) - count : 0),
        count,
        format_.size.height,
        first * spread_,
        gapAt * spread_,
        gap * spread_};
    Program program = code_.program();
    program.define("WIDTH", width).define("HEIGHT", height).define("ROWS", rows_).define("AT_EDGES", atEdges);
    program.define("UNROLLED_ROWS", unrolledRows_);
    code_.run(program.use(kernels::kSweep).kernel(code_.device(), "sweep"),
              Range::ofGroups(format_.images * columns.groupsAcross * columns.groupsDown, width, height),
              toArgument(columns));
  }

  [[nodiscard]] Group usualGroup() const {
    if (!isCpu(code_.device())) return {128, 1};
    const bool isLong = rows_ == 1 && format_.size.width * spread_ > 1024;
    return isLong ? Group{2048, 1} : Group{512, std::max(8 / rows_, 1)};
  }

 private:
  const Format& format_;
  Code code_;
  int rows_ = 0;
  int unrolledRows_;
  int spread_;
};

void store(const Chain& x, const Array& batch) {
  const Node& node = x.node();
  const auto write = [&node, &batch](Code& code) {
    const Pixel pixel = code.pixelOf(node);
    code.store(code.write(batch), node.format.type, pixel);
    return Pixel();
  };
  const bool merges = node.mergesChannels && hasDensePixels(batch);
  sweep({node.device, node.format, write, merges, node.argumentBytes, node.walk}, &batch);
}

}  // namespace

void sweep(const Node& node, const Array* out, int rows) {
  const Sweeper sweeper(node, out, rows);
  const int width = node.format.size.width;
  if (!node.walk || !node.walk->interior || !isCpu(node.device)) {
    sweeper.run(sweeper.usualGroup(), /*atEdges=*/!isCpu(node.device), 0, width);
    return;
  }

  // Where neighbours may be mirrored, a CPU must gather them one by one. Few columns need that.
  const int first = std::clamp(node.walk->interior->first, 0, width);
  const int end = std::clamp(node.walk->interior->end, first, width);
  sweeper.run(sweeper.usualGroup(), /*atEdges=*/false, first, end);
  sweeper.run({4, 4}, /*atEdges=*/true, 0, width, first, end - first);
}

Array Chain::run() const {
  const Format& format = node_->format;
  const Array batch = Array::empty(format.batchShape(), format.type, device());
  store(*this, batch);
  return shapedAs(batch, format);
}

void Chain::into(const Array& out) const {
  require(formatOf(out).batchShape() == node_->format.batchShape() && out.dtype() == dtype(),
          "the output is {} of the shape {}, but the result is {} of the shape {}", out.dtype(), out.shape(), dtype(),
          shape());
  requireWritable(out);
  store(*this, asBatch(out));
}

void Chain::into(const Array& out, const Chain& mask) const {
  require(formatOf(out).channels == node_->format.channels, "the output has the shape {}, but the result has {}",
          out.shape(), shape());
  map("{1} ? {0} : {2}", dtype(), {*this, checkMask(mask), Chain(out)}).into(out);
}

}  // namespace treadle::image
