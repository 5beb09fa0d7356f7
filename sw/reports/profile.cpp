#include "sw/reports/profile.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <set>

#include "sw/runtime/places.hpp"

namespace quintet {
namespace {

constexpr std::size_t timeline_cells = 1 << 17;
constexpr std::size_t traffic_bins = 128;
constexpr unsigned most_banks = 64;

void drop_repeats(std::vector<std::uint32_t>& values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
}

/// The line of each of its operations. One that has none counts to the bundle's.
std::vector<Location> operation_lines(const Bundle& bundle) {
  std::vector<Location> lines;
  for (const AluOperation& alu : bundle.alu) {
    if (alu.op != AluOp::Nop) lines.push_back(alu.location);
  }
  if (bundle.memory.op != MemoryOp::Nop) lines.push_back(bundle.memory.location);
  if (bundle.control.op > ControlOp::Join || lines.empty())
    lines.push_back(bundle.control.location);
  for (Location& line : lines) line = line.line != 0 ? line : location_of(bundle);
  return lines;
}

}  // namespace

Accesses& Accesses::operator+=(const Accesses& other) {
  lds_operations += other.lds_operations;
  lds_steps += other.lds_steps;
  lds_conflicts += other.lds_conflicts;
  bank_words.resize(std::max(bank_words.size(), other.bank_words.size()));
  std::ranges::transform(other.bank_words, bank_words, bank_words.begin(), std::plus());
  memory_operations += other.memory_operations;
  memory_lines += other.memory_lines;
  memory_bytes += other.memory_bytes;
  return *this;
}

Profile::Profile(const Launch& launch)
    : StayTracker(launch),
      bundles(launch.kernel.bundles.size()),
      stays(launch.shape.cus * launch.shape.max_waves),
      timeline(stays.size() * wave_state_table.size(),
               std::clamp<std::size_t>(timeline_cells / stays.size(), 256, 4096)),
      traffic(launch.shape.mem_channels, traffic_bins) {}

void Profile::bundle_retired(const BundleRetired& event) {
  StayTracker::bundle_retired(event);
  if (event.pc >= bundles.size()) return;
  BundleCost& cost = bundles[event.pc];
  cost.issues++;
  cost.active_items += std::popcount(event.active);
  const MemoryOperation& memory = launch_.kernel.bundles[event.pc].memory;
  if (event.addresses.empty() || memory.space == Space::Private) return;
  if (uses_lds(memory)) return count_banks(event, memory, cost.accesses);
  count_lines(event, memory, cost.accesses);
}

// As rtl/lds does it: a step takes as many words as there are banks, and lasts for as many cycles
// as its busiest bank has different words. Atomic operations never share a word.
void Profile::count_banks(const BundleRetired& event, const MemoryOperation& memory,
                          Accesses& accesses) {
  const Shape& shape = launch_.shape;
  const unsigned spread = std::bit_ceil(unsigned{memory.width});
  const unsigned bytes = info(memory.op).bytes;
  accesses.lds_operations++;
  accesses.bank_words.resize(shape.lds_banks);
  const unsigned elements = shape.wave_size * spread;
  for (unsigned first = 0; first < elements; first += shape.lds_banks) {
    elements_.clear();
    for (unsigned e = first; e < std::min(first + shape.lds_banks, elements); e++) {
      const unsigned item = e >> std::countr_zero(spread);
      const unsigned word = e & (spread - 1);
      if ((event.active >> item & 1) == 0 || word >= memory.width) continue;
      const Address address = event.addresses[item] + 4 * word;
      const bool is_inside = std::uint64_t{address} + bytes <= launch_.dispatch.lds_bytes;
      if (is_inside && (address & (bytes - 1)) == 0) elements_.push_back(address / 4);
    }
    if (elements_.empty()) continue;
    if (info(memory.op).kind != MemoryKind::Atomic) drop_repeats(elements_);
    std::array<std::uint8_t, most_banks> turns{};
    for (const std::uint32_t word : elements_) {
      const unsigned bank = word & (shape.lds_banks - 1);
      turns.at(bank)++;
      accesses.bank_words[bank]++;
    }
    accesses.lds_steps++;
    accesses.lds_conflicts += std::ranges::max(turns) - 1;
  }
}

void Profile::count_lines(const BundleRetired& event, const MemoryOperation& memory,
                          Accesses& accesses) {
  const unsigned bytes = info(memory.op).bytes * memory.width;
  elements_.clear();
  for (Mask rest = event.active; rest != 0; rest &= rest - 1) {
    const Address address = event.addresses[std::countr_zero(rest)];
    for (const Address line : {address / line_bytes, (address + bytes - 1) / line_bytes}) {
      if (elements_.empty() || line != elements_.back()) elements_.push_back(line);
    }
  }
  drop_repeats(elements_);
  accesses.memory_operations++;
  accesses.memory_lines += elements_.size();
  accesses.memory_bytes += bytes * std::popcount(event.active);
  for (const std::uint32_t line : elements_) {
    traffic.add(line * line_bytes / interleave_bytes % launch_.shape.mem_channels, event.issued, 1);
  }
}

void Profile::stayed(const WaveStarted& wave, const Stay& stay) {
  if (stay.pc < bundles.size()) bundles[stay.pc].stays[stay.state] += stay.to - stay.from;
  timeline.fill(series_of(slot_of(wave), stay.state), stay.from, stay.to);
  if (exact_until && stay.from >= *exact_until) return;
  stays[slot_of(wave)].push_back(stay);
  if (++stay_count_ == most_stays) exact_until = stay.to;
}

void Profile::lived(const WaveStarted& wave, Cycles end) {
  const unsigned group_waves = launch_.shape.waves_in_group(volume(launch_.range().local));
  if (wave.group < most_lives / group_waves) lives.push_back({wave, end});
}

std::map<Location, LineCost> Profile::lines() const {
  std::map<Location, LineCost> lines;
  for (std::size_t pc = 0; pc < bundles.size(); pc++) {
    const Bundle& bundle = launch_.kernel.bundles[pc];
    const BundleCost& cost = bundles[pc];
    const auto line = [&](Location location) -> LineCost& {
      if (location.line == 0) location = location_of(bundle);
      return lines[is_source_line(launch_, location) ? location : Location{}];
    };

    const std::vector<Location> locations = operation_lines(bundle);
    const double share = 1.0 / locations.size();
    for (const Location location : locations) {
      line(location).simd_cycles += share * cost.issues * launch_.shape.passes();
      for (const WaveStateInfo& state : wave_state_table) {
        const Location blamed = location_to_blame(bundle, state.code);
        line(blamed.line != 0 ? blamed : location).stays[state.code] +=
            share * cost.stays[state.code];
      }
    }
    const auto filled = max_slots - std::ranges::count(bundle.alu, AluOp::Nop, &AluOperation::op);
    for (const Location location : std::set(locations.begin(), locations.end())) {
      line(location).issues += cost.issues;
      line(location).active_items += cost.active_items;
      line(location).alu_operations += cost.issues * filled;
    }
    line(bundle.memory.location).accesses += cost.accesses;
  }
  return lines;
}

}  // namespace quintet
