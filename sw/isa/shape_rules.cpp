#include "sw/isa/shape_rules.hpp"

#include <fmt/core.h>

#include <bit>

#include "quintet/error.hpp"
#include "sw/isa/presets.hpp"

namespace quintet {
namespace {

constexpr unsigned power_of_two = 0;

struct Range {
  ShapeKey key;
  std::uint32_t least;
  std::uint32_t most;
  unsigned step = 1;  ///< Or power_of_two.
};

constexpr std::array ranges{
    Range{ShapeKey::Cus, 1, 32},
    Range{ShapeKey::Simds, 1, 4, power_of_two},
    Range{ShapeKey::Lanes, 1, max_wave_size / 2, power_of_two},
    Range{ShapeKey::Slots, 1, max_slots},
    Range{ShapeKey::WaveSize, 4, max_wave_size, power_of_two},
    Range{ShapeKey::MaxWaves, 1, max_wave_slots},
    Range{ShapeKey::MaxGroups, 1, 32},
    Range{ShapeKey::MaxGroupSize, 1, 1024},
    Range{ShapeKey::RegisterBytes, 1 << 10, 1 << 22, 1 << 10},
    Range{ShapeKey::LdsBytes, 1 << 10, 1 << 17, power_of_two},
    Range{ShapeKey::LdsBanks, 2, 64, power_of_two},
    Range{ShapeKey::Scheduler, 0, scheduler_table.size() - 1},
    Range{ShapeKey::IcacheBundles, 32, 1 << 14, power_of_two},
    Range{ShapeKey::L1Bytes, 1 << 10, 1 << 20, power_of_two},
    Range{ShapeKey::L2Bytes, 1 << 10, 1 << 20, power_of_two},
    Range{ShapeKey::LinesInFlight, 4, 4096, power_of_two},
    Range{ShapeKey::MaxBuffers, 1, 256},
    Range{ShapeKey::MemChannels, 1, 16, power_of_two},
    Range{ShapeKey::SinglePort, 0, 1},
    Range{ShapeKey::AxiDataBits, 32, 512, power_of_two},
    Range{ShapeKey::AxiIdBits, 1, 32},
    Range{ShapeKey::MemBase, 0, 3U << 30, line_bytes},
    Range{ShapeKey::MemLatency, 1, 100'000},
    Range{ShapeKey::MemMbPerS, 1, 100'000'000},
    Range{ShapeKey::ClockMhz, 1, 100'000},
};

template <typename... Values>
void require(bool holds, fmt::format_string<Values...> rule, Values&&... values) {
  if (!holds) {
    throw Error("this shape cannot work: " + fmt::format(rule, std::forward<Values>(values)...));
  }
}

}  // namespace

void validate_each_key(const Shape& shape) {
  for (const auto& [key, least, most, step] : ranges) {
    const std::uint32_t value = shape[key];
    const bool on_step = step == power_of_two ? std::has_single_bit(value) : value % step == 0;
    const std::string kind = step == power_of_two ? "a power of two "
                             : step > 1           ? fmt::format("a multiple of {} ", step)
                                                  : "";
    require(on_step && value >= least && value <= most, "{} must be {}from {} to {}, not {}",
            info(key).name, kind, least, most, value);
  }
}

void validate(const Shape& shape) {
  validate_each_key(shape);
  require(shape.passes() >= 2 && shape.passes() <= max_passes,
          "a bundle issues in 2 to {} passes, so wave_size ({}) must be 2 to {} times lanes ({})",
          max_passes, shape.wave_size, max_passes, shape.lanes);
  require(shape.simds <= shape.passes(),
          "SIMDs take turns to issue, so simds ({}) must be at most wave_size / lanes ({})",
          shape.simds, shape.passes());
  require(shape.max_waves % shape.simds == 0, "max_waves ({}) must be a multiple of simds ({})",
          shape.max_waves, shape.simds);
  require(shape.max_groups <= shape.max_waves, "max_groups ({}) must be at most max_waves ({})",
          shape.max_groups, shape.max_waves);
  require(shape.max_group_size <= shape.max_waves * shape.wave_size,
          "a work-group lives in one compute unit, so max_group_size ({}) must be at most "
          "max_waves x wave_size ({})",
          shape.max_group_size, shape.max_waves * shape.wave_size);
  const unsigned row_bytes = shape.simds * shape.wave_size * banks * 4;
  require(shape.register_bytes % row_bytes == 0,
          "register_bytes ({}) must be a multiple of a row on every SIMD ({})",
          shape.register_bytes, row_bytes);
  require(has_useful_rows(shape),
          "register_bytes ({}) must give {} registers to each item of a work-group of {}",
          shape.register_bytes, fewest_rows, std::min(usual_group_size, shape.max_group_size));
}

}  // namespace quintet
