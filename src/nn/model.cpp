#include <cmath>
#include <limits>
#include <mutex>
#include <ranges>

#include "compute/internals.hpp"
#include "compute/require.hpp"
#include "compute/types.hpp"
#include "nn/import/import.hpp"
#include "nn/operators/families.hpp"
#include "nn/ports.hpp"
#include "nn/runner.hpp"
#include "nn/tensor/formulas.hpp"
#include "nn/tensor/views.hpp"
#include "support/parts.hpp"
#include "treadle/nn.hpp"

namespace treadle::nn {
namespace {

using compute::require;

Graph load(const std::filesystem::path& file) {
  Graph graph = importModel(file);
  requireKnownOperators(graph);
  return graph;
}

// Where the reference is not finite, or is a mask's huge number, the other need only be beyond float16's range too.
double errorOf(const Tensor& found, const Tensor& expected) {
  if (found.shape() != expected.shape()) return std::numeric_limits<double>::infinity();
  const auto norm = [&](const char* text) {
    const Tensor terms = formula(text, DType::Float32, {cast(found, DType::Float32), cast(expected, DType::Float32)});
    return std::sqrt(fold(Fold::Sum, terms * terms, axesBetween(0, terms.rank())).number());
  };
  const double difference = norm("!(fabs({1}) < 1e18f) && !(fabs({0}) < 65504) ? 0 : {0} - {1}");
  if (difference == 0) return 0;
  const double error = difference / norm("fabs({1}) < 1e18f ? {1} : 0");
  return std::isnan(error) ? std::numeric_limits<double>::infinity() : error;
}

}  // namespace

class Model::State {
 public:
  State(const std::filesystem::path& path, Graph graph, const Device& device, const Options& options)
      : file(std::filesystem::absolute(path)),
        savedAt(std::filesystem::last_write_time(file)),
        inputs(graph.inputs),
        outputs(graph.outputs),
        runner(std::move(graph), device, options) {}

  const std::filesystem::path file;
  const std::filesystem::file_time_type savedAt;
  const std::vector<Port> inputs;
  const std::vector<Port> outputs;
  std::mutex mutex;
  Runner runner;
};

Model::Model(const std::filesystem::path& file, const Device& device, const Options& options) {
  require(options.block.value_or(0) >= 0, "a block cannot have {} channels", options.block.value_or(0));
  require(options.tuningSeconds >= 0, "tuning cannot take {} seconds", options.tuningSeconds);
  require(options.storage != Storage::Images || support::kHasNnImages, "this build keeps networks only in buffers");
  require(options.storage != Storage::Buffers || support::kHasNnBuffers, "this build needs the storage 'images'");
  require(options.storage != Storage::Images ||
              compute::info<cl_bool>(compute::contextOf(device).device, CL_DEVICE_IMAGE_SUPPORT),
          "{} has no images", device.name());
  state_ = std::make_unique<State>(file, load(file), device, options);
}

Model::Model(Model&&) noexcept = default;
Model& Model::operator=(Model&&) noexcept = default;
Model::~Model() = default;

const Device& Model::device() const { return state_->runner.target().device; }
const std::vector<Port>& Model::inputs() const { return state_->inputs; }
const std::vector<Port>& Model::outputs() const { return state_->outputs; }

Arrays Model::run(const Arrays& inputs) const {
  const std::scoped_lock lock(state_->mutex);
  std::vector<Array> results = state_->runner.run(matchInputs(state_->inputs, inputs));
  Arrays named;
  for (std::size_t index = 0; index < results.size(); ++index)
    named.emplace(state_->outputs[index].name, std::move(results[index]));
  return named;
}

std::vector<LayerTime> Model::profile(const Arrays& inputs) const {
  const std::scoped_lock lock(state_->mutex);
  std::vector<LayerTime> times;
  for (KernelTime& time : state_->runner.profile(matchInputs(state_->inputs, inputs)))
    times.push_back({std::move(time.name), time.calls, time.seconds});
  return times;
}

// Holding a value changes what is fused with it. So the values are those that a plain run stores, and no others.
std::optional<Departure> Model::check(const Arrays& inputs, double tolerance) const {
  require(tolerance >= 0, "the tolerance cannot be {}", tolerance);
  const std::scoped_lock lock(state_->mutex);
  const std::vector<Array> arrays = matchInputs(state_->inputs, inputs);
  std::map<std::string, std::pair<std::string, Array>, std::less<>> stored;
  state_->runner.observe(arrays, [&](const std::string& layer, const std::string& name, const Tensor& value) {
    if (!value.varies()) return;
    value.whenStored([&stored, layer, name](const std::string& writer, const Array& array) {
      stored.emplace(name, std::pair(writer.empty() ? layer : writer, array));
    });
  });

  std::optional<Departure> first;
  Runner reference(load(state_->file), device(), {});
  require(std::filesystem::last_write_time(state_->file) == state_->savedAt,
          "{} has changed since the model was loaded, so it is no reference", state_->file.string());
  reference.observe(arrays, [&](const std::string&, const std::string& name, const Tensor& value) {
    const auto found = stored.find(name);
    if (first || found == stored.end()) return;
    const auto& [layer, array] = found->second;
    if (const double error = errorOf(Tensor(array), value); error > tolerance) first = {layer, error};
  });
  return first;
}

std::vector<std::string> operators() {
  std::vector<std::string> names;
  std::ranges::copy_if(std::views::keys(allOperators()), std::back_inserter(names),
                       [](const std::string& name) { return !name.starts_with("treadle."); });
  return names;
}

}  // namespace treadle::nn
