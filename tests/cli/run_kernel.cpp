// An OpenCL application for the tools to work on: `run_kernel FILE [OPTIONS]` takes a program binary, or passes the
// text of FILE.cl as a string. It runs `k(global int*)` on two groups of three work-items, and prints the device's
// profile and type, and the ints.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "harness/files.hpp"
#include "harness/opencl.hpp"

namespace {

using namespace treadle::test;

Program load(const Device& device, const std::string& path) {
  const std::string contents = readFile(path);
  if (path.ends_with(".cl")) return device.createProgram(contents);
  const auto* bytes = reinterpret_cast<const unsigned char*>(contents.data());
  const std::size_t size = contents.size();
  cl_device_id id = device.id();
  return Program(
      create("clCreateProgramWithBinary", clCreateProgramWithBinary, device.context(), 1, &id, &size, &bytes, nullptr));
}

void run(const std::string& path, const char* options) {
  const Device device;
  const Program program = load(device, path);
  check(clBuildProgram(program, 0, nullptr, options, nullptr, nullptr), "clBuildProgram");
  const Buffer<int> out = device.buffer<int>(6);
  device.launch(createKernel(program, "k"), {.global = {6}, .local = {3}}, out);

  const bool isGpu = info<cl_device_type>(clGetDeviceInfo, device.id(), CL_DEVICE_TYPE) == CL_DEVICE_TYPE_GPU;
  std::printf("%s %s", infoString(clGetDeviceInfo, device.id(), CL_DEVICE_PROFILE).c_str(), isGpu ? "GPU" : "CPU");
  for (const int value : device.read(out)) std::printf(" %d", value);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "");
    return EXIT_SUCCESS;
  } catch (const OpenClError& error) {
    std::printf("error %d", error.code());
    return EXIT_FAILURE;
  }
}
