#include "image/window.hpp"

namespace treadle::image {
namespace {

/// So many results of rows stay in registers.
constexpr int kMostKeptRows = 9;
/// Of a window that slides down, with a total in a register for each of its rows.
constexpr int kMostSlidingSide = 16;
constexpr int kMostSlidingTaps = 49;

std::string neutralOf(Fold fold, DType type) {
  if (fold != Fold::Min && fold != Fold::Max) return "0";
  if (isReal(type)) return fold == Fold::Min ? "INFINITY" : "-INFINITY";
  return fmt::format("{}", fold == Fold::Min ? highestOf(type) : lowestOf(type));
}

void beginFold(Code& code, const std::string_view& file, Fold fold, DType total) {
  constexpr std::array kFormulas{"total + tap * value", "min(total, value)", "max(total, value)", "value"};
  code.use(file).define("FOLD", kFormulas.at(static_cast<std::size_t>(fold)));
  code.define("NEUTRAL", neutralOf(fold, total)).define("TOTAL", total);
  code.each("Total totals[CHANNELS];");
}

std::string tableOf(Code& code, const Taps& taps, std::string_view space) {
  return code.table(taps.values, taps.type, space, taps.areFixed);
}

/// In a sum, that spares work or keeps an infinity from making a NaN. Tests of other taps would cost more than they
/// save.
bool skipsZeros(Fold fold, const Taps& taps) {
  return (fold != Fold::Sum || taps.areFixed) && std::ranges::count(taps.values, 0) != 0;
}

/// The pixels of a row whose windows lie within the source's width.
Walk::Interior interiorOf(const Window& window, int width) {
  const int room = width - window.size.width + window.anchor.x;
  return {divideUp(window.anchor.x, window.step.width), room < 0 ? 0 : room / window.step.width + 1};
}

bool staysNear(const Window& window, Size source, Size result) {
  const auto along = [&](int Size::* side, int anchor) {
    const std::int64_t last = std::int64_t{result.*side - 1} * window.step.*side + window.size.*side - 1 - anchor;
    return anchor < source.*side && last < 2 * source.*side - 1;
  };
  return along(&Size::width, window.anchor.x) && along(&Size::height, window.anchor.y);
}

bool slides(const Window& window) {
  const Size size = window.size;
  return window.step.height == 1 && size.height > 1 && std::max(size.width, size.height) <= kMostSlidingSide &&
         size.width * size.height <= kMostSlidingTaps;
}

}  // namespace

Window windowOf(std::string_view operation, Size size, Point anchor, Border border) {
  require(std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= kMaxWindowSide,
          "the kernel of {} has 1 to {} pixels on a side, not {}", operation, kMaxWindowSide, size);
  const Point place{anchor.x == -1 ? size.width / 2 : anchor.x, anchor.y == -1 ? size.height / 2 : anchor.y};
  require(place.x >= 0 && place.x < size.width && place.y >= 0 && place.y < size.height,
          "the anchor ({}, {}) is outside a kernel of {}", anchor.x, anchor.y, size);
  return {size, place, border};
}

void requireOdd(std::string_view operation, Size size) {
  require(size.width % 2 != 0 && size.height % 2 != 0, "{} takes an odd kernel size, not the even {}", operation, size);
}

Chain readNeighbours(const Chain& x, const Window& window, DType type, int channels, Channels treatment, Writer write,
                     Walk::Reuse reuse) {
  const Array source = batchOf(x);
  const Format& given = formatOf(x);
  requireValues(window.outside, given.channels);
  const Size size = window.result == Size() ? given.size : window.result;
  const bool merges =
      treatment == Channels::Alike && hasDensePixels(source) && window.step.width == 1 && window.outside.size() == 1;
  const auto prepare = [source, window, given, size, write = std::move(write)](Code& code) {
    const int seen = code.seen(given.channels);
    code.define("SOURCE", given.type).define("CHANNELS", seen).define("SPREAD", given.channels / seen);
    code.define("ACROSS", window.size.width).define("DOWN", window.size.height);
    code.define("STEP_X", window.step.width).define("STEP_Y", window.step.height);
    code.define("BORDER", static_cast<int>(window.border)).define("STAYS_NEAR", staysNear(window, given.size, size));
    const Code::Image image = code.read(source);
    const std::string left = code.number(window.anchor.x, DType::Int32);
    const std::string above = code.number(window.anchor.y, DType::Int32);
    const Pixel outside = code.numbers(window.outside, given.type, given.channels);
    code.before(fmt::format("Neighbours near = {{{}, {}, {}, {}, {{{}}}}}; locate(&near, column);", image.elements,
                            image.frame, left, above, fmt::join(outside, ", ")));
    return write(code);
  };
  return reader(x.device(), given.with(type, channels).resized(size.width, size.height),
                {reuse, interiorOf(window, given.size.width)}, merges, prepare);
}

Chain foldWindow(const Chain& x, const Window& window, Fold fold, const Taps& taps) {
  const bool isSliding = slides(window);
  const auto write = [fold, taps, isSliding, channels = formatOf(x).channels](Code& code) {
    beginFold(code, isSliding ? kernels::kSliding : kernels::kWindow, fold, taps.type);
    code.define("HAS_ZEROS", skipsZeros(fold, taps));
    const std::string table = tableOf(code, taps, "TAP_SPACE");
    if (isSliding) code.before(fmt::format("Windows windows; start_windows(&windows, &near, {}, top);", table));
    code.each(fmt::format("{}&near, {}, y, totals);", isSliding ? "slide(&windows, " : "fold_window(", table));
    return elementsOf("totals", code.seen(channels));
  };
  return readNeighbours(x, window, taps.type, 0, Channels::Alike, write,
                        isSliding ? Walk::Reuse::Rows : Walk::Reuse::Nothing);
}

Chain foldSeparably(const Chain& x, const Window& window, Fold fold, const Taps& across, const Taps& down) {
  if (window.size.height > kMostKeptRows) {
    Window rows = window;
    rows.size.height = rows.step.height = 1;
    rows.anchor.y = 0;
    if (rows.result != Size()) rows.result.height = formatOf(x).size.height;
    Window columns = window;
    columns.size.width = columns.step.width = 1;
    columns.anchor.x = 0;
    return foldWindow(foldWindow(x, rows, fold, across), columns, fold, down);
  }

  const auto write = [fold, across, down, channels = formatOf(x).channels](Code& code) {
    beginFold(code, kernels::kSeparable, fold, down.type);
    code.define("ROW_TOTAL", across.type).define("HAS_ZEROS", skipsZeros(fold, across) || skipsZeros(fold, down));
    const std::string first = tableOf(code, across, "ACROSS_SPACE");
    const std::string second = tableOf(code, down, "DOWN_SPACE");
    code.before(fmt::format("Rows rows; start_rows(&rows, &near, {}, top);", first));
    code.each(fmt::format("fold_rows(&rows, &near, {}, {}, y, totals);", first, second));
    return elementsOf("totals", code.seen(channels));
  };
  return readNeighbours(x, window, down.type, 0, Channels::Alike, write,
                        window.size.height > window.step.height ? Walk::Reuse::Rows : Walk::Reuse::Nothing);
}

}  // namespace treadle::image
