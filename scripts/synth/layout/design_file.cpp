#include "design_file.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <set>
#include <utility>

namespace quintet::layout {
namespace {

using nlohmann::json;

json net_at(const json& cell, const char* port) {
  return cell.at("connections").value(port, json::array());
}

/// None for the cells that are not placed here.
std::optional<Kind> kind_of(const json& cell) {
  const std::string type = cell.at("type"), mode = cell.at("parameters").value("MODE", "");
  if (type == "TRELLIS_IO" || type == "DCCA" || mode == "RAMW_BLOCK") return {};
  if (type == "TRELLIS_COMB")
    return mode == "CCU2" ? Kind::CarryLut : mode == "DPRAM" ? Kind::RamLut : Kind::Lut;
  if (type == "TRELLIS_RAMW") return Kind::RamWriter;
  if (type == "TRELLIS_FF") return Kind::FlipFlop;
  if (type == "DP16KD") return Kind::BlockRam;
  if (type == "MULT18X18D") return Kind::Multiplier;
  throw std::runtime_error("cannot place a cell of type " + type);
}

constexpr int kManyReaders = 8;

/// Decides which flip-flops share a slot with what feeds them. nextpnr pairs them with every LUT
/// and with no multiplexer. But one that many cells read is better off among those.
void pair_flip_flops(json& cells) {
  std::map<json, int> pins;
  std::set<json> multiplexers;
  for (const json& cell : cells) {
    for (const json& net : cell.at("connections")) ++pins[net];
    multiplexers.insert(net_at(cell, "OFX"));
  }
  for (json& cell : cells) {
    if (cell.at("type") != "TRELLIS_FF") continue;
    const bool was_paired = net_at(cell, "M").empty();
    const json input = net_at(cell, was_paired ? "DI" : "M");
    const bool paired =
        pins[net_at(cell, "Q")] <= kManyReaders && (was_paired || multiplexers.erase(input) != 0);
    cell["connections"][paired ? "DI" : "M"] = input;
    cell["connections"][paired ? "M" : "DI"] = json::array();
    cell["port_directions"].update({{"DI", "input"}, {"M", "input"}});
    cell["parameters"]["SD"] = paired ? "1 " : "0 ";
  }
}

std::vector<Cell> read_cells(const json& cells) {
  std::map<json, int> numbers;
  const auto number = [&](const json& key) {
    return numbers.try_emplace(key, numbers.size()).first->second;
  };

  std::vector<Cell> result;
  for (const auto& [name, cell] : cells.items()) {
    const auto kind = kind_of(cell);
    if (!kind) continue;
    const auto mode = [&](const char* key) { return cell.at("parameters").value(key, ""); };
    result.push_back({
        .name = name,
        .kind = *kind,
        .enable = number({net_at(cell, "CE"), mode("CEMUX")}),
        .reset = number({net_at(cell, "LSR"), mode("LSRMUX"), mode("SRMODE") == "ASYNC"}),
        .takes_m = !net_at(cell, "M").empty(),
    });
  }
  return result;
}

void read_nets(const json& cells, Netlist& netlist) {
  const auto for_pins = [&](const char* direction, auto visit) {
    for (int index = 0; index < std::ssize(netlist.cells); ++index) {
      const json& cell = cells.at(netlist.cells[index].name);
      for (const auto& [port, bits] : cell.at("connections").items())
        if (!bits.empty() && cell.at("port_directions").at(port) == direction)
          visit(Pin{index, port}, bits.front());
    }
  };

  std::map<int, int> net_of_bit;
  for_pins("output", [&](const Pin& pin, int bit) {
    net_of_bit[bit] = static_cast<int>(netlist.nets.size());
    netlist.nets.push_back({bit, pin, {}});
  });
  for_pins("input", [&](const Pin& pin, int bit) {
    if (net_of_bit.contains(bit)) netlist.connect(net_of_bit[bit], pin);
  });
}

std::string site_name(Kind kind, Slot slot) {
  const Tile tile = tile_of(slot);
  const char slice = "ABCD"[slot % kSlotsInTile / 2];
  const auto named = [&](const char* prefix, auto which) {
    return fmt::format("X{}/Y{}/{}{}", tile.x, tile.y, prefix, which);
  };
  switch (kind) {
    case Kind::BlockRam:
      return named("EBR", column_in_group(tile) / 2);
    case Kind::Multiplier:
      return named("MULT18_", column_in_group(tile));
    case Kind::RamWriter:
      return named("SLICE", fmt::format("{}.RAMW", slice));
    case Kind::FlipFlop:
      return named("SLICE", fmt::format("{}.FF{}", slice, slot % 2));
    default:
      return named("SLICE", fmt::format("{}.K{}", slice, slot % 2));
  }
}

/// nextpnr forgets unconnected ports as it loads a file, and then fails for want of these.
void keep_controls(json& multiplier) {
  constexpr int kUndriven = 1;  // Nets are numbered from 2.
  for (const char* control : {"CLK", "CE", "RST"}) {
    for (const int n : {0, 1, 2, 3}) {
      json& bits = multiplier["connections"][fmt::format("{}{}", control, n)];
      if (bits.empty()) bits = {kUndriven};
    }
  }
}

}  // namespace

DesignFile::DesignFile(const std::filesystem::path& path)
    : json_(json::parse(std::ifstream(path))) {
  json& cells = top().at("cells");
  pair_flip_flops(cells);
  netlist_.cells = read_cells(cells);
  read_nets(cells, netlist_);
  netlist_.form_macros();
}

void DesignFile::set_placement(const Placement& placement) {
  json& cells = top().at("cells");
  const auto put = [&](const std::string& name, Kind kind, Slot slot) {
    cells.at(name)["attributes"]["BEL"] = site_name(kind, slot);
  };
  for (int index = 0; index < std::ssize(placement); ++index) {
    const Cell& cell = netlist_.cells[index];
    put(cell.name, cell.kind, placement[index]);
    if (cell.kind == Kind::Multiplier) keep_controls(cells.at(cell.name));
    if (cell.kind == Kind::RamWriter) {  // Two empty cells hold the LUTs of its slice.
      const std::string ram = cell.name.substr(0, cell.name.rfind('$'));
      put(ram + "$RAMW_BLOCK0", Kind::Lut, placement[index]);
      put(ram + "$RAMW_BLOCK1", Kind::Lut, placement[index] + 1);
    }
  }
}

void DesignFile::set_routes(const Fabric& fabric, const std::vector<Route>& routes) {
  constexpr int kLocked = 5;
  std::map<int, std::vector<std::string>> wires;  // By bit.
  for (int net = 0; net < std::ssize(routes); ++net) {
    for (const Branch& branch : routes[net]) {
      auto& list = wires[netlist_.nets[net].bit];
      const auto way = list.empty() ? "" : fabric.name(branch.way.from, branch.wire);
      list.push_back(fmt::format("{};{};{}", fabric.name(branch.wire), way, kLocked));
    }
  }
  for (json& net : top().at("netnames"))
    if (const auto list = wires.find(net.at("bits").front()); list != wires.end())
      net["attributes"]["ROUTING"] = fmt::to_string(fmt::join(list->second, ";"));
}

void DesignFile::write(const std::filesystem::path& path) const {
  std::ofstream file(path);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << json_ << std::flush;
}

}  // namespace quintet::layout
