// Sub-devices, contexts of several devices, and native kernels. The root device has 5 compute units here.
#include <CL/cl_ext.h>
#include <gmock/gmock.h>
#include <sched.h>

#include <array>

#include "commands.hpp"

namespace treadle::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::ElementsAreArray;

using SubDevice = Handle<cl_device_id, clReleaseDevice>;
using Scheme = std::vector<cl_device_partition_property>;

std::vector<SubDevice> divide(cl_device_id device, const Scheme& scheme) {
  cl_uint count = 0;
  check(clCreateSubDevices(device, scheme.data(), 0, nullptr, &count), "clCreateSubDevices");
  std::vector<cl_device_id> ids(count);
  check(clCreateSubDevices(device, scheme.data(), count, ids.data(), nullptr), "clCreateSubDevices");
  return {ids.begin(), ids.end()};
}

cl_uint unitsOf(cl_device_id device) { return info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS); }

/// The root device with parts of 1 and 3 units, in one context.
class SubDevices : public testing::Test {
 protected:
  Queue queueOn(cl_device_id device) const {
    return Queue(create("clCreateCommandQueue", clCreateCommandQueueWithProperties, context, device, nullptr));
  }

  /// Built for the root device alone.
  Kernel kernel(const char* source) const {
    const Program program(create("clCreateProgram", clCreateProgramWithSource, context, 1, &source, nullptr));
    check(clBuildProgram(program, 1, &root, nullptr, nullptr, nullptr), "clBuildProgram");
    return createKernel(program, "k");
  }

  template <size_t Size>
  Memory wrap(std::array<int, Size>& host) const {
    return Memory(create("clCreateBuffer", clCreateBuffer, context, CL_MEM_USE_HOST_PTR, sizeof host, host.data()));
  }

  static Event launch(cl_command_queue queue, cl_kernel kernel, size_t groups, const WaitList& after = {}) {
    const size_t one = 1;
    Event event;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &groups, &one, after.size(), after.data(), event.out()),
          "clEnqueueNDRangeKernel");
    return event;
  }

  cl_device_id root = Device().id();
  Scheme scheme{CL_DEVICE_PARTITION_BY_COUNTS, 1, 3, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  std::vector<SubDevice> parts = divide(root, scheme);
  std::array<cl_device_id, 3> all{root, parts[0], parts[1]};
  Context context{create("clCreateContext", clCreateContext, nullptr, all.size(), all.data(), nullptr, nullptr)};
};

TEST_F(SubDevices, DescribeThemselves) {
  EXPECT_EQ(unitsOf(parts[1]), 3);
  EXPECT_EQ(info<cl_device_id>(clGetDeviceInfo, parts[1], CL_DEVICE_PARENT_DEVICE), root);
  EXPECT_THAT(infoList<cl_device_partition_property>(clGetDeviceInfo, parts[1], CL_DEVICE_PARTITION_TYPE),
              ElementsAreArray(scheme));
  EXPECT_EQ(info<cl_uint>(clGetDeviceInfo, parts[1], CL_DEVICE_REFERENCE_COUNT), 1);
  EXPECT_EQ(divide(root, {CL_DEVICE_PARTITION_EQUALLY, 2, 0}).size(), 2);
  EXPECT_EQ(divide(parts[1], {CL_DEVICE_PARTITION_EQUALLY, 1, 0}).size(), 3);

  const auto uuid = [](cl_device_id device) { return infoList<cl_uchar>(clGetDeviceInfo, device, CL_DEVICE_UUID_KHR); };
  EXPECT_NE(uuid(parts[0]), uuid(parts[1]));
  EXPECT_EQ(uuid(parts[0]), uuid(divide(root, scheme)[0]));
}

