// A packed netlist: cells of the kinds that the part has, and the arcs between their ports.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grid.hpp"

namespace quintet::layout {

enum class Kind : std::uint8_t { Lut, CarryLut, RamLut, RamWriter, FlipFlop, BlockRam, Multiplier };

inline bool is_block(Kind kind) { return kind == Kind::BlockRam || kind == Kind::Multiplier; }

struct Cell {
  std::string name;
  Kind kind{};
  int enable = 0;        ///< Of a flip-flop. Equal numbers stand for equal controls.
  int reset = 0;         ///< Likewise.
  bool takes_m = false;  ///< A slot has one M input, for its multiplexer or for its flip-flop.
};

struct Pin {
  int cell = 0;
  std::string port;
};

/// The way from a net's driver to one of its sinks.
struct Arc {
  int net = 0;
  Pin sink;
  bool dedicated = false;  ///< Has a wire of its own, such as a carry.
};

struct Net {
  int bit = 0;  ///< Its number in the file.
  Pin driver;
  std::vector<int> arcs;
};

/// Cells that wires of their own join, and that therefore move as one.
struct Macro {
  struct Member {
    int cell = 0;
    int offset = 0;  ///< In slots.
  };
  std::vector<Member> members;
  Kind kind{};     ///< Of any member but a flip-flop, if it has such a one.
  int length = 1;  ///< In slots.

  /// Its first slot is a multiple of this.
  [[nodiscard]] int alignment() const { return length > kSlotsInTile / 2 ? kSlotsInTile : length; }
};

constexpr int kNobody = -1;  ///< In place of a macro.

/// Lacks the clock, which nextpnr routes.
struct Netlist {
  std::vector<Cell> cells;
  std::vector<Net> nets;
  std::vector<Arc> arcs;
  std::vector<Macro> macros;
  std::vector<int> macro_of;  ///< By cell.

  [[nodiscard]] const Pin& driver(const Arc& arc) const { return nets[arc.net].driver; }
  [[nodiscard]] Kind kind(const Pin& pin) const { return cells[pin.cell].kind; }

  /// Adds an arc.
  void connect(int net, const Pin& sink);
  /// Finds the cells that must lie side by side, which nextpnr's JSON does not record.
  void form_macros();
};

using Placement = std::vector<Slot>;  ///< By cell.

}  // namespace quintet::layout
