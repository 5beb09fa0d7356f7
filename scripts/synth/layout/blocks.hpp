// Gives the block RAMs, or the multipliers, sites of their own while the logic still moves.
#pragma once

#include <stdexcept>
#include <vector>

#include "netlist.hpp"

namespace quintet::layout {

class Blocks {
 public:
  Blocks(const Netlist& netlist, Kind kind)
      : sites_(kind == Kind::BlockRam ? ram_sites() : multiplier_sites()) {
    for (int macro = 0; macro < std::ssize(netlist.macros); ++macro)
      if (netlist.macros[macro].kind == kind) holders_.push_back(macro);
    if (holders_.size() > sites_.size()) throw std::runtime_error("the part has too few blocks");
    holders_.resize(sites_.size(), kNobody);
  }

  /// Lets any two trade sites if that lowers the sum of `cost(macro, tile)`.
  void trade(auto cost) {
    const auto cost_at = [&](int holder, int site) {
      return holders_[holder] == kNobody ? 0 : cost(holders_[holder], sites_[site]);
    };
    for (int a = 0; a < std::ssize(sites_); ++a)
      for (int b = 0; b < a; ++b)
        if (cost_at(a, b) + cost_at(b, a) < cost_at(a, a) + cost_at(b, b))
          std::swap(holders_[a], holders_[b]);
  }

  /// Calls `visit(macro, tile)` for each.
  void for_each(auto visit) const {
    for (int site = 0; site < std::ssize(sites_); ++site)
      if (holders_[site] != kNobody) visit(holders_[site], sites_[site]);
  }

 private:
  std::vector<Tile> sites_;
  std::vector<int> holders_;  ///< A macro for each site.
};

using AllBlocks = std::array<Blocks, 2>;

inline AllBlocks all_blocks(const Netlist& netlist) {
  return {Blocks(netlist, Kind::BlockRam), Blocks(netlist, Kind::Multiplier)};
}

}  // namespace quintet::layout
