#include "driver/remote/server/tenant.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "driver/core/command.hpp"
#include "driver/proxy/library.hpp"
#include "driver/remote/greeting.hpp"
#include "driver/remote/keys.hpp"
#include "driver/remote/remote_device.hpp"
#include "support/bytes.hpp"
#include "support/module.hpp"

namespace treadle::driver::remote {

using namespace forward;

Tenant::Tenant(const ServerOptions& options)
    : options_(options), name_(randomLetters(kWorkerLetters)), output_(support::File::inMemory("printed")) {
  fcntl(output_.descriptor(), F_SETFL, O_APPEND);
  dup2(output_.descriptor(), STDOUT_FILENO);
}

std::vector<Description> Tenant::open() {
  std::call_once(opening_, [&] {
    devices_ = proxy::openLibrary(support::moduleDirectory() + "/../libtreadle-icd.so", proxy::Whose::Treadles);
    isOpen_ = true;
  });
  std::vector<Description> descriptions;
  for (const auto& backend : devices_) {
    Description& description = descriptions.emplace_back(backend->description());
    for (const cl_device_info name :
         {CL_DEVICE_GLOBAL_MEM_SIZE, CL_DEVICE_MAX_MEM_ALLOC_SIZE, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE}) {
      description.answers[name] = support::bytesOf<std::uint64_t>(limited(*backend, name));
    }
  }
  return descriptions;
}

std::uint64_t Tenant::limited(const Backend& backend, cl_device_info name) const {
  std::uint64_t bytes = 0;
  backend.description().answers.at(name).copy(reinterpret_cast<char*>(&bytes), sizeof bytes);
  return options_.memoryMebibytes == 0 ? bytes : std::min(bytes, options_.memoryMebibytes << 20);
}

Backend& Tenant::device(std::uint32_t index) {
  require(isOpen_ && index < devices_.size(), CL_INVALID_DEVICE, "there is no device {}", index);
  return *devices_[index];
}

Status Tenant::allocate(std::uint32_t index, Id memory, std::uint64_t bytes, const ImageLayout* image) {
  Backend& backend = device(index);
  if (image != nullptr) bytes = image->packed().bytes();
  Share& share = shares_[index];
  const std::uint64_t most = limited(backend, CL_DEVICE_GLOBAL_MEM_SIZE);
  if (bytes > most - share.usedBytes) {
    return {CL_MEM_OBJECT_ALLOCATION_FAILURE,
            fmt::format("the server allows a client {} bytes, and this one has {} and asks for {} more", most,
                        share.usedBytes, bytes)};
  }
  const Status status = backend.allocate(memory, bytes, image);
  if (!status.failed()) share.usedBytes += share.sizes[memory] = bytes;
  return status;
}

void Tenant::release(std::uint32_t index, Id object) {
  device(index).release(object);
  Share& share = shares_[index];
  if (const auto size = share.sizes.extract(object)) share.usedBytes -= size.mapped();
}

Backend& Tenant::peerDevice(const Ticket& ticket) {
  if (ticket.worker == name_) return device(ticket.device);
  const std::scoped_lock lock(peersMutex_);
  const auto [place, isNew] = peers_.try_emplace(ticket.worker);
  Peer& peer = place->second;
  if (isNew)
    peer.status = attempt([&] { peer.devices = openServer({ticket.server, options_.keysPath, ticket.worker}); });
  require(!peer.status.failed(), peer.status.code, "one server cannot reach {}: {}", ticket.server, peer.status.reason);
  require(ticket.device < peer.devices.size(), CL_INVALID_DEVICE, "{} has no device {}", ticket.server, ticket.device);
  return *peer.devices[ticket.device];
}

void Tenant::fetch(std::uint32_t index, const Ticket& ticket, const CopyWork& copy) {
  Backend& source = peerDevice(ticket);
  std::vector<std::byte> staging;
  for (const CopyWork& piece : cut(copy, kWindowBytes)) {
    staging.resize(volume(piece.region));
    const Corner here = Corner::packed(staging.data(), piece.region);
    copyNow(source, {piece.source, here, piece.region}).check();
    copyNow(device(index), {here, piece.target, piece.region}).check();
  }
}

std::string Tenant::takePrinted() {
  std::fflush(stdout);
  std::string text(static_cast<off_t>(output_.size()) - outputTaken_, '\0');
  if (text.empty()) return text;
  text.resize(std::max<ssize_t>(pread(output_.descriptor(), text.data(), text.size(), outputTaken_), 0));
  outputTaken_ += std::ssize(text);
  fallocate(output_.descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, outputTaken_);
  return text;
}

}  // namespace treadle::driver::remote
