// The frame around everything that Treadle stores: a magic string, a format version and a checksum.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace treadle::support {

/// Says whether the bytes are foreign, of another version, or damaged.
class EnvelopeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Envelope {
  std::string_view magic;
  std::uint32_t version;

  [[nodiscard]] std::string seal(std::string_view payload) const;

  /// Returns the payload, a part of `bytes`. Throws EnvelopeError.
  [[nodiscard]] std::string_view open(std::string_view bytes) const;
};

}  // namespace treadle::support
