#include "compute/context.hpp"

#include <map>
#include <utility>

namespace treadle::compute {

std::shared_ptr<Context> Context::of(cl_context handle, cl_device_id device) {
  static std::mutex mutex;
  static auto& known = *new std::map<std::pair<cl_context, cl_device_id>, std::weak_ptr<Context>>;
  const std::scoped_lock lock(mutex);
  std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<Context> context = known[{handle, device}].lock();
  if (!context) known[{handle, device}] = context = std::make_shared<Context>(handle, device);
  return context;
}

Context::Context(cl_context context, cl_device_id id)
    : handle(retain(context)),
      device(id),
      properties(id),
      setTensorMap(properties.cudaOrdinal
                       ? extension<clSetKernelArgTensorMapTREADLE_fn>("clSetKernelArgTensorMapTREADLE")
                       : nullptr),
      tuning(properties),
      programs(context, id, properties),
      pool(context, properties) {}

}  // namespace treadle::compute
