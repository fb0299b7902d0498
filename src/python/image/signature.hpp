// Puts each type of parameter that the operations on images have into a signature.
#pragma once

#include <tuple>

#include "compute/shortcuts.hpp"
#include "image/node.hpp"

namespace treadle::python {

class ImageSignature : public compute::Signature {
 public:
  /// Each chain is a stored image.
  template <typename Function, typename... Arguments>
  ImageSignature(Function* function, const std::tuple<Arguments...>& arguments) {
    add(function);
    std::apply([&](const auto&... each) { (add(each), ...); }, arguments);
  }

 private:
  using Signature::add;

  void add(const image::Chain& x) {
    add(*x.node().stored);
    add(formatOf(x).isBatch);
  }
  void add(image::Size size) { add(std::pair(size.width, size.height)); }
  void add(image::Point point) { add(std::pair(point.x, point.y)); }
  void add(std::pair<int, int> pair) {
    add(pair.first);
    add(pair.second);
  }
  void add(std::string_view text) { addAll<char>(text); }
  void add(const image::Values& values) {
    add(values.size());
    for (int channel = 0; channel < values.size(); ++channel) add(values[channel]);
  }
  void add(const image::Matrix& matrix) {
    add(matrix.size);
    add(matrix.values);
  }
  void add(const image::Operand& operand) {
    add(operand.index());
    std::visit([&](const auto& either) { add(either); }, operand);
  }
  template <typename T>
  void add(const std::optional<T>& given) {
    add(given.has_value());
    if (given) add(*given);
  }
  template <typename T>
  void add(const std::vector<T>& given) {
    add(given.size());
    for (const T& each : given) add(each);
  }
};

}  // namespace treadle::python
