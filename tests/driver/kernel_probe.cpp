// A small OpenCL application, for tests that need a process of their own: `kernel_probe SOURCE [FOLDER]` runs the
// kernel `k(global int*)`, after moving to FOLDER, and prints the int, or the error and the build log.
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "harness/opencl.hpp"

namespace {

using namespace treadle::test;

/// Leaves the C streams alone, so that a test sees what the driver has not flushed.
[[noreturn]] void finish(const std::string& text, int status) {
  _exit(write(STDOUT_FILENO, text.data(), text.size()) < 0 ? EXIT_FAILURE : status);
}

[[noreturn]] void run(const Device& device, const Program& program) {
  try {
    check(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr), "clBuildProgram");
    const Buffer<int> out = device.buffer<int>(1);
    device.launch(createKernel(program, "k"), {.global = {1}}, out);
    finish(std::to_string(device.read(out)[0]), EXIT_SUCCESS);
  } catch (const OpenClError& error) {
    finish("error " + std::to_string(error.code()) + '\n' + device.buildLog(program), EXIT_FAILURE);
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    cl_uint platforms = 0;
    check(clGetPlatformIDs(0, nullptr, &platforms), "clGetPlatformIDs");
    if (argc < 2 || (argc > 2 && chdir(argv[2]) != 0)) finish("bad arguments", EXIT_FAILURE);
    const Device device;
    run(device, device.createProgram(argv[1]));
  } catch (const OpenClError& error) {
    finish(error.what(), EXIT_FAILURE);
  }
}
