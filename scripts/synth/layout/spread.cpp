// Rough placement by the electrostatic method: nets pull cells together, and cells repel each other
// like charges, ever more strongly. Where wires are scarce, cells swell and so take more room.
#include "field.hpp"
#include "forecast.hpp"
#include "placer.hpp"

namespace quintet::layout {
namespace {

constexpr int kSteps = 2000;
constexpr float kFirstPush = 3e-5F;
constexpr float kLastPush = 1;
constexpr float kFirstForecast = 0.4F;  // The share of the steps before which all is a blur.
constexpr float kFullest = 0.95F;       // The share of its LUTs that any tile is meant to use.
constexpr int kRoomyLuts = 6;           // In each tile, if the part has room for that.
constexpr float kFlipFlopArea = 0.3F;   // Of one without a LUT.
constexpr float kSwelling = 0.05F;      // In one forecast, where twice the mean of wires is wanted.

float geometric(float first, float last, float progress) {
  return first * std::pow(last / first, progress);
}

/// In LUTs.
float area_of(Kind kind, const Macro& macro) {
  if (macro.kind == Kind::FlipFlop) return kFlipFlopArea;
  if (kind == Kind::FlipFlop || is_block(kind)) return 0;
  return kind == Kind::RamWriter ? 2 : 1;
}

int luts_in(const Netlist& netlist) {
  int luts = 0;
  for (const Macro& macro : netlist.macros)
    if (macro.kind != Kind::FlipFlop && !is_block(macro.kind)) luts += macro.length;
  return luts;
}

class Spreader {
 public:
  Spreader(const Netlist& netlist, AllBlocks& blocks, Random& random)
      : netlist_(netlist),
        luts_(luts_in(netlist)),
        tiles_(std::min(kLogicTiles, luts_ / kRoomyLuts + 1)),
        field_(tiles_),
        hurry_(netlist),
        blocks_(blocks),
        speeds_(netlist.macros.size()),
        cells_(netlist.cells.size()) {
    std::normal_distribution<float> jitter;
    for (const Macro& macro : netlist.macros) {
      places_.push_back({kColumns / 2.F + jitter(random), kRows / 2.F + jitter(random)});
      for (const auto& member : macro.members)
        cells_[member.cell].area = area_of(netlist.cells[member.cell].kind, macro);
    }

    const auto macro_of = [&](int cell) { return netlist.macro_of[cell]; };
    for (const Net& net : netlist.nets) {
      std::vector<int> cells{net.driver.cell};
      for (const int arc : net.arcs) cells.push_back(netlist.arcs[arc].sink.cell);
      std::ranges::sort(cells, {}, macro_of);
      cells.erase(std::ranges::unique(cells, {}, macro_of).begin(), cells.end());
      if (cells.size() > 1) nets_.push_back(std::move(cells));
    }
  }

  std::vector<Point> run() {
    for (int step = 1; step <= kSteps; ++step) {
      const float progress = 1.F * step / kSteps;
      softness_ = geometric(8, 0.64F, progress);
      locate_cells();
      if (progress > kFirstForecast && step % 10 == 0) forecast();
      // A net with many pins needs more wire than the half-perimeter of its box.
      for (const auto& net : nets_) pull(net, std::max(1.F, 0.5F + std::sqrt(net.size() / 16.F)));
      for (const Link& link : hurried_) pull(std::array{link.from, link.to}, link.weight);
      push(geometric(kFirstPush, kLastPush, progress));
      move();
      for (Blocks& blocks : blocks_) draw_to_sites(blocks, progress * progress * progress);
    }
    return places_;
  }

 private:
  struct Particle {
    Point at, force;
    float stiffness = 0;  ///< How quickly the force changes as it moves.
    float area = 0;
    float swelling = 1;
  };

  void locate_cells() {
    for (std::size_t macro = 0; macro < places_.size(); ++macro) {
      for (const auto& [cell, offset] : netlist_.macros[macro].members) {
        cells_[cell].at = places_[macro] + Point::of({offset / kSlotsInTile, 0});
        cells_[cell].force = {};
        cells_[cell].stiffness = 0;
      }
    }
  }

