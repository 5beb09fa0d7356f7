// Which macro holds each LUT and flip-flop of the part, and whether the tiles allow that.
#pragma once

#include <vector>

#include "netlist.hpp"

namespace quintet::layout {

class Floor {
 public:
  struct Lut {
    int macro = kNobody;
    bool takes_m = false;
  };
  struct FlipFlop {
    int macro = kNobody;
    int enable = 0;
    int reset = 0;
    bool takes_m = false;
  };

  explicit Floor(const Netlist& netlist);

  /// Puts a macro down if it fits there. Not for blocks.
  bool try_put(int index, Slot start);

  /// Whether the flip-flops of the tiles that these slots touch can share their controls.
  [[nodiscard]] bool allows(Slot start, int length) const;

  /// Whether one macro has both this slot's LUT and the one before.
  [[nodiscard]] bool continues(Slot slot) const {
    return luts[slot].macro != kNobody && luts[slot].macro == luts[slot - 1].macro;
  }
  /// Whether one macro has both this slot's LUT and its flip-flop.
  [[nodiscard]] bool paired(Slot slot) const {
    return luts[slot].macro != kNobody && luts[slot].macro == flip_flops[slot].macro;
  }

  [[nodiscard]] Placement placement() const;

  std::vector<Lut> luts;             ///< By slot.
  std::vector<FlipFlop> flip_flops;  ///< By slot.
  std::vector<Slot> starts;          ///< By macro.

 private:
  const Netlist& netlist_;
};

}  // namespace quintet::layout
