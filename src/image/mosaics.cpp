// Images that have fewer samples than three for a pixel: frames of video, and Bayer's pattern.
#include "image/colour.hpp"
#include "image/sweep.hpp"
#include "image/window.hpp"

namespace treadle::image {
namespace {

/// The element that holds U, or V, for the pixel (x, y) of an image of this frame's width and of `height`.
std::string chromaAt(const Code::Image& frame, const std::string& height, Chroma chroma, bool isV) {
  const int second = isV == (chroma == Chroma::Nv12 || chroma == Chroma::I420) ? 1 : 0;
  if (chroma <= Chroma::Nv21) return frame.at(fmt::format("(x & ~1) + {}", second), height + " + y / 2");
  // A row of the frame holds two rows of a plane.
  const std::string row = fmt::format("(y + {} * {}) / 2", second, height);
  return frame.at(fmt::format("{} % 2 * ({}.width / 2) + (x >> 1)", row, frame.frame),
                  fmt::format("{} + {} / 2", height, row));
}

/// Sets u and v. One of them is in the work-item's own column, and the other beside it, which needs no gather.
std::string fetchPair(const Code::Image& frame, const std::string& height, Chroma chroma) {
  return fmt::format(
      "global const uchar* pairs = {0} + place_in_line({1}, 0, {2} + y / 2, 0);"
      "const uchar before = pairs[max(column - 1, (Offset)0) * {1}.pixel];"
      "const uchar own = pairs[column * {1}.pixel];"
      "const uchar after = pairs[min(column + 1, (Offset){1}.width - 1) * {1}.pixel];"
      "{3} = x & 1 ? before : own; {4} = x & 1 ? own : after;",
      frame.elements, frame.frame, height, chroma == Chroma::Nv12 ? 'u' : 'v', chroma == Chroma::Nv12 ? 'v' : 'u');
}

}  // namespace

Chain lumaOf(const Chain& frame) {
  const Size size = formatOf(frame).size;
  require(size.width % 2 == 0 && size.height % 3 == 0,
          "a frame of 4:2:0 has an even width, and a height that is a multiple of 3, not {}", size);
  return region(frame, {0, 0}, {size.width, size.height / 3 * 2});
}

Chain unpackYuv(const Chain& frame, Chroma chroma) {
  const Chain whole = stored(frame);
  const Format format = formatOf(lumaOf(whole)).with(DType::UInt8, 3);
  const auto write = [source = batchOf(whole), format, chroma](Code& code) {
    const Code::Image image = code.read(source);
    const std::string height = code.number(format.size.height, DType::Int32);
    code.before("uchar u; uchar v;");
    const std::string fetch = chroma <= Chroma::Nv21
                                  ? fetchPair(image, height, chroma)
                                  : fmt::format("u = {}; v = {};", chromaAt(image, height, chroma, false),
                                                chromaAt(image, height, chroma, true));
    code.each(fmt::format("if (y == top || y % 2 == 0) {{ {} }}", fetch));
    return Pixel{code.let(DType::UInt8, image.at(0)), "u", "v"};
  };
  return reader(frame.device(), format, {Walk::Reuse::Rows}, /*mergesChannels=*/false, write);
}

Chain packYuv(const Chain& yuv, Chroma chroma) {
  const Format& format = formatOf(yuv);
  const Size size = format.size;
  require(size.width % 2 == 0 && size.height % 2 == 0, "a frame of 4:2:0 is made from an even size, not {}", size);
  const Format framed = format.with(DType::UInt8, 1).resized(size.width, size.height / 2 * 3);
  const Array frame = Array::empty(framed.batchShape(), DType::UInt8, yuv.device());
  const auto store = [&](Code& code, Pixels pixels) {
    const Code::Image image = code.write(frame);
    const std::string height = code.number(size.height, DType::Int32);
    code.each(fmt::format("{} = {}; if (y % 2 == 0 && x % 2 == 0) {{ {} = {}; {} = {}; }}", image.at(0), pixels[0][0],
                          chromaAt(image, height, chroma, false), pixels[0][1], chromaAt(image, height, chroma, true),
                          pixels[0][2]));
    return Pixel();
  };
  sweep(mix({yuv}, DType::UInt8, 0, Channels::Differ, store).node());
  return chainOf(frame, framed);
}

Chain demosaic(const Chain& x, Point blue) {
  const Size size = formatOf(x).size;
  require(std::min(size.width, size.height) >= 3, "a Bayer image has at least 3x3 pixels, not {}", size);
  const auto write = [blue, type = x.dtype()](Code& code) {
    code.use(kernels::kBayer).define("BLUE_X", blue.x).define("BLUE_Y", blue.y);
    code.define("SUM", compute::wordOf(2 * sizeOf(type)));
    const std::string rgb = code.let("int3", "demosaic(&near, y)");
    return Pixel{code.let(type, rgb + ".x"), code.let(type, rgb + ".y"), code.let(type, rgb + ".z")};
  };
  return readNeighbours(x, {{3, 3}, {1, 1}, Border::Replicate}, x.dtype(), 3, Channels::Differ, write);
}

}  // namespace treadle::image
