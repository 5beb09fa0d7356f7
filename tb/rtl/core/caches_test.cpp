// What the caches keep, and when they must forget it.
#include <catch2/catch.hpp>

#include "tb/rtl/core/bench.hpp"
#include "tb/shapes.hpp"

using namespace quintet;
using namespace quintet::test;

TEST_CASE("a launch sees what the host wrote since the last one") {
  const Device device = checked_device(GENERATE(from_range(rtl_shapes())));
  const Buffer data = device.allocate(128);
  for (const std::uint32_t value : {7U, 8U}) {
    data.write(std::as_bytes(std::span(&value, 1)));
    run(device, ".param global uint* data\nload r0.x, [data]\nstore [data + 64], r0.x | end", 1, 1,
        {data});
    CHECK(data.read<std::uint32_t>()[16] == value);
  }
}

TEST_CASE("each read of a line counts as one hit or miss in every cache that it reaches") {
  const Shape shape = GENERATE(from_range(rtl_shapes()));
  const Device device = checked_device(shape);
  const Counters counters = run(device, R"(
      .param global uint* data
      load r0.x, [data]
      load r0.y, [data + 4]
      load.volatile r0.z, [data + 8]
      load r0.w, [data + 64] | end)",
                                1, 1, {device.allocate(128)})
                                .counters;

  CHECK(counters[Counter::L1Hits] == 1);
  CHECK(counters[Counter::L1Misses] == 3);
  // Each of the four bundles is a line too, and every compute unit fetches them.
  CHECK(counters[Counter::L2Hits] == 1 + 4 * (shape.cus - 1));
  CHECK(counters[Counter::L2Misses] == 2 + 4);
}

TEST_CASE("after a fence, a load sees what another compute unit has published") {
  const Device device = checked_device(small_shape());
  const Buffer data = device.allocate(256);

  // Group 0 gets word 0 into its L1 before group 1 changes it. Words 16 and 32 are their flags.
  run(device, R"(
      .param global uint* data
            branch_nz %group_x, writer
            load r0.x, [data]
            add r0.x, r0.x, 1
            store.volatile [data + 64], r0.x
    await:  load.volatile r0.y, [data + 128]
            branch_z r0.y, await
            fence
            load r0.x, [data]
            store [data + 192], r0.x | end
    writer: load.volatile r0.y, [data + 64]
            branch_z r0.y, writer
            store [data], 42
            fence
            store.volatile [data + 128], 1 | end)",
      1, 2, {data});

  CHECK(data.read<std::uint32_t>()[48] == 42);
}
