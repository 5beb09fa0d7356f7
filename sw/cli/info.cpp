// quintet info: the machine as arithmetic, as a diagram and as the keys of --set.
#include <fmt/core.h>

#include "sim/rtl/model_cache.hpp"
#include "sw/cli/commands.hpp"
#include "sw/isa/presets.hpp"
#include "sw/isa/syntax.hpp"
#include "sw/support/text.hpp"

namespace quintet::cli {
namespace {

std::string kilobytes(unsigned bytes) { return fmt::format("{:g} KB", bytes / 1024.0); }

std::string repeat(std::string_view piece, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < times; i++) text += piece;
  return text;
}

void print_arithmetic(const Shape& shape) {
  const unsigned alus = shape.cus * shape.simds * shape.lanes * shape.slots;
  fmt::print("  ALUs       {} x {} x {} x {}\n", counted(shape.cus, "compute unit"),
             counted(shape.simds, "SIMD"), counted(shape.lanes, "lane"),
             counted(shape.slots, "slot"));
  fmt::print("             {} x {} x {} = {} stream processors\n", shape.cus,
             shape.simds == 1 ? std::to_string(shape.lanes)
                              : fmt::format("{} x {}", shape.simds, shape.lanes),
             shape.slots, alus);
  // With two passes, the registers cannot take a result from each of five slots.
  const unsigned busy = alus / shape.slots * std::min(shape.slots, banks * shape.writes_per_bank());
  fmt::print("  Peak       {} x 2 flop x {} MHz = {:g} GFLOP/s\n", busy, shape.clock_mhz,
             busy * 2e-3 * shape.clock_mhz);
  fmt::print(
      "  Wavefront  {} x {} passes = {} work-items, the preferred multiple of a group's size\n",
      counted(shape.lanes, "lane"), shape.passes(), shape.wave_size);
  fmt::print("  Resident   {} x {} x {} = {} work-items at most\n",
             counted(shape.cus, "compute unit"), counted(shape.max_waves, "wavefront"),
             shape.wave_size, shape.cus * shape.max_waves * shape.wave_size);
  fmt::print(
      "  Registers  {} / ({} x {} x 16 bytes) = {:g} a work-item with every wavefront resident\n",
      kilobytes(shape.register_bytes), shape.max_waves, shape.wave_size,
      std::min(max_rows, shape.simd_rows() * shape.simds / shape.max_waves) * 1.0);
  fmt::print("  Memory     {:g} GB/s / {} MHz = {:.1f} bytes a cycle\n", shape.mem_mb_per_s / 1e3,
             shape.clock_mhz, static_cast<double>(shape.mem_mb_per_s) / shape.clock_mhz);
}

/// Every ALU of one SIMD, under the line that brings them all the same bundle.
void draw_simd(const Shape& shape, unsigned simd) {
  const unsigned cell = shape.lanes > 16 ? 2 : 3;
  fmt::print("  │   ├─ SIMD {}: {} of registers\n", simd,
             kilobytes(shape.register_bytes / shape.simds));
  fmt::print("  │   ├────────{}{}┐\n", repeat(repeat("─", cell - 1) + "┬", shape.lanes - 1),
             repeat("─", cell - 1));
  for (unsigned slot = 0; slot < shape.slots; slot++) {
    fmt::print("  │   │  slot {}{}\n", slot_letters[slot],
               repeat(repeat(" ", cell - 1) + "■", shape.lanes));
  }
  fmt::print("  │   │  lane  ");
  for (unsigned lane = 0; lane < shape.lanes; lane += 4 - cell)
    fmt::print("{:>{}}", lane, lane == 0 ? cell : cell * (4 - cell));
  fmt::print("\n  │   │\n");
}

void draw(const Shape& shape) {
  fmt::print("  dispatcher: walks the NDRange, and places work-groups of up to {} work-items\n",
             shape.max_group_size);
  fmt::print("  │\n  ┌─ compute unit{}\n",
             shape.cus == 1
                 ? ""
                 : fmt::format(", one of {}: {}", shape.cus, trim(repeat("▣ ", shape.cus))));
  fmt::print("  │  fetch: one bundle of {}, a memory operation and a branch\n",
             counted(shape.slots, "ALU operation"));
  fmt::print("  │  sequencer: picks one of {} ({}), from up to {}\n",
             counted(shape.max_waves, "wavefront"), value_text(shape, ShapeKey::Scheduler),
             counted(shape.max_groups, "work-group"));
  fmt::print("  │   │  its {} work-items run the bundle in {} passes of {}\n", shape.wave_size,
             shape.passes(), shape.lanes);
  for (unsigned simd = 0; simd < shape.simds; simd++) draw_simd(shape, simd);
  fmt::print("  │   ├─ LDS: {} in {} banks\n", kilobytes(shape.lds_bytes), shape.lds_banks);
  fmt::print("  │   └─ coalescer and L1: {}\n", kilobytes(shape.l1_bytes));
  fmt::print("  └─┬─\n    {}, each with {} of L2: {}\n", counted(shape.mem_channels, "channel"),
             kilobytes(shape.l2_bytes), trim(repeat("▣ ", shape.mem_channels)));
  fmt::print("    DRAM: {:g} GB/s, answering after {} cycles\n", shape.mem_mb_per_s / 1e3,
             shape.mem_latency);
}

}  // namespace

void show_machine(const Options& options) {
  const Shape shape = options.shape();
  fmt::print("{}: {}\n\n", describe(shape), find_named(presets(), shape.preset)->doc);
  print_arithmetic(shape);
  fmt::print("\n");
  draw(shape);
  fmt::print("\nKeys for --set\n");
  for (const ShapeKeyInfo& key : shape_key_table) {
    fmt::print("  {:16} {:>11}  {}\n", key.name, value_text(shape, key.code), key.doc);
  }
  fmt::print("\nPresets for --gpu: {}\n", list_names(presets()));
}

void show_file_list(const Options& options) {
  for (const auto& file : rtl_file_list(options.shape(), {options.rtl, options.cache})) {
    fmt::print("{}\n", file.string());
  }
}

}  // namespace quintet::cli
