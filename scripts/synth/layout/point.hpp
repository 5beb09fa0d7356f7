// A place or a force, in tiles and fractions of them.
#pragma once

#include <cmath>

#include "grid.hpp"

namespace quintet::layout {

struct Point {
  float x = 0;
  float y = 0;

  static Point of(Tile tile) { return {static_cast<float>(tile.x), static_cast<float>(tile.y)}; }
  [[nodiscard]] Tile tile() const {
    return {static_cast<int>(std::lrint(x)), static_cast<int>(std::lrint(y))};
  }

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(float scale, Point a) { return {scale * a.x, scale * a.y}; }
  Point& operator+=(Point other) { return *this = *this + other; }
};

}  // namespace quintet::layout
