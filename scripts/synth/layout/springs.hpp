// What a placement costs, in a form that prices a macro's move quickly.
//
// Each link of the forecast is a spring between two macros, which costs the wires that it takes.
// Wires cost more in tiles that are short of them.
#pragma once

#include <span>
#include <vector>

#include "floor.hpp"
#include "forecast.hpp"

namespace quintet::layout {

class Springs {
 public:
  struct Spring {
    int other;  ///< A macro.
    int dx;     ///< From this macro's first tile to the other's, when it is slack.
    float weight;
  };

  explicit Springs(const Netlist& netlist);

  /// Forecasts anew. As macros move, the trees that the springs follow go out of date.
  void tie(const Floor& floor);

  [[nodiscard]] std::span<const Spring> of(int macro) const {
    return {springs_.data() + bodies_[macro].first, springs_.data() + bodies_[macro].last};
  }
  /// Where a macro would have to start for its spring to be slack.
  [[nodiscard]] Tile rest(const Spring& spring) const {
    return {bodies_[spring.other].tile.x - spring.dx, bodies_[spring.other].tile.y};
  }

  /// How much the cost would grow.
  [[nodiscard]] float cost_of_moving(int macro, Tile to) const;
  void move(int macro, Tile to) { bodies_[macro].tile = to; }

 private:
  struct Body {
    Tile tile;
    int first = 0, last = 0;  ///< Its springs.
    float wires = 0;          ///< That it needs in its own tile.
  };

  const Netlist& netlist_;
  Hurry hurry_;
  std::vector<Body> bodies_;  ///< By macro.
  std::vector<Spring> springs_;
  std::vector<float> surcharges_;  ///< On a wire, by tile.
  std::vector<float> wires_;       ///< wires_for(), by the index of the tile (dx, dy).
};

}  // namespace quintet::layout
