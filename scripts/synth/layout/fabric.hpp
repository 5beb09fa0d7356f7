// The part's wires and the switches between them, from nextpnr's chip database.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grid.hpp"

namespace quintet::layout {

using Wire = int;

/// One of the choices of the multiplexer that drives a wire.
struct Switch {
  /// A LUT's inputs can trade places, as its table can follow. That is a switch too.
  enum class Trade : std::uint8_t { None, WithinPair, AcrossPairs };

  Wire from = 0;
  std::uint16_t delay = 0;        ///< In picoseconds.
  std::uint8_t delay_a_load = 0;  ///< More, for each switch that takes from the same wire.
  Trade trade = Trade::None;
};

class Fabric {
 public:
  explicit Fabric(const std::filesystem::path& database);

  [[nodiscard]] int wires() const { return static_cast<int>(starts_.size()); }
  [[nodiscard]] Wire find(Tile tile, std::string_view name) const;

  /// Leaves out the clock network.
  [[nodiscard]] std::span<const Switch> switches_to(Wire wire) const {
    return {switches_.data() + first_switch_[wire], switches_.data() + first_switch_[wire + 1]};
  }
  [[nodiscard]] Tile start(Wire wire) const { return Tile::at(starts_[wire]); }
  [[nodiscard]] Tile middle(Wire wire) const { return Tile::at(middles_[wire]); }

  /// As nextpnr calls them.
  [[nodiscard]] std::string name(Wire wire) const;
  [[nodiscard]] std::string name(Wire from, Wire to) const;

  struct TileRecord;
  struct WireRecord;

 private:
  [[nodiscard]] Wire wire_at(Tile tile, int nth) const { return first_wire_[tile.index()] + nth; }
  [[nodiscard]] const TileRecord& record(Tile tile) const;
  [[nodiscard]] const WireRecord& record(Wire wire) const;

  std::vector<char> database_;
  std::vector<Wire> first_wire_;  ///< By tile.
  std::vector<std::uint16_t> starts_, middles_;
  std::vector<int> first_switch_;
  std::vector<Switch> switches_;
};

}  // namespace quintet::layout
