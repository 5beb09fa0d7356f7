#include "field.hpp"

#include <eigen3/Eigen/Core>
#include <numbers>

namespace quintet::layout {
namespace {

using Matrix = Eigen::MatrixXf;

/// The standing waves along one side of the grid, one to a row.
struct Waves {
  explicit Waves(int size)
      : frequency(Eigen::VectorXf::LinSpaced(size, 0, size - 1) * std::numbers::pi / size) {
    const Eigen::ArrayXXf phase =
        frequency * Eigen::RowVectorXf::LinSpaced(size, 0.5F, size - 0.5F);
    height = phase.cos() * std::sqrt(2.F / size);
    height.row(0) /= std::numbers::sqrt2;
    descent = frequency.asDiagonal() * Matrix(phase.sin() * std::sqrt(2.F / size));
  }
  Eigen::VectorXf frequency;
  Matrix height, descent;
};

/// Visits the four tiles around a point, each with its share of it.
void around(Point point, auto visit) {
  const int x = static_cast<int>(point.x), y = static_cast<int>(point.y);
  const float right = point.x - x, below = point.y - y;
  const int tile = Tile{x, y}.index();
  visit(tile, (1 - right) * (1 - below));
  visit(tile + 1, right * (1 - below));
  visit(tile + kColumns, (1 - right) * below);
  visit(tile + kColumns + 1, right * below);
}

}  // namespace

Field::Field(int tiles) : charges_(kTiles), room_(kTiles), field_(kTiles) {
  std::vector<Tile> logic;
  for (int tile = 0; tile < kTiles; ++tile)
    if (has_logic(Tile::at(tile))) logic.push_back(Tile::at(tile));
  std::ranges::sort(logic, {}, [](Tile tile) {
    return std::max(std::abs(tile.x - kColumns / 2), std::abs(tile.y - kRows / 2));
  });
  for (int n = 0; n < tiles; ++n) room_[logic[n].index()] = 1.F / tiles;
}

void Field::add(Point at, float charge) {
  around(at, [&](int tile, float share) { charges_[tile] += share * charge; });
}

void Field::solve() {
  static const Waves across(kColumns), down(kRows);
  Eigen::Map<Matrix> charges(charges_.data(), kColumns, kRows), room(room_.data(), kColumns, kRows);
  const Matrix waves = across.height * (charges - charges.sum() * room) * down.height.transpose();
  charges.setZero();

  // Poisson's equation divides each wave by the square of its frequency. The shortest are noise.
  const Eigen::ArrayXXf squares = across.frequency.cwiseAbs2().replicate(1, kRows) +
                                  down.frequency.cwiseAbs2().transpose().replicate(kColumns, 1);
  const Matrix potential = waves.array() / squares.max(1e-6F) * (-0.1F * squares).exp();
  const Matrix x = across.descent.transpose() * potential * down.height;
  const Matrix y = across.height.transpose() * potential * down.descent;
  for (int tile = 0; tile < kTiles; ++tile) field_[tile] = {x(tile), y(tile)};
}

Point Field::at(Point point) const {
  Point sum;
  around(point, [&](int tile, float share) { sum += share * field_[tile]; });
  return sum;
}

}  // namespace quintet::layout