  void forecast() {
    std::vector<Tile> tiles;
    for (const Particle& cell : cells_) tiles.push_back(cell.at.tile());
    hurried_ = hurry_.links(tiles);

    const auto wanted = demand(spanning_trees(netlist_, tiles), tiles);
    double mean = 0, area = 0, swollen = 0;
    for (const Tile& tile : tiles) mean += wanted[tile.index()] / tiles.size();
    for (const Particle& cell : cells_) area += cell.area, swollen += cell.area * cell.swelling;
    // All shrink alike if the swelling takes more than the spare room, and grow if it takes less.
    const double excess = swollen / area - kFullest * tiles_ * kSlotsInTile / luts_;
    for (std::size_t n = 0; n < cells_.size(); ++n) {
      const double change = kSwelling * (wanted[tiles[n].index()] / mean - 1) - excess / 2;
      cells_[n].swelling = std::clamp<float>(cells_[n].swelling + change, 1, 2);
    }
  }

  /// Shrinks the box around some cells. Its edges are soft, so that all near them are pulled.
  void pull(const auto& members, float weight) {
    for (const auto axis : {&Point::x, &Point::y}) {
      float low = INFINITY, high = -INFINITY, near_low = 0, near_high = 0;
      for (const int cell : members) {
        low = std::min(low, cells_[cell].at.*axis);
        high = std::max(high, cells_[cell].at.*axis);
      }
      nearness_.clear();
      for (const int cell : members) {
        const float at = cells_[cell].at.*axis;
        nearness_.emplace_back(std::exp((low - at) / softness_), std::exp((at - high) / softness_));
        near_low += nearness_.back().first;
        near_high += nearness_.back().second;
      }
      for (std::size_t n = 0; n < members.size(); ++n)
        cells_[members[n]].force.*axis +=
            weight * (nearness_[n].first / near_low - nearness_[n].second / near_high);
    }
    for (const int cell : members) cells_[cell].stiffness += members.size() == 2 ? weight : 1;
  }

  void push(float strength) {
    for (const Particle& cell : cells_) field_.add(cell.at, cell.area * cell.swelling);
    field_.solve();
    for (Particle& cell : cells_) {
      const float charge = strength * cell.area * cell.swelling;
      cell.force += charge * field_.at(cell.at);
      cell.stiffness += 4 * charge;
    }
  }

  void move() {
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const Macro& macro = netlist_.macros[index];
      Point force;
      float stiffness = 1;
      for (const auto& member : macro.members) {
        force += cells_[member.cell].force;
        stiffness += cells_[member.cell].stiffness;
      }
      speeds_[index] = 0.9F * speeds_[index] + 0.6F * softness_ / stiffness * force;
      const Point to = places_[index] + speeds_[index];
      const int more_tiles = (macro.length - 1) / kSlotsInTile;
      places_[index] = {std::clamp<float>(to.x, 2, kColumns - 3 - more_tiles),
                        std::clamp<float>(to.y, 2, kRows - 3)};
    }
  }

  void draw_to_sites(Blocks& blocks, float share) {
    blocks.trade([&](int macro, Tile site) {
      const Point way = Point::of(site) - places_[macro];
      return cells_[netlist_.macros[macro].members[0].cell].stiffness *
             (way.x * way.x + way.y * way.y);
    });
    blocks.for_each([&](int macro, Tile site) {
      places_[macro] += share * (Point::of(site) - places_[macro]);
    });
  }

  const Netlist& netlist_;
  int luts_;
  int tiles_;  ///< That the design is to cover.
  Field field_;
  Hurry hurry_;
  AllBlocks& blocks_;
  std::vector<std::vector<int>> nets_;  ///< Their cells, one for each macro.
  std::vector<Link> hurried_;
  std::vector<Point> places_, speeds_;  ///< By macro.
  std::vector<Particle> cells_;
  std::vector<std::pair<float, float>> nearness_;
  float softness_ = 0;  ///< In tiles.
};

}  // namespace

std::vector<Point> spread(const Netlist& netlist, AllBlocks& blocks, Random& random) {
  return Spreader(netlist, blocks, random).run();
}

}  // namespace quintet::layout
