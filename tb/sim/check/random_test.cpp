// Random programs in lock-step. A failure prints its seed and a shrunken program, and
// `check_test "NAME OF THE CASE" --rng-seed SEED` starts again from that seed.
// With NO_SHRINK in the environment, the program is printed as it is.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cstdlib>
#include <ctime>
#include <random>

#include "sim/check/check_device.hpp"
#include "sim/checkers/deadlock.hpp"
#include "sim/fast/fast_device.hpp"
#include "sim/rtl/rtl_device.hpp"
#include "tb/shapes.hpp"
#include "tb/sim/check/random_program.hpp"

namespace quintet::test {
namespace {

using MakeDevice = std::function<std::unique_ptr<TracedBus>(const Shape&, DeviceMemory&, unsigned)>;

std::unique_ptr<TracedBus> rtl_device(const Shape& shape, DeviceMemory& memory, unsigned seed) {
  RtlOptions options;
  if (seed % 4 != 0) options.seed = seed;
  return std::make_unique<RtlDevice>(shape, memory, options);
}

std::unique_ptr<TracedBus> fast_device(const Shape& shape, DeviceMemory& memory, unsigned seed) {
  const unsigned hosts = static_cast<unsigned>(golden::best_host_vectors()) + 1;
  return make_fast_device(shape, memory, {.host = static_cast<golden::HostVectors>(seed % hosts)});
}

/// Runs the program of one seed in lock-step, and returns its operations over all work-items.
std::uint64_t check_seed(Shape shape, unsigned seed, const MakeDevice& make_device) {
  shape.mem_latency = std::array{1U, 8U, 40U, 150U, 400U}[seed % 5];
  std::uint64_t operations = 0;
  const auto verdict = [&](const Job& program) -> std::optional<std::string> {
    DeviceMemory memory;
    const auto device =
        watch_for_deadlock(shape, make_check_device(shape, make_device(shape, memory, seed)));
    try {
      const Counters counters = run(*device, program).counters;
      const auto issued =
          counters[Counter::AluOps] + counters[Counter::LdsOps] + counters[Counter::MemoryOps];
      operations =
          issued * counters[Counter::ActiveItems] / std::max<Cycles>(counters[Counter::Bundles], 1);
      return std::nullopt;
    } catch (const Error& error) {
      return error.what();
    }
  };
  const Job program = random_program(shape, seed);
  if (const auto problem = verdict(program)) {
    // Shrinking takes a while, so say this much at once.
    fmt::print(stderr, "seed {} on {}: {}\n", seed, describe(shape), *problem);
    const Job small = std::getenv("NO_SHRINK") != nullptr ? program : shrink(program, verdict);
    FAIL(fmt::format("seed {} on {}\n{}\n{}", seed, describe(shape),
                     verdict(small).value_or(*problem), to_text(small)));
  }
  return operations;
}

std::uint64_t check_seeds(const Shape& shape, unsigned first, unsigned count,
                          const MakeDevice& make_device) {
  std::uint64_t operations = 0;
  for (unsigned seed = first; seed < first + count; seed++) {
    operations += check_seed(shape, seed, make_device);
  }
  return operations;
}

/// A small machine that keeps the rules, with each key drawn from all that is quick to verilate.
Shape random_shape(unsigned seed) {
  std::mt19937 random(seed);
  const auto set = [&](std::string_view key, std::initializer_list<unsigned> values) {
    return fmt::format("{}={}", key, values.begin()[random() % values.size()]);
  };
  for (;;) try {
      return make_shape(
          "tiny",
          {set("cus", {1, 2, 3}), set("simds", {1, 1, 2, 4}), set("lanes", {1, 2, 4, 8, 32}),
           set("slots", {1, 2, 3, 4, 5}), set("wave_size", {4, 8, 16, 32, 64}),
           set("max_waves", {1, 4, 6, 12, 20}), set("lds_banks", {2, 4, 8, 32, 64}),
           set("lds_bytes", {1024, 16384}), set("icache_bundles", {32, 256}),
           set("l1_bytes", {1024, 4096}), set("l2_bytes", {1024, 8192}),
           set("lines_in_flight", {4, 16, 128}), set("mem_channels", {1, 2, 8}),
           set("single_port", {0, 1}), set("axi_data_bits", {32, 128, 512}),
           set("axi_id_bits", {1, 4}),
           fmt::format("scheduler={}", scheduler_table[random() % scheduler_table.size()].name)});
    } catch (const Error&) {
      continue;  // It broke a rule.
    }
}

unsigned soak_seed() {
  const unsigned seed = Catch::rngSeed() != 0 ? Catch::rngSeed() : std::time(nullptr);
  fmt::print(stderr, "starting from seed {}\n", seed);
  return seed;
}

TEST_CASE("random programs on the golden model", "[random]") {
  // The lock-step has a memory of its own, so this checks the short cuts of `fast` on each host.
  const Shape shape = GENERATE(from_range(rtl_shapes()));
  CHECK(check_seeds(shape, Catch::rngSeed(), 150, fast_device) > 1'000'000);
}

TEST_CASE("neither an observer nor slices of time change what fast computes", "[random]") {
  const Shape shape = GENERATE(from_range(rtl_shapes()));
  for (unsigned seed = 0; seed < 60; seed++) {
    INFO("seed " << seed << " on " << describe(shape));
    const Job program = random_program(shape, seed);
    DeviceMemory memory;
    const Outcome plain = run(*make_fast_device(shape, memory), program);
    const Outcome sliced = run(*make_fast_device(shape, memory), program, 7);
    const Outcome checked =
        run(*make_check_device(shape, fast_device(shape, memory, seed)), program);
    for (const Outcome* other : {&sliced, &checked}) {
      REQUIRE((other->buffers == plain.buffers));
      REQUIRE(other->counters.values == plain.counters.values);
    }
  }
}

TEST_CASE("random programs on the RTL", "[random]") {
  const Shape shape = GENERATE(from_range(rtl_shapes()));
  CHECK(check_seeds(shape, Catch::rngSeed(), 30, rtl_device) > 100'000);
}

TEST_CASE("random programs on the shape for an FPGA, which has only two passes", "[random]") {
  CHECK(check_seeds(make_shape("fpga"), Catch::rngSeed(), 30, rtl_device) > 10'000);
}

void soak(const Shape& shape, std::uint64_t least_operations) {
  const unsigned first = soak_seed();
  unsigned seed = first;
  std::uint64_t operations = 0;
  while (operations < least_operations) operations += check_seed(shape, seed++, rtl_device);
  SUCCEED();
  fmt::print(stderr, "{} programs and {} lane operations on {}\n", seed - first, operations,
             describe(shape));
}

TEST_CASE("many random programs on the test shapes", "[.soak][random]") {
  const Shape shape = GENERATE(from_range(rtl_shapes()));
  soak(shape, shape == Shape{} ? 100'000'000 : 10'000'000);
}

TEST_CASE("many random programs on the other presets", "[.soak][random]") {
  soak(GENERATE(from_range(soak_shapes())), 10'000'000);
}

TEST_CASE("random programs on random shapes", "[.soak][random]") {
  // A seed names its shape too: each has a run of this many.
  constexpr unsigned programs = 100;
  static const unsigned start = soak_seed();
  const unsigned batch = start / programs + GENERATE(range(0U, 8U));
  const unsigned first = std::max(start, batch * programs);
  const Shape shape = random_shape(batch);
  const std::uint64_t operations =
      check_seeds(shape, first, (batch + 1) * programs - first, rtl_device);
  fmt::print(stderr, "{} lane operations on {}\n", operations, describe(shape));
  CHECK(operations > 0);
}

}  // namespace
}  // namespace quintet::test
