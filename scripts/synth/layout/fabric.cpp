#include "fabric.hpp"

#include <fmt/format.h>

#include <fstream>
#include <stdexcept>

namespace quintet::layout {
namespace {

// The database is an image of these records. They point to each other by distances in bytes.
template <typename T>
struct Pointer {
  std::int32_t bytes_ahead;
  [[nodiscard]] const T* get() const {
    return reinterpret_cast<const T*>(reinterpret_cast<const char*>(this) + bytes_ahead);
  }
};

template <typename T>
struct List {
  Pointer<T> first;
  std::int32_t size;
  const T& operator[](int index) const { return begin()[index]; }
  [[nodiscard]] const T* begin() const { return first.get(); }
  [[nodiscard]] const T* end() const { return begin() + size; }
};
using Unread = List<char>;

struct Offset {
  std::int16_t x, y;
  [[nodiscard]] Tile from(Tile tile) const { return {tile.x + x, tile.y + y}; }
};

struct SwitchRecord {
  Offset from_tile, to_tile;
  std::int16_t from_wire, to_wire, delay_class, types, trade, padding;
};

struct SwitchReference {
  Offset tile;
  std::int32_t index;
};

struct DelayRecord {
  std::int32_t least, most, least_a_load, most_a_load;
};

struct GradeRecord {
  Unread cells;
  List<DelayRecord> delay_classes;
};

struct ChipRecord {
  std::int32_t columns, rows, tiles, names;
  List<Fabric::TileRecord> tile_types;
  List<std::int32_t> type_of_tile;
  std::array<Unread, 5> clocks_and_pads;
  List<GradeRecord> grades;  // 6, 7 and 8.
};

const ChipRecord& chip(const std::vector<char>& database) {
  return *reinterpret_cast<const Pointer<ChipRecord>*>(database.data())->get();
}

bool is_of_this_part(const std::vector<char>& database) {
  if (database.size() < sizeof(ChipRecord)) return false;
  const auto start = *reinterpret_cast<const std::uint32_t*>(database.data());
  return start <= database.size() - sizeof(ChipRecord) && chip(database).columns == kColumns &&
         chip(database).rows == kRows;
}

Switch::Trade trade(const SwitchRecord& record) {
  const int changed = (record.trade ^ record.trade >> 2) & 3;  // Of the input's number.
  if (!(record.trade & 0x4000)) return Switch::Trade::None;
  return changed & 2 ? Switch::Trade::AcrossPairs : Switch::Trade::WithinPair;
}

}  // namespace

struct Fabric::WireRecord {
  Pointer<char> name;
  std::int32_t types;
  List<SwitchReference> switches_to, switches_from;
  Unread pins;
};

struct Fabric::TileRecord {
  Unread sites;
  List<WireRecord> wires;
  List<SwitchRecord> switches;
};

Fabric::Fabric(const std::filesystem::path& database)
    : database_(std::filesystem::file_size(database)) {
  std::ifstream(database, std::ios::binary).read(database_.data(), std::ssize(database_));
  if (!is_of_this_part(database_))
    throw std::runtime_error(database.string() + " is not the database of an LFE5U-85F");

  for (int tile = 0; tile < kTiles; ++tile) {
    first_wire_.push_back(static_cast<Wire>(middles_.size()));
    middles_.insert(middles_.end(), record(Tile::at(tile)).wires.size, tile);
  }
  starts_ = middles_;

  const auto& delay_classes = chip(database_).grades[2].delay_classes;
  for (Wire wire = 0; wire < wires(); ++wire) {
    first_switch_.push_back(static_cast<int>(switches_.size()));
    for (const SwitchReference& reference : record(wire).switches_to) {
      const Tile tile = reference.tile.from(middle(wire));
      const SwitchRecord& found = record(tile).switches[reference.index];
      const Wire from = wire_at(found.from_tile.from(tile), found.from_wire);
      if (std::string_view(record(from).name.get()).starts_with("G_")) continue;
      const DelayRecord& delay = delay_classes[found.delay_class];
      switches_.push_back({from, static_cast<std::uint16_t>(delay.most),
                           static_cast<std::uint8_t>(delay.most_a_load), trade(found)});
      starts_[wire] = tile.index();
    }
  }
  first_switch_.push_back(static_cast<int>(switches_.size()));
}

const Fabric::TileRecord& Fabric::record(Tile tile) const {
  return chip(database_).tile_types[chip(database_).type_of_tile[tile.index()]];
}

const Fabric::WireRecord& Fabric::record(Wire wire) const {
  return record(middle(wire)).wires[wire - first_wire_[middles_[wire]]];
}

Wire Fabric::find(Tile tile, std::string_view name) const {
  const auto& wires = record(tile).wires;
  const auto* found = std::ranges::find(wires, name, [](auto& wire) { return wire.name.get(); });
  if (found == wires.end())
    throw std::runtime_error(fmt::format("X{}/Y{} has no wire {}", tile.x, tile.y, name));
  return wire_at(tile, static_cast<int>(found - wires.begin()));
}

std::string Fabric::name(Wire wire) const {
  return fmt::format("X{}/Y{}/{}", middle(wire).x, middle(wire).y, record(wire).name.get());
}

std::string Fabric::name(Wire from, Wire to) const {
  for (const SwitchReference& reference : record(to).switches_to) {
    const Tile tile = reference.tile.from(middle(to));
    const SwitchRecord& found = record(tile).switches[reference.index];
    if (wire_at(found.from_tile.from(tile), found.from_wire) == from)
      return fmt::format("X{}/Y{}/{}_{}_{}->{}_{}_{}", tile.x, tile.y, found.from_tile.x,
                         found.from_tile.y, record(from).name.get(), found.to_tile.x,
                         found.to_tile.y, record(to).name.get());
  }
  throw std::logic_error(fmt::format("no switch leads from {} to {}", name(from), name(to)));
}

}  // namespace quintet::layout
