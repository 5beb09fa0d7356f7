#include "sw/isa/presets.hpp"

#include <fmt/core.h>

#include <bit>
#include <bitset>
#include <numeric>

#include "quintet/error.hpp"
#include "sw/isa/shape_rules.hpp"
#include "sw/support/text.hpp"

namespace quintet {
namespace {

constexpr unsigned kb = 1024;

// A key that is not named has its value in `cu`.
constexpr std::array preset_table{
    Preset{"cu", "One compute unit of a Radeon HD 6770M", {}},
    Preset{"hd6770m", "Radeon HD 6770M (TeraScale 2)", {.cus = 6}},
    Preset{"hd4870",
           "Radeon HD 4870 (TeraScale 1)",
           {.cus = 10,
            .max_group_size = 256,
            .lds_bytes = 16 * kb,
            .lds_banks = 16,
            .l1_bytes = 16 * kb,
            .l2_bytes = 32 * kb,
            .mem_channels = 8,
            .mem_mb_per_s = 115200,
            .clock_mhz = 750}},
    Preset{"hd6970",
           "Radeon HD 6970 (TeraScale 3)",
           {.cus = 24, .slots = 4, .mem_channels = 8, .mem_mb_per_s = 176000, .clock_mhz = 880}},
    Preset{"gcn",
           "One compute unit of a Radeon HD 7970 (GCN)",
           {.simds = 4,
            .slots = 1,
            .max_waves = 40,
            .max_groups = 16,
            .lds_bytes = 64 * kb,
            .l1_bytes = 16 * kb,
            .clock_mhz = 925}},
    Preset{"uhd620",
           "Intel UHD Graphics 620, with a compute unit for each EU",
           {.cus = 24,
            .simds = 2,
            .lanes = 4,
            .slots = 1,
            .wave_size = 32,
            .max_waves = 8,
            .max_group_size = 256,
            .register_bytes = 64 * kb,
            .lds_bytes = 64 * kb,
            .lds_banks = 16,
            .l2_bytes = 256 * kb,
            .mem_channels = 2,
            .mem_mb_per_s = 38400,
            .clock_mhz = 1150}},
    Preset{"fpga",
           "A compute unit for an ECP5-85F",
           {.lanes = 2,
            .wave_size = 4,
            .max_waves = 16,
            .max_groups = 2,
            .max_group_size = 64,
            .register_bytes = 32 * kb,
            .lds_bytes = 16 * kb,
            .lds_banks = 2,
            .icache_bundles = 128,
            .l1_bytes = 1 * kb,
            .l2_bytes = 4 * kb,
            .lines_in_flight = 16,
            .max_buffers = 8,
            .mem_channels = 1,
            .axi_data_bits = 128,
            .mem_latency = 20,
            .mem_mb_per_s = 1200,
            .clock_mhz = 75}},
    Preset{"tiny",
           "A small compute unit that is quick to verilate, for tests and labs",
           {.lanes = 4,
            .wave_size = 16,
            .max_waves = 16,
            .max_groups = 4,
            .max_group_size = 256,
            .register_bytes = 128 * kb,
            .lds_banks = 8,
            .icache_bundles = 256,
            .l1_bytes = 2 * kb,
            .l2_bytes = 8 * kb,
            .lines_in_flight = 64,
            .mem_channels = 1,
            .mem_latency = 100,
            .mem_mb_per_s = 14400}},
};

const Preset& find_preset(std::string_view name) {
  if (const Preset* preset = find_named(preset_table, lower_case(trim(name)))) return *preset;
  throw Error(fmt::format("unknown GPU '{}'; the presets are {}", name, list_names(preset_table)));
}

/// Applies "KEY=VALUE" and says which key it was.
ShapeKey apply_setting(Shape& shape, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  const ShapeKey key = parse_key(setting.substr(0, equals));
  const std::string_view name = info(key).name;
  if (equals == std::string_view::npos) {
    throw Error(fmt::format("{0} needs a value, as in {0}={1}", name, value_text(shape, key)));
  }
  const std::string value = lower_case(trim(setting.substr(equals + 1)));
  if (key == ShapeKey::Scheduler) {
    const SchedulerInfo* policy = find_named(scheduler_table, value);
    if (policy == nullptr) {
      throw Error(fmt::format("unknown scheduler '{}'; the schedulers are {}", value,
                              list_names(scheduler_table)));
    }
    shape.scheduler = static_cast<std::uint32_t>(policy->code);
  } else if (const auto number = parse_number<std::uint32_t>(value)) {
    shape[key] = *number;
  } else {
    throw Error(fmt::format("{} must be a whole number below 2^32, not '{}'", name, value));
  }
  return key;
}

/// Moves the keys that were not set to where the others allow. A valid shape stays as it is.
void follow(Shape& shape, const ShapeValues& preset, std::bitset<shape_key_table.size()> set) {
  const auto given = [&](ShapeKey key) { return set.test(static_cast<std::size_t>(key)); };
  const auto adjust = [&](ShapeKey key, unsigned value) {
    if (!given(key)) shape[key] = value;
  };
  // Too few passes go back to the preset's number, and too many come down to the most.
  const unsigned fewest = given(ShapeKey::Simds) ? std::max(2U, shape.simds) : 2U;
  const unsigned passes =
      shape.passes() < fewest ? std::max(preset.wave_size / preset.lanes, fewest) : max_passes;
  const auto works = [&] { return shape.passes() >= fewest && shape.passes() <= max_passes; };
  if (!works()) adjust(ShapeKey::WaveSize, std::min(shape.lanes * passes, max_wave_size));
  if (!works()) adjust(ShapeKey::Lanes, std::max(shape.wave_size / passes, 1U));
  adjust(ShapeKey::Simds, std::clamp(shape.passes(), 1U, shape.simds));
  if (given(ShapeKey::MaxWaves)) adjust(ShapeKey::Simds, std::gcd(shape.simds, shape.max_waves));

  // Keep room for the groups that programs take for granted, unless that was given up.
  const bool sized = given(ShapeKey::MaxGroupSize);
  const unsigned items =
      sized ? shape.max_group_size : std::min(shape.max_group_size, usual_group_size);
  const unsigned waves = std::max(shape.max_waves, shape.waves_in_group(items));
  adjust(ShapeKey::MaxWaves,
         std::min((waves + shape.simds - 1) / shape.simds * shape.simds, max_wave_slots));
  adjust(ShapeKey::MaxGroups, std::min(shape.max_groups, shape.max_waves));
  adjust(ShapeKey::MaxGroupSize, std::min(shape.max_group_size, shape.max_waves * shape.wave_size));
  while (!sized && !has_useful_rows(shape) && shape.max_group_size > shape.wave_size) {
    shape.max_group_size = std::bit_floor(shape.max_group_size - 1);
  }
}

}  // namespace

std::span<const Preset> presets() { return preset_table; }

ShapeKey parse_key(std::string_view name) {
  if (const ShapeKeyInfo* key = find_named(shape_key_table, lower_case(trim(name))))
    return key->code;
  throw Error(fmt::format("unknown key '{}'; the keys are {}", name, list_names(shape_key_table)));
}

Shape make_shape(std::string_view preset, const std::vector<std::string>& settings) {
  const Preset& base = find_preset(preset);
  Shape shape{base.values, std::string(base.name)};
  std::bitset<shape_key_table.size()> set;
  for (const std::string& setting : settings)
    set.set(static_cast<std::size_t>(apply_setting(shape, setting)));
  validate_each_key(shape);
  follow(shape, base.values, set);
  validate(shape);
  return shape;
}

std::vector<std::string> settings_of(const Shape& shape) {
  const Preset* preset = find_named(preset_table, shape.preset);
  const Shape base{preset != nullptr ? preset->values : ShapeValues{}};
  std::vector<std::string> settings;
  for (const ShapeKeyInfo& key : shape_key_table) {
    if (shape[key.code] == base[key.code]) continue;
    settings.push_back(fmt::format("{}={}", key.name, value_text(shape, key.code)));
  }
  return settings;
}

std::string describe(const Shape& shape) {
  std::string text = shape.preset;
  for (const std::string& setting : settings_of(shape)) {
    text += (text == shape.preset ? " with " : ", ") + setting;
  }
  return text;
}

std::string value_text(const Shape& shape, ShapeKey key) {
  if (key == ShapeKey::Scheduler && shape.scheduler < scheduler_table.size()) {
    return std::string(scheduler_table.at(shape.scheduler).name);
  }
  if (key == ShapeKey::MemBase) return fmt::format("{:#x}", shape[key]);
  return std::to_string(shape[key]);
}

std::string config_package(const Shape& shape) {
  constexpr unsigned shape_words = 32;
  std::string text =
      "// The shape of the machine. Generated: choose another with --gpu and --set.\n"
      "package quintet_config_pkg;\n";
  std::string words;
  for (unsigned word = 0; word < shape_words; word++) {
    std::string name;
    if (word < shape_key_table.size() && shape_key_table.at(word).rtl) {
      const ShapeKeyInfo& key = shape_key_table.at(word);
      for (char previous = '_'; const char c : key.name) {
        if (c != '_') name += previous == '_' ? static_cast<char>(std::toupper(c)) : c;
        previous = c;
      }
      const std::string value = key.code == ShapeKey::MemBase
                                    ? fmt::format("32'h{:08x}", shape.mem_base)
                                    : std::to_string(shape[key.code]);
      text += fmt::format("  localparam int {} = {};  // {}\n", name, value, key.doc);
    }
    words += fmt::format("{}{}{}", word == 0 ? "" : ",", word % 6 == 0 ? "\n    " : " ",
                         name.empty() ? "0" : name);
  }
  return text + fmt::format(
                    "\n  // What the `shape` registers read.\n"
                    "  localparam int ShapeWords[{}] = '{{{}\n  }};\nendpackage\n",
                    shape_words, words);
}

}  // namespace quintet
