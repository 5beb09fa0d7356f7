// Places a netlist in three steps, from rough to fine.
#pragma once

#include <random>
#include <vector>

#include "blocks.hpp"
#include "floor.hpp"
#include "point.hpp"

namespace quintet::layout {

using Random = std::mt19937;

/// A rough place for each macro's first slot. Blocks are on their sites.
std::vector<Point> spread(const Netlist& netlist, AllBlocks& blocks, Random& random);

/// Gives each macro the free place that is nearest to its wish. Throws if there is none.
Floor legalize(const Netlist& netlist, const std::vector<Point>& wishes, Random& random);

/// Moves macros about, to need fewer wires and to shorten the slow paths.
void anneal(const Netlist& netlist, Floor& floor, AllBlocks& blocks, Random& random);

inline Placement place(const Netlist& netlist, unsigned seed) {
  Random random(seed);
  AllBlocks blocks = all_blocks(netlist);
  Floor floor = legalize(netlist, spread(netlist, blocks, random), random);
  anneal(netlist, floor, blocks, random);
  return floor.placement();
}

}  // namespace quintet::layout
