#include <map>

#include "sim/rtl/dram.hpp"
#include "tb/sim/rtl/bench.hpp"

namespace quintet::test {
namespace {

using Catch::Contains;

/// Each wavefront's events as a word: S for its start, a bundle's PC, R for a reply, F at the end.
struct Lives : Trace {
  void wave_started(const WaveStarted& event) override { life(event) = "S"; }
  void bundle_retired(const BundleRetired& event) override {
    life(event) += std::to_string(event.pc);
  }
  void load_returned(const LoadReturned& event) override { life(event) += 'R'; }
  void wave_finished(const Event& event) override {
    ++finished[std::exchange(life(event), "") + 'F'];
    last_cycle = event.cycle;
  }
  std::string& life(const Event& event) { return running[{event.cu, event.wave}]; }

  std::map<std::pair<unsigned, unsigned>, std::string> running;
  std::map<std::string, unsigned> finished;
  Cycles last_cycle = 0;
};

TEST_CASE("a launch takes the same cycles on every run, whatever came before it") {
  const Shape shape = GENERATE(from_range(rtl_shapes()));
  const auto seed = GENERATE(std::optional<std::uint32_t>{}, 0, 5);
  CAPTURE(describe(shape), seed.value_or(-1));
  Bench fresh(shape, {.seed = seed});
  Bench used(shape, {.seed = seed});
  const Cycles cycles = fresh.run();

  for (const Cycles pause : {1, 2, 7}) {
    used.rtl.step(pause);
    CHECK(used.run() == cycles);
  }
}

TEST_CASE("seeds differ in their timing") {
  CHECK(Bench(small_shape(), {.seed = 1}).run() != Bench(small_shape(), {.seed = 2}).run());
}

TEST_CASE("two devices run side by side, and polling one does not disturb it") {
  Lives lives;
  Bench first(small_shape(), {.seed = 3});
  Bench second(small_shape(), {.seed = 3});
  second.rtl.set_trace(&lives);
  first.start();
  second.start();

  while (first.rtl.read(Register::Busy) != 0) second.rtl.step();

  CHECK(first.finish() == second.finish());
  CHECK(lives.finished["S012R3456F"] == Bench::items / small_shape().wave_size);
}

TEST_CASE("the trace shows each wavefront's life in program order") {
  const Shape shape = GENERATE(from_range(rtl_shapes()));
  Lives lives;
  Bench bench(shape);
  bench.rtl.set_trace(&lives);

  const Cycles cycles = bench.run();

  CHECK(lives.finished ==
        std::map<std::string, unsigned>{{"S012R3456F", Bench::items / shape.wave_size}});
  CHECK(lives.last_cycle < cycles);
  CHECK(bench.rtl.cycle() >= cycles);
}

TEST_CASE("the trace shows each work-item's addresses, values and branch") {
  struct Values : Trace {
    void bundle_retired(const BundleRetired& event) override {
      if (event.pc == 5) not_taken += std::popcount(event.active & ~event.taken);
      if (event.pc != 4) return;
      for (std::size_t item = 0; item < event.addresses.size(); ++item) {
        stored[event.addresses[item]] = std::bit_cast<float>(event.values[0][item]);
      }
    }
    std::map<Address, float> stored;
    int not_taken = 0;
  } values;
  Bench bench;
  bench.rtl.set_trace(&values);

  bench.run();

  CHECK(values.stored.size() == Bench::items);
  CHECK(values.stored[bench.x.address() + 4 * 77] == 78.5F);
  CHECK(values.not_taken == 1);
}

TEST_CASE("a trace can come and go in any cycle of a launch") {
  Bench bench;
  const Cycles untraced = bench.run();
  for (Cycles from = untraced / 2; from < untraced / 2 + 8; ++from) {
    Lives lives;
    bench.start();
    bench.rtl.step(from);
    bench.rtl.set_trace(&lives);
    bench.rtl.step(untraced / 4);
    bench.rtl.set_trace(nullptr);
    const Cycles detached = bench.rtl.cycle();

    CHECK(bench.finish() == untraced);
    CHECK(lives.last_cycle < detached);
    REQUIRE_FALSE(lives.finished.empty());
    for (const auto& [life, count] : lives.finished) {
      std::string bundles = life;
      std::erase(bundles, 'R');
      CHECK_THAT("S0123456F", Catch::EndsWith(bundles));
    }
  }
}

TEST_CASE("a trace loses nothing when another joins it or leaves") {
  Lives lives;
  Trace other;
  TraceList both;
  Bench bench;
  both.observers = {&lives, &other};
  bench.rtl.set_trace(&lives);
  bench.start();

  for (bool joined = true; !bench.rtl.wait_for_interrupt(3); joined = !joined) {
    bench.rtl.set_trace(joined ? static_cast<Trace*>(&both) : &lives);
  }

  bench.finish();
  CHECK(lives.finished["S012R3456F"] == Bench::items / small_shape().wave_size);
}

TEST_CASE("what the trace throws reaches the caller, and the launch can go on") {
  struct Objection : Trace {
    void load_returned(const LoadReturned& /*event*/) override { throw std::range_error("no"); }
  } objection;
  Bench bench;
  bench.rtl.set_trace(&objection);
  bench.start();

  CHECK_THROWS_AS(bench.rtl.step(100'000), std::range_error);

  bench.rtl.set_trace(nullptr);
  CHECK(bench.finish() == Bench().run());
}

TEST_CASE("a reset in the middle of a launch leaves a device that works") {
  Bench bench(small_shape(), {.seed = 9});
  const Cycles cycles = bench.run();
  bench.start();
  bench.rtl.step(cycles / 2);

  bench.rtl.reset();

  CHECK(bench.rtl.read(Register::Busy) == 0);
  bench.rtl.write(Register::Start, 1);  // An empty launch, to end the one that the runtime awaits.
  CHECK_THROWS(bench.device.advance(100'000));
  CHECK(bench.run() == cycles);
}

TEST_CASE("a user's memory model sets the timing, and its errors fail the launch") {
  struct Faulty : Dram {
    using Dram::Dram;
    Cycles delay(const Beat& beat, Cycles now) override { return Dram::delay(beat, now) + 1000; }
    bool read(const Beat& beat, std::span<std::byte> bytes) override {
      return beat.address != bad_line && Dram::read(beat, bytes);
    }
    Address bad_line = 1;
  };
  DeviceMemory memory;
  Faulty faulty(small_shape(), memory);
  RtlDevice rtl(small_shape(), memory, {.memory_model = &faulty});
  const Device device({.gpu = "tiny", .set = settings_of(small_shape())}, rtl);
  const Buffer x = device.allocate(256);
  const auto launch = [&] { return device.launch(device.assemble(add_source), "", {{64}}, {x}); };

  CHECK(launch().cycles() > 3000);  // The code, the load and the store.
  faulty.bad_line = x.address() + 64;
  CHECK_THROWS_WITH(launch(), Contains(std::string(info(FaultKind::BusError).doc)));
}

TEST_CASE("each word that describes a launch reads back what was written to it") {
  Bench bench;
  std::vector<Register> words;
  const auto add = [&](Register first, unsigned count) {
    for (unsigned n = 0; n < count; ++n)
      words.push_back(Register(static_cast<unsigned>(first) + 4 * n));
  };
  add(Register::CodeAddress, 7);
  for (const Register first : {Register::Groups, Register::LocalSize, Register::GlobalOffset}) {
    add(first, 3);
  }

  for (const Register word : words) bench.rtl.write(word, ~static_cast<unsigned>(word));

  for (const Register word : words) CHECK(bench.rtl.read(word) == ~static_cast<unsigned>(word));
}

TEST_CASE("a new device has no interrupt, and its fault log reads as zeros") {
  Bench bench(small_shape(), {.seed = 4});

  CHECK(bench.rtl.read(Register::Interrupt) == 0);
  CHECK(bench.rtl.read(Register::Faults) == 0);
}

TEST_CASE("an unmapped register is an error, after which the port still works") {
  Bench bench;
  CHECK_THROWS_WITH(bench.rtl.read(Register{0xfff0}), Contains("0xfff0"));
  CHECK_THROWS_WITH(bench.rtl.write(Register{0x10004}, 1), Contains("0x10004"));
  CHECK(bench.rtl.read(Register::Id) == device_id);
}

}  // namespace
}  // namespace quintet::test
