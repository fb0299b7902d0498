// A plain OpenCL program, which knows nothing of Treadle: it renders render.cl on the default device, to a PNG.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <png.h>

#include <CL/opencl.hpp>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

constexpr unsigned kWidth = 1280;
constexpr unsigned kHeight = 720;

constexpr char kSource[] = {
#embed "render.cl"
    , '\0'};

double millisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

std::vector<cl_uchar4> render(const cl::Device& device) {
  const cl::Context context(device);
  cl::CommandQueue queue(context, device);
  std::vector<cl_uchar4> pixels(kWidth * kHeight);
  const cl::Buffer picture(context, CL_MEM_WRITE_ONLY, pixels.size() * sizeof(cl_uchar4));

  Clock::time_point start = Clock::now();
  const cl::Program program(context, kSource);
  program.build(device);
  cl::KernelFunctor<cl::Buffer> kernel(program, "render");
  const cl::EnqueueArgs everyPixel(queue, cl::NDRange(kWidth, kHeight));
  kernel(everyPixel, picture).wait();
  std::printf("Build and first frame: %.0f ms\n", millisecondsSince(start));

  start = Clock::now();
  kernel(everyPixel, picture).wait();
  std::printf("Next frame, %u x %u: %.0f ms\n", kWidth, kHeight, millisecondsSince(start));

  cl::copy(queue, picture, pixels.begin(), pixels.end());
  return pixels;
}

void writePng(const std::string& path, const std::vector<cl_uchar4>& pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = kWidth;
  image.height = kHeight;
  image.format = PNG_FORMAT_RGBA;
  if (!png_image_write_to_file(&image, path.c_str(), 0, pixels.data(), 0, nullptr)) {
    throw std::runtime_error("cannot write " + path + ": " + image.message);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "Usage: render PICTURE.png\n");
    return 2;
  }
  try {
    const cl::Device device = cl::Device::getDefault();
    const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    std::printf("Device: %s (%s)\n", device.getInfo<CL_DEVICE_NAME>().c_str(),
                platform.getInfo<CL_PLATFORM_NAME>().c_str());
    writePng(argv[1], render(device));
    std::printf("Wrote %s\n", argv[1]);
    return 0;
  } catch (const cl::BuildError& error) {
    for (const auto& [device, log] : error.getBuildLog()) std::fprintf(stderr, "%s\n", log.c_str());
  } catch (const cl::Error& error) {
    std::fprintf(stderr, "render: %s failed with error %d\n", error.what(), error.err());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "render: %s\n", error.what());
  }
  return 1;
}
