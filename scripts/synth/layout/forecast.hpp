// Foresees the wires that a placement will need, and where they will be scarce or slow.
#pragma once

#include <cmath>
#include <vector>

#include "netlist.hpp"
#include "timing.hpp"

namespace quintet::layout {

/// About how many wires it takes to go so far. A wire spans one, two or six tiles.
inline float wires_for(int dx, int dy) {
  const auto along = [](int tiles) { return tiles == 0 ? 0 : 0.3F + 0.3F * tiles; };
  return dx + dy == 0 ? 0 : 0.4F + along(dx) + along(dy);
}
/// And to reach a pin from within its tile.
constexpr float kWiresForPin = 0.3F;

/// Two cells that had better be near each other.
struct Link {
  int from = 0;
  int to = 0;
  float weight = 1;
};

/// The minimum spanning tree of each net, which its route will resemble. `tiles` is by cell.
std::vector<Link> spanning_trees(const Netlist& netlist, const std::vector<Tile>& tiles);

/// The wires that each tile will be asked for.
std::vector<float> demand(const std::vector<Link>& links, const std::vector<Tile>& tiles);

/// Links the ends of the arcs on slow paths, the more strongly the longer they have been slow.
class Hurry {
 public:
  explicit Hurry(const Netlist& netlist)
      : netlist_(netlist), timing_(netlist), weights_(netlist.arcs.size()) {}

  std::vector<Link> links(const std::vector<Tile>& tiles);

 private:
  const Netlist& netlist_;
  Timing timing_;
  Picoseconds best_ = INFINITY;  ///< The slowest path, at its best so far.
  std::vector<float> weights_;   ///< By arc.
};

}  // namespace quintet::layout
