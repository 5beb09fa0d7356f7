// What must come out the same on `fast`, on the RTL and on `check`: faults, and waiting.
#include <catch2/catch.hpp>

#include "sim/check/check_device.hpp"
#include "sim/checkers/deadlock.hpp"
#include "sim/fast/fast_device.hpp"
#include "sim/rtl/rtl_device.hpp"
#include "tb/shapes.hpp"
#include "tb/sim/check/job.hpp"

namespace quintet::test {
namespace {

using Catch::Contains;
using Values = std::vector<std::uint32_t>;

std::unique_ptr<TracedBus> make_model(std::string_view model, const Shape& shape,
                                      DeviceMemory& memory) {
  if (model == "fast") return watch_for_deadlock(shape, make_fast_device(shape, memory));
  std::unique_ptr<TracedBus> rtl = std::make_unique<RtlDevice>(shape, memory);
  if (model == "check") rtl = make_check_device(shape, std::move(rtl));
  return watch_for_deadlock(shape, std::move(rtl));
}

struct Machine {
  explicit Machine(std::string_view model) : device(make_model(model, shape, memory)) {}

  [[nodiscard]] Job job(const std::string& body, unsigned groups = 1, unsigned items = 32) const {
    return assembled_job(shape, body, groups, items);
  }
  [[nodiscard]] bool still_works() const {
    return run(*device, job("store [a], 7 | end")).words()[0] == 7;
  }

  Shape shape = small_shape();  // Its wavefronts have 16 work-items.
  DeviceMemory memory;
  std::unique_ptr<TracedBus> device;
};

TEST_CASE("a fatal fault ends the launch and leaves a working device", "[faults]") {
  const std::string model = GENERATE("fast", "rtl", "check");
  INFO(model);
  const Machine machine(model);
  const auto expect = [&](const Job& job, FaultKind kind, std::uint32_t pc) {
    const Outcome outcome = run(*machine.device, job);
    REQUIRE(outcome.faults.size() == 1);
    CHECK(outcome.faults[0].kind == kind);
    CHECK(outcome.faults[0].pc == pc);
    CHECK(outcome.words()[0] == 0);
    CHECK(machine.still_works());
  };
  const std::string three = "mov r0.x, 1\n mov r1.x, 2\n store [a], 1 | end";

  Job unknown_opcode = machine.job(three, 20);
  const unsigned opcode = bundle_bits + bundle_format::alu.offset + alu_slot_format::op.offset;
  unknown_opcode.flipped_bits = {opcode + alu_slot_format::op.bits - 1};
  expect(unknown_opcode, FaultKind::IllegalBundle, 1);

  Job too_few_registers = machine.job(three);
  too_few_registers.kernel.register_rows = 1;
  expect(too_few_registers, FaultKind::IllegalBundle, 1);

  Job reads_too_far = machine.job("mov r0.x, r1.x | end");
  reads_too_far.kernel.register_rows = 1;
  expect(reads_too_far, FaultKind::IllegalBundle, 0);

  // Two rows of one bank come by ports 0 and 1, until one of those changes.
  Job shared_port = machine.job("add r0.x, r0.y, r1.y | end");
  shared_port.flipped_bits = {bundle_format::alu.offset + alu_slot_format::sources.offset +
                              source_format::port.offset};
  expect(shared_port, FaultKind::IllegalBundle, 0);

  // It falls on the place in the instruction cache that bundle 1 has.
  Job wild_jump = machine.job("jump 1\n store [a], 1 | end");
  wild_jump.kernel.bundles[0].control.target = 4097;
  expect(wild_jump, FaultKind::BadPc, 4097);

  Job no_end = machine.job("mov r0.x, 1\n load r0.y, [b] | end");
  no_end.kernel.bundles[1].control = {};
  expect(no_end, FaultKind::BadPc, 2);

  expect(machine.job(three, 0), FaultKind::BadLaunch, 0);
  expect(machine.job(three, 1, 257), FaultKind::BadLaunch, 0);
}

TEST_CASE("an operation in a slot that the machine lacks is illegal", "[faults]") {
  const std::string model = GENERATE("fast", "rtl", "check");
  const Shape shape = scalar_shape();
  const unsigned slot = GENERATE(1, 4);
  CAPTURE(model, slot);
  DeviceMemory memory;

  // The lowest bit of its opcode turns the slot's `nop` into a `mov`.
  Job job = assembled_job(shape, "mov r0.y, 1 | end", 1, 1);
  job.flipped_bits = {bundle_format::alu.offset + slot * bundle_format::alu.bits +
                      alu_slot_format::op.offset};
  const Outcome outcome = run(*make_model(model, shape, memory), job);

  REQUIRE(outcome.faults.size() == 1);
  CHECK(outcome.faults[0].kind == FaultKind::IllegalBundle);
}

TEST_CASE("a bad element is dropped, and the log names the lowest work-item", "[faults]") {
  const std::string model = GENERATE("fast", "rtl", "check");
  INFO(model);
  const Machine machine(model);

  // The buffer has 256 bytes. Work-item 10 starts at byte 248, so only two of its words fit.
  const Outcome outcome = run(*machine.device, machine.job(R"(
      mul r0.x, %local_x, 24
      store [r0.x + a + 8], 1, 2, 3, 4
      load.local r1.x, [1026]
      end)",
                                                           1, 16));

