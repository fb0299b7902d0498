#include "driver/remote/greeting.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>

#include <array>
#include <cstring>
#include <stdexcept>

#include "driver/remote/address.hpp"
#include "driver/remote/keys.hpp"
#include "support/bytes.hpp"

namespace treadle::driver::remote {
namespace {

constexpr std::string_view kMagic = "treadle\n";
constexpr std::uint32_t kLongestRefusal = 1024;

std::string read(const Handshake& handshake, kj::AsyncIoStream& stream, std::size_t count) {
  std::string bytes(count, '\0');
  if (count != 0 && handshake.wait(stream.tryRead(bytes.data(), count, count)) != count) {
    throw std::runtime_error("the connection ended within the greeting");
  }
  return bytes;
}

std::uint32_t readNumber(const Handshake& handshake, kj::AsyncIoStream& stream) {
  std::uint32_t number = 0;
  std::memcpy(&number, read(handshake, stream, sizeof number).data(), sizeof number);
  return number;
}

void write(const Handshake& handshake, kj::AsyncIoStream& stream, const std::string& bytes) {
  handshake.wait(stream.write(bytes.data(), bytes.size()));
}

}  // namespace

Handshake::Handshake(kj::AsyncIoContext& context)
    : io(context), deadline(context.provider->getTimer().now() + kSilence.count() * kj::SECONDS) {}

void greet(const Handshake& handshake, kj::AsyncIoStream& stream, const std::string& token, const std::string& worker) {
  std::string name = worker;
  name.resize(kWorkerLetters);
  write(handshake, stream, std::string(kMagic) + support::bytesOf<std::uint32_t>(kProtocolVersion) + token + name);
  const std::uint32_t length = readNumber(handshake, stream);
  if (length > kLongestRefusal) throw std::runtime_error("it is not a Treadle server");
  if (length != 0) throw std::runtime_error("the server refuses: " + read(handshake, stream, length));
}

std::string hearGreeting(const Handshake& handshake, kj::AsyncIoStream& stream, const std::string& token) {
  if (read(handshake, stream, kMagic.size()) != kMagic) throw std::runtime_error("the greeting is not Treadle's");
  if (const std::uint32_t version = readNumber(handshake, stream); version != kProtocolVersion) {
    throw std::runtime_error(
        fmt::format("the client speaks version {} of the protocol, and the server {}", version, kProtocolVersion));
  }
  if (CRYPTO_memcmp(read(handshake, stream, kTokenLetters).data(), token.data(), kTokenLetters) != 0) {
    throw std::runtime_error("the token is wrong");
  }
  const std::string worker = read(handshake, stream, kWorkerLetters);
  return worker.substr(0, worker.find('\0'));
}

void answerGreeting(const Handshake& handshake, kj::AsyncIoStream& stream, const std::string& refusal) {
  write(handshake, stream, support::bytesOf<std::uint32_t>(refusal.size()) + refusal);
  if (refusal.empty()) return;
  // To close with bytes unread would reset the connection, and the reason might be lost.
  stream.shutdownWrite();
  std::array<char, kLongestRefusal> rest{};
  handshake.wait(stream.tryRead(rest.data(), rest.size(), rest.size()));
}

std::string failureOf(kj::Function<void()> work) {
  try {
    work();
    return {};
  } catch (const kj::Exception& error) {
    return error.getDescription().cStr();
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace treadle::driver::remote
