// What every shape must do as a whole GPU. check_shape.sh runs this on the presets; -s shows the
// figures that docs/presets.md quotes.
#include <catch2/catch.hpp>
#include <numeric>

#include "sw/runtime/runtime.hpp"
#include "sw/support/files.hpp"
#include "tb/shapes.hpp"

namespace quintet {
namespace {

using Words = std::vector<std::uint32_t>;

Device each_device(Model model, std::optional<std::uint32_t> seed = {}) {
  const Shape shape = GENERATE(from_range(test::rtl_shapes()));
  UNSCOPED_INFO(describe(shape));
  return Device({.model = model, .gpu = shape.preset, .set = settings_of(shape), .seed = seed});
}

/// A work-group size that any shape can run.
std::size_t group_size(const Device& device) {
  return std::min(256U, device.shape().max_group_size);
}

Words counting(std::size_t count) {
  Words words(count);
  std::iota(words.begin(), words.end(), 0);
  return words;
}

/// Runs `waves` wavefronts of fma.cl, and returns the multiply-adds in a cycle, launch included.
double fma_rate(const Device& device, unsigned waves) {
  constexpr int trips = 40;
  // A long loop, which still fits the smallest instruction cache.
  const unsigned fmas = 100 * std::max(device.shape().slots, 2U);
  const std::size_t items = std::size_t{waves} * device.shape().wave_size;
  const Buffer sums = device.allocate(4 * items);
  const Module module = device.build(read_file(QUINTET_SOURCE_DIR "/tb/presets/fma.cl"),
                                     "-DFMAS=" + std::to_string(fmas));
  const std::size_t group = group_size(device);
  const LaunchResult result =
      device.launch(module, "", {.global = {items}, .local = {group}}, {1.0F, 1.0F, trips, sums});
  // The last work-item's 20 chains start at its local ID, plus 0 to 19.
  CHECK(sums.read<float>().back() == static_cast<float>(20 * (group - 1) + 190 + fmas * trips));
  return static_cast<double>(items * trips * fmas) / static_cast<double>(result.cycles());
}

TEST_CASE("multiply-adds reach 95% of the peak", "[peak]") {
  const Device device = each_device(Model::Rtl);
  const Shape& shape = device.shape();
  const unsigned results = std::min(shape.slots, banks * shape.writes_per_bank());  // A bundle's.
  const unsigned alus = shape.cus * shape.simds * shape.lanes * results;

  const unsigned waves = std::max<unsigned>(32, group_size(device) / shape.wave_size);
  CHECK(fma_rate(device, waves * shape.cus) / alus > 0.95);
}

TEST_CASE("six compute units are 5.5 times as fast as one", "[.soak]") {
  CHECK(fma_rate(Device({.gpu = "hd6770m"}), 96) / fma_rate(Device(), 96) >= 5.5);
}

TEST_CASE("atomic operations of all compute units each draw a ticket of their own") {
  const Device device = each_device(Model::Check, 3);
  const std::size_t items = group_size(device) * 2 * device.shape().cus;
  const Buffer tickets = device.allocate(4 * items);
  const Module module = device.build(R"(
      kernel void draw(global uint* next, global uint* tickets) {
        tickets[get_global_id(0)] = atomic_inc(next);
      })");

  device.launch(module, "", {.global = {items}, .local = {group_size(device)}},
                {device.allocate(4), tickets});

  Words drawn = tickets.read<std::uint32_t>();
  std::ranges::sort(drawn);
  CHECK(drawn == counting(items));
}

TEST_CASE("the last work-group to arrive sees what all the others stored before their fence") {
  const Device device = each_device(Model::Check, GENERATE(1, 2));
  const std::size_t groups = std::size_t{12} * device.shape().cus;
  const Buffer total = device.allocate(4);
  // Each value has a channel's block to itself, and its stale line is in L1 beforehand.
  const Module module = device.build(R"(
      kernel void relay(global uint* values, global uint* arrived, global uint* total) {
        const uint group = get_group_id(0), groups = get_num_groups(0);
        values[64 * group] = group + 1 + values[64 * ((group + 1) % groups) + 1];
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        if (atomic_inc(arrived) != groups - 1) return;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        for (uint n = 0; n < groups; n++) *total += values[64 * n];
      })");

  device.launch(module, "", {.global = {groups}, .local = {1}},
                {device.allocate(256 * groups), device.allocate(4), total});

  CHECK(total.read<std::uint32_t>().front() == groups * (groups + 1) / 2);
}

TEST_CASE("a launch sees the stores of the launch before it, and of the host") {
  const Device device = each_device(Model::Rtl);
  const std::size_t items = group_size(device) * device.shape().cus;
  const Module module = device.build(R"(
      kernel void add_reversed(global const uint* in, global uint* out) {
        out[get_global_id(0)] += in[get_global_size(0) - 1 - get_global_id(0)];
      })");
  const Geometry geometry{.global = {items}, .local = {group_size(device)}};
  const Buffer a = device.upload(counting(items));
  const Buffer b = device.upload(counting(items));
  const Words sevens(items, 7);

  device.launch(module, "", geometry, {a, b});  // Each of b is now items - 1.
  a.write(std::as_bytes(std::span(sevens)));
  device.launch(module, "", geometry, {b, a});

  CHECK(a.read<std::uint32_t>() == Words(items, items - 1 + 7));
}

TEST_CASE("the counters follow a copy through the caches and the channels") {
  const Device device = each_device(Model::Rtl);
  const Shape& shape = device.shape();
  constexpr unsigned lines = 1024;
  constexpr unsigned items = lines * line_bytes / 16;
  const Module module = device.build(read_file(QUINTET_SOURCE_DIR "/sw/examples/copy.cl"));
  const Buffer out = device.allocate(std::size_t{16} * items);

  const Counters counters = device
                                .launch(module, "", {.global = {items}, .local = {64}},
                                        {device.upload(counting(std::size_t{4} * items)), out})
                                .counters;

  // A narrow SIMD comes back to a line for each beat.
  const unsigned requests = lines * std::max(line_bytes / 4 / shape.lanes, 1U);
  CHECK(counters[Counter::MemoryOps] == 2 * items / shape.wave_size);
  CHECK(counters[Counter::MemoryRequests] == 2 * requests);
  CHECK(counters[Counter::L1Misses] == lines);
  CHECK(counters[Counter::L1Hits] == requests - lines);
  CHECK(counters[Counter::L2Hits] + counters[Counter::L2Misses] ==
        lines + counters[Counter::IcacheMisses]);
  std::uint64_t lines_read = 0;
  for (const Counters::Channel& channel : counters.channels) {
    CHECK(channel.lines_read >= lines / shape.mem_channels);
    CHECK(channel.lines_written >= lines / shape.mem_channels);
    lines_read += channel.lines_read;
  }
  CHECK(lines_read == counters[Counter::L2Misses]);

  std::uint64_t accounted = counters[Counter::BusyCycles];
  for (const CounterInfo& counter : counter_table) {
    if (counter.name.starts_with("idle_")) accounted += counters[counter.code];
  }
  CHECK(accounted == counters[Counter::Cycles] * shape.cus * shape.simds);
}

}  // namespace
}  // namespace quintet
