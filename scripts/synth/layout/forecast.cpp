#include "forecast.hpp"

#include <climits>

namespace quintet::layout {
namespace {

constexpr float kGoal = 0.93F;  // Paths above this share of the slowest are late.
constexpr float kHurry = 12;    // The weight that an arc gains for being twice as slow as that.
constexpr float kHurryKept = 0.98F;  // The share that it keeps from one look to the next.
constexpr Picoseconds kBlockPinDelay = 350;

Picoseconds likely_delay(const Netlist& netlist, const Arc& arc, const std::vector<Tile>& tiles) {
  if (arc.dedicated || arc.sink.port == "DI") return 0;
  const Pin& driver = netlist.driver(arc);
  const int far = distance(tiles[driver.cell], tiles[arc.sink.cell]);
  const int block_pins = is_block(netlist.kind(driver)) + is_block(netlist.kind(arc.sink));
  return 300 + 55 * far + 70 * std::min(far, 4) + kBlockPinDelay * block_pins;
}

}  // namespace

std::vector<Link> spanning_trees(const Netlist& netlist, const std::vector<Tile>& tiles) {
  struct Outsider {
    int cell;
    Tile tile;
    int distance = INT_MAX;
    int nearest = 0;
  };
  std::vector<Link> links;
  std::vector<Outsider> outside;
  for (const Net& net : netlist.nets) {
    for (const int index : net.arcs)
      if (const Arc& arc = netlist.arcs[index]; !arc.dedicated)
        outside.push_back({arc.sink.cell, tiles[arc.sink.cell]});
    for (int newest = net.driver.cell; !outside.empty(); outside.pop_back()) {
      const Tile tile = tiles[newest];
      Outsider* next = &outside.front();
      for (Outsider& pin : outside) {
        const int far = distance(pin.tile, tile);
        if (far < pin.distance) pin = {pin.cell, pin.tile, far, newest};
        if (pin.distance < next->distance) next = &pin;
      }
      links.push_back({next->nearest, next->cell});
      newest = next->cell;
      *next = outside.back();
    }
  }
  return links;
}

std::vector<float> demand(const std::vector<Link>& links, const std::vector<Tile>& tiles) {
  // A link's wires are shared out over its box and a margin. Only the corners are marked at first.
  std::vector<float> map(kTiles);
  for (const Link& link : links) {
    const auto [left, right] = std::minmax(tiles[link.from].x, tiles[link.to].x);
    const auto [top, bottom] = std::minmax(tiles[link.from].y, tiles[link.to].y);
    const int x0 = left - 1, x1 = right + 2, y0 = top - 1, y1 = bottom + 2;
    const float wires = kWiresForPin + wires_for(right - left, bottom - top);
    const float share = wires / ((x1 - x0) * (y1 - y0));
    map[Tile{x0, y0}.index()] += share;
    map[Tile{x1, y0}.index()] -= share;
    map[Tile{x0, y1}.index()] -= share;
    map[Tile{x1, y1}.index()] += share;
  }
  for (int tile = 0; tile < kTiles; ++tile)
    if (tile % kColumns != 0) map[tile] += map[tile - 1];
  for (int tile = kColumns; tile < kTiles; ++tile) map[tile] += map[tile - kColumns];
  return map;
}

std::vector<Link> Hurry::links(const std::vector<Tile>& tiles) {
  std::vector<Picoseconds> delays;
  for (const Arc& arc : netlist_.arcs) delays.push_back(likely_delay(netlist_, arc, tiles));
  timing_.analyze(delays);
  best_ = std::min(best_, timing_.slowest());

  std::vector<Link> links;
  for (int index = 0; index < std::ssize(weights_); ++index) {
    const Arc& arc = netlist_.arcs[index];
    const float late = std::max(0.F, timing_.path_through(index) / (kGoal * best_) - 1);
    weights_[index] = kHurryKept * weights_[index] + kHurry * late;
    if (weights_[index] > 0.01F && !arc.dedicated)
      links.push_back({netlist_.driver(arc).cell, arc.sink.cell, weights_[index]});
  }
  return links;
}

}  // namespace quintet::layout
