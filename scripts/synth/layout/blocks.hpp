// Gives the block RAMs, or the multipliers, sites of their own while the logic still moves.
#pragma once

#include <stdexcept>
#include <vector>

#include "netlist.hpp"
#include "point.hpp"

namespace quintet::layout {

class Blocks {
 public:
  Blocks(const Netlist& netlist, Kind kind)
      : sites_(kind == Kind::BlockRam ? ram_sites() : multiplier_sites()) {
    for (int macro = 0; macro < std::ssize(netlist.macros); ++macro)
      if (netlist.macros[macro].kind == kind) holders_.push_back(macro);
    if (holders_.size() > sites_.size()) throw std::runtime_error("the part has too few blocks");
    holders_.resize(sites_.size(), -1);
  }

  /// Any two trade sites if that suits them, and then each goes a share of the way to its site.
  void draw(std::vector<Point>& places, float share) {
    const auto way = [&](int macro, int site) { return Point::of(sites_[site]) - places[macro]; };
    const auto strain = [&](int holder, int site) {
      const Point left = holders_[holder] < 0 ? Point{} : way(holders_[holder], site);
      return left.x * left.x + left.y * left.y;
    };
    for (int a = 0; a < std::ssize(sites_); ++a)
      for (int b = 0; b < a; ++b)
        if (strain(a, b) + strain(b, a) < strain(a, a) + strain(b, b))
          std::swap(holders_[a], holders_[b]);
    for (int site = 0; site < std::ssize(sites_); ++site)
      if (const int macro = holders_[site]; macro >= 0) places[macro] += share * way(macro, site);
  }

 private:
  std::vector<Tile> sites_;
  std::vector<int> holders_;  ///< A macro for each site, or -1.
};

}  // namespace quintet::layout
