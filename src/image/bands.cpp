#include "image/bands.hpp"

#include "image/sweep.hpp"

namespace treadle::image {

Array sumBands(const Chain& x, int rows, DType type, const std::vector<std::string>& formulas) {
  const Format& format = formatOf(x);
  const Array bands = Array::empty(
      {std::ssize(formulas), format.images, divideUp(format.size.height, rows), format.size.width, format.channels},
      type, x.device());
  const auto write = [&](Code& code, Pixels pixels) {
    for (int index = 0; const std::string& formula : formulas) {
      const Code::Image out = code.write(bands.at(0, index));
      for (int channel = 0; channel < std::ssize(pixels.front()); ++channel) {
        const std::string total = fmt::format("total_{}_{}", index, channel);
        code.before(fmt::format("{} {} = 0;", storedName(type), total));
        code.each(fmt::format("{} += {};", total, code.let(type, fill(formula, pixels, channel))));
        code.after(fmt::format("{} = {};", out.at(channel, "band"), total));
      }
      ++index;
    }
    return Pixel();
  };
  sweep(mix({x}, type, 0, Channels::Alike, write).node(), nullptr, rows);
  return bands;
}

}  // namespace treadle::image
