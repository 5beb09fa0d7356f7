// The electric field of charges on the grid, which drives cells out of crowded tiles.
#pragma once

#include <vector>

#include "point.hpp"

namespace quintet::layout {

class Field {
 public:
  /// Opposite charges lie evenly on so many tiles of logic, those nearest to the part's middle.
  explicit Field(int tiles);

  void add(Point at, float charge);
  /// Finds the field of the charges that were added since the last call.
  void solve();
  [[nodiscard]] Point at(Point point) const;

 private:
  std::vector<float> charges_, room_;
  std::vector<Point> field_;
};

}  // namespace quintet::layout
