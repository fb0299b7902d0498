#include "support/envelope.hpp"

#include <fmt/format.h>

#include <charconv>

#include "support/hash.hpp"

namespace treadle::support {

std::string Envelope::seal(std::string_view payload) const {
  return fmt::format("{} {} {}\n", magic, version, digest(payload)).append(payload);
}

std::string_view Envelope::open(std::string_view bytes) const {
  const std::string prefix = fmt::format("{} ", magic);
  if (!bytes.starts_with(prefix)) throw EnvelopeError(fmt::format("it does not begin with '{}'", magic));

  std::uint32_t found = 0;
  const auto [end, error] = std::from_chars(bytes.begin() + prefix.size(), bytes.end(), found);
  if (error == std::errc{} && found != version) {
    throw EnvelopeError(fmt::format("it is of format {}, and this release reads format {}", found, version));
  }

  const std::string_view rest(end, bytes.end());
  constexpr std::size_t kChecksumField = kDigestLength + 2;
  if (error != std::errc{} || rest.size() < kChecksumField) throw EnvelopeError("its header is damaged");
  const std::string_view payload = rest.substr(kChecksumField);
  if (!rest.starts_with(fmt::format(" {}\n", digest(payload)))) {
    throw EnvelopeError("its checksum is wrong, so it is truncated or damaged");
  }
  return payload;
}

}  // namespace treadle::support
