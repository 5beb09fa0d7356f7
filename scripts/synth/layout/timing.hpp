// Static timing analysis, which tells the placer and the router which arcs to hurry.
//
// Its cells are a rounded model of speed grade 8. The clock that counts comes from nextpnr.
#pragma once

#include <vector>

#include "netlist.hpp"

namespace quintet::layout {

using Picoseconds = float;

class Timing {
 public:
  /// Throws if the netlist has a combinational loop.
  explicit Timing(const Netlist& netlist);

  /// Takes the delay of each arc.
  void analyze(const std::vector<Picoseconds>& delays);

  /// The slowest path from a register to a register.
  [[nodiscard]] Picoseconds slowest() const { return slowest_; }
  /// The slowest of those that go through an arc, or 0 if it carries a constant.
  [[nodiscard]] Picoseconds path_through(int arc) const { return paths_[arc]; }

 private:
  /// From an arc through its cell to a net that the cell drives.
  struct Step {
    int net;
    Picoseconds delay;
  };

  const Netlist& netlist_;
  std::vector<std::vector<Step>> steps_;  ///< By arc.
  std::vector<int> order_;                ///< The nets, each after those that it depends on.
  std::vector<Picoseconds> paths_;
  Picoseconds slowest_ = 0;
};

}  // namespace quintet::layout
