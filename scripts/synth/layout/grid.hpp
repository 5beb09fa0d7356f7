// The floor of an LFE5U-85F: a grid of tiles, in rows of logic, block RAM or multipliers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace quintet::layout {

constexpr int kColumns = 127;
constexpr int kRows = 96;
constexpr int kTiles = kColumns * kRows;
constexpr std::array kRamRows{22, 46, 70, 82};
constexpr std::array kMultiplierRows{10, 34, 58};
constexpr int kLogicTiles = (kColumns - 4) * (kRows - 4 - kRamRows.size() - kMultiplierRows.size());

struct Tile {
  int x = 0;
  int y = 0;

  static Tile at(int index) { return {index % kColumns, index / kColumns}; }
  [[nodiscard]] int index() const { return y * kColumns + x; }
  bool operator==(const Tile&) const = default;
};

inline int distance(Tile a, Tile b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

inline bool has_logic(Tile tile) {
  return tile.x >= 2 && tile.x < kColumns - 2 && tile.y >= 2 && tile.y < kRows - 2 &&
         std::ranges::count(kRamRows, tile.y) + std::ranges::count(kMultiplierRows, tile.y) == 0;
}

/// A logic tile has four slices of two slots, and a slot has a LUT and a flip-flop. Slots are
/// numbered along the rows, as the carry chains run. A block is in the first slot of its first
/// tile.
using Slot = int;
constexpr int kSlotsInTile = 8;
constexpr int kSlots = kTiles * kSlotsInTile;

inline Tile tile_of(Slot slot) { return Tile::at(slot / kSlotsInTile); }
inline Slot first_slot(Tile tile) { return tile.index() * kSlotsInTile; }

/// Blocks come four to a group of nine columns.
constexpr std::array kGroupColumns{4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114};

inline std::vector<Tile> block_sites(const auto& rows, std::array<int, 4> offsets) {
  std::vector<Tile> sites;
  for (const int y : rows)
    for (const int x : kGroupColumns)
      for (const int offset : offsets) sites.push_back({x + offset, y});
  return sites;
}
inline std::vector<Tile> ram_sites() { return block_sites(kRamRows, {0, 2, 4, 6}); }
inline std::vector<Tile> multiplier_sites() { return block_sites(kMultiplierRows, {0, 1, 4, 5}); }

inline int column_in_group(Tile tile) {
  return tile.x - *(std::ranges::upper_bound(kGroupColumns, tile.x) - 1);
}

}  // namespace quintet::layout