TEST_F(SubDevices, AreRefusedForBadSchemes) {
  const auto attempt = [&](const Scheme& bad) { return clCreateSubDevices(parts[0], bad.data(), 0, nullptr, nullptr); };
  EXPECT_EQ(attempt({CL_DEVICE_PARTITION_EQUALLY, 0, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(attempt({CL_DEVICE_PARTITION_EQUALLY, 1, 0}), CL_DEVICE_PARTITION_FAILED);
  EXPECT_EQ(attempt({CL_DEVICE_PARTITION_EQUALLY, 2, 0}), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT_EQ(attempt({CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0}), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT_EQ(attempt({CL_DEVICE_PARTITION_BY_COUNTS, -1, 0, 0}), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT_EQ(attempt({CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(attempt({CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, 0}),
            CL_DEVICE_PARTITION_FAILED);
}

TEST_F(SubDevices, ComeOfEveryDomainEvenIfThereIsOnlyOneInstance) {
  const std::vector<SubDevice> nodes =
      divide(root, {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_NUMA, 0});
  cl_uint units = 0;
  for (const SubDevice& node : nodes) {
    units += unitsOf(node);
    EXPECT_FALSE(info<cl_bitfield>(clGetDeviceInfo, node, CL_DEVICE_PARTITION_AFFINITY_DOMAIN) &
                 CL_DEVICE_AFFINITY_DOMAIN_NUMA);
  }
  EXPECT_EQ(units, unitsOf(root));
}

TEST_F(SubDevices, ReportTheBuildOfTheirParent) {
  const Kernel empty = kernel("kernel void k() {}");
  auto* program = info<cl_program>(clGetKernelInfo, empty, CL_KERNEL_PROGRAM);
  EXPECT_EQ(info<cl_build_status>(clGetProgramBuildInfo, program, parts[0], CL_PROGRAM_BUILD_STATUS), CL_BUILD_SUCCESS);
}

TEST_F(SubDevices, RunExactlyAsManyGroupsAtOnceAsTheyHaveUnits) {
  const Kernel crowd = kernel(R"(
    kernel void k(volatile global int* count, int units) {
      atomic_max(count + 1, atomic_inc(count) + (int)get_local_size(0));
      while (atomic_or(count + 1, 0) < units) {}
      for (int i = 0; i < 20000; ++i) atomic_or(count, 0);
      atomic_dec(count);
    })");
  for (const SubDevice& part : parts) {
    std::array<int, 2> count{};
    const Memory buffer = wrap(count);
    setArguments(crowd, buffer, unitsOf(part));
    const Queue first = queueOn(part);
    const Queue second = queueOn(part);
    launch(first, crowd, 50);
    launch(second, crowd, 50);
    finish(second);
    finish(first);
    EXPECT_EQ(count[1], unitsOf(part));
  }
}

TEST_F(SubDevices, RunOnProcessorsOfTheirOwn) {
  cpu_set_t allowed;
  sched_getaffinity(0, sizeof allowed, &allowed);
  if (CPU_COUNT(&allowed) < 2) GTEST_SKIP() << "there is one processor";

  const auto processorsOf = [&](cl_device_id device) {
    cpu_set_t processors{};
    cpu_set_t* result = &processors;
    const auto ask = +[](void* place) { sched_getaffinity(0, sizeof(cpu_set_t), *static_cast<cpu_set_t**>(place)); };
    const Queue queue = queueOn(device);
    check(clEnqueueNativeKernel(queue, ask, static_cast<void*>(&result), sizeof(void*), 0, nullptr, nullptr, 0, nullptr,
                                nullptr),
          "clEnqueueNativeKernel");
    finish(queue);
    return processors;
  };
  parts = divide(root, {CL_DEVICE_PARTITION_BY_COUNTS, 3, 2, 0, 0});
  all = {root, parts[0], parts[1]};
  context = Context(create("clCreateContext", clCreateContext, nullptr, all.size(), all.data(), nullptr, nullptr));
  cpu_set_t first = processorsOf(parts[0]);
  const cpu_set_t second = processorsOf(parts[1]);
  CPU_XOR(&first, &first, &second);
  EXPECT_TRUE(CPU_EQUAL(&first, &allowed));
}

TEST_F(SubDevices, ShareBuffersAndOutliveTheirHandles) {
  parts.clear();
  const Kernel step =
      kernel("kernel void k(global int* x, int digit) { x += get_global_id(0); *x = *x * 10 + digit; }");
  std::array<int, 100> host{};
  const Memory buffer = wrap(host);
  const Event gate = userEvent(context);
  Event last = marker(queueOn(root), {gate});
  int digit = 0;
  for (cl_device_id device : all) {
    setArguments(step, buffer, ++digit);
    last = launch(queueOn(device), step, host.size(), {last});
  }
  end(gate);
  ASSERT_EQ(clWaitForEvents(1, last.address()), CL_SUCCESS);
  EXPECT_THAT(host, Each(123));
}

TEST(NativeKernel, GetsACopyOfItsArgumentsWithTheAddressesOfBuffers) {
  struct Arguments {
    int value;
    void* target;
  };
  const Device device;
  const auto x = device.buffer<int>(2);
  const Event gate = userEvent(device);
  Arguments arguments{.value = 5, .target = x.get()};
  const auto store = +[](void* erased) {
    const auto* given = static_cast<Arguments*>(erased);
    static_cast<int*>(given->target)[1] = given->value;
  };
  const auto attempt = [&](const void* place) {
    return clEnqueueNativeKernel(device.queue(), store, &arguments, sizeof arguments, 1, x.address(), &place, 1,
                                 gate.address(), nullptr);
  };
  EXPECT_EQ(attempt(&arguments + 1), CL_INVALID_VALUE);
  ASSERT_EQ(attempt(static_cast<const void*>(&arguments.target)), CL_SUCCESS);
  arguments.value = 6;
  end(gate);
  EXPECT_THAT(device.read(x), ElementsAre(0, 5));
}

}  // namespace
}  // namespace treadle::test
