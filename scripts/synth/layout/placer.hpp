// Places a netlist in three steps, from rough to fine.
#pragma once

#include <random>
#include <vector>

#include "floor.hpp"
#include "point.hpp"
#include "timing.hpp"

namespace quintet::layout {

using Random = std::mt19937;

/// A rough place for each macro's first slot. Blocks are on their sites.
std::vector<Point> spread(const Netlist& netlist, Picoseconds goal, Random& random);

/// Gives each macro the free place that is nearest to its wish. Throws if there is none.
Floor legalize(const Netlist& netlist, const std::vector<Point>& wishes, Random& random);

/// Moves macros about, to need fewer wires and to bring slow paths nearer to `goal`.
void anneal(const Netlist& netlist, Floor& floor, Picoseconds goal, Random& random);

inline Placement place(const Netlist& netlist, Picoseconds goal, unsigned seed) {
  Random random(seed);
  Floor floor = legalize(netlist, spread(netlist, goal, random), random);
  anneal(netlist, floor, goal, random);
  return floor.placement();
}

}  // namespace quintet::layout