  CHECK(outcome.words()[62] == 1);
  CHECK(outcome.words()[63] == 2);
  REQUIRE(outcome.faults.size() == 2);
  const auto& beyond = outcome.faults[outcome.faults[0].pc == 1 ? 0 : 1];
  const auto& crooked = outcome.faults[outcome.faults[0].pc == 1 ? 1 : 0];
  CHECK(beyond.kind == FaultKind::OutOfBounds);
  CHECK(beyond.item == 10);
  CHECK(beyond.address % 4096 == 256);
  CHECK(crooked.kind == FaultKind::Misaligned);
  CHECK(crooked.address == 1026);
}

TEST_CASE("a wait for another wavefront or resident group ends", "[deadlock]") {
  const std::string model = GENERATE("fast", "rtl", "check");
  INFO(model);
  const Machine machine(model);

  // The last of them sets the flag, but only after a long count.
  const auto relay = [&](const std::string& flag, unsigned groups, unsigned items) {
    return machine.job(R"(
        add r0.x, %origin_x, %local_x | mov r0.z, 12000
        shr_u r0.x, r0.x, 4
        eq r0.x, r0.x, )" + std::to_string(groups * items / 16 - 1) +
                           R"(
        store.local [0], 0 | barrier
        branch_z r0.x, wait
 count: sub r0.z, r0.z, 1 | branch_nz r0.z, count
        store)" + flag + R"(, 5
 wait:  load)" + flag.substr(0, flag.find(' ')) +
                           " r0.y," + flag.substr(flag.find(' ')) + R"(
        branch_z r0.y, wait
        atomic_add r0.y, [a], r0.y | end)",
                       groups, items);
  };
  CHECK(run(*machine.device, relay(".local [0]", 1, 64)).words()[0] == 5 * 64);
  CHECK(run(*machine.device, relay(".volatile [b]", 8, 16)).words()[0] == 5 * 8 * 16);
}

TEST_CASE("a deadlock ends by itself and is named", "[deadlock]") {
  const std::string model = GENERATE("fast", "check");
  INFO(model);
  const Machine machine(model);
  const auto expect = [&](const Job& job, const std::string& text) {
    Driver driver(*machine.device, machine.shape);
    start(driver, job);
    CHECK_THROWS_WITH(driver.wait(100'000'000), Contains(text));
    CHECK(!driver.waves().empty());
    driver.abort();
    CHECK(machine.still_works());
  };

  expect(machine.job(R"(
 lock:  atomic_cmpxchg r0.x, [a], 1, 0
        branch_nz r0.x, lock
        atomic_xchg r0.x, [a], 0 | end)"),
         "a spin lock between the lanes of one wavefront");
  // It counts its spins. And the group that would set the flag is never resident with the others.
  expect(machine.job(R"(
        eq r0.x, %group_x, 8 | mov r0.z, 0
        branch_z r0.x, wait
        store.volatile [b], 1
 wait:  load.volatile r0.y, [b] | add r0.z, r0.z, 1
        branch_z r0.y, wait
        store [a], r0.z | end)",
                     9, 16),
         "spins on memory that nothing changes");
  expect(machine.job(R"(
        lt_u r0.x, %local_x, 16
 again: branch_nz r0.x, again
        barrier
        end)"),
         "is in an endless loop; others wait for them at a barrier");
}

}  // namespace
}  // namespace quintet::test
