#include "springs.hpp"

#include <cmath>

namespace quintet::layout {
namespace {

constexpr float kPlenty = 34;       // A tile has 64 wires. Up to so many are easy to come by,
constexpr float kSurcharge = 0.1F;  // and each further one makes all dearer by this.

}  // namespace

Springs::Springs(const Netlist& netlist) : netlist_(netlist), hurry_(netlist), surcharges_(kTiles) {
  for (int tile = 0; tile < kTiles; ++tile)
    wires_.push_back(wires_for(Tile::at(tile).x, Tile::at(tile).y));
}

void Springs::tie(const Floor& floor) {
  std::vector<Tile> tiles;
  for (const Slot slot : floor.placement()) tiles.push_back(tile_of(slot));
  bodies_.clear();
  for (const Slot start : floor.starts) bodies_.push_back({tile_of(start)});
  const auto body = [&](int cell) -> Body& { return bodies_[netlist_.macro_of[cell]]; };

  std::vector<Link> links = spanning_trees(netlist_, tiles);
  const auto wanted = demand(links, tiles);
  for (int tile = 0; tile < kTiles; ++tile) {
    const float due = kSurcharge * std::max(0.F, wanted[tile] - kPlenty);
    surcharges_[tile] = std::lerp(surcharges_[tile], due, 0.1F);
  }
  for (Link& link : links) {
    const Tile a = tiles[link.from], b = tiles[link.to];
    for (const Tile tile : {a, b, Tile{(a.x + b.x) / 2, (a.y + b.y) / 2}})
      link.weight += surcharges_[tile.index()] / 3;
    const float nearby =
        wires_for(std::min(std::abs(a.x - b.x), 3), std::min(std::abs(a.y - b.y), 3));
    for (const int cell : {link.from, link.to}) body(cell).wires += (kWiresForPin + nearby) / 2;
  }
  for (const Link& link : hurry_.links(tiles)) links.push_back(link);
  std::erase_if(links, [&](const Link& link) { return &body(link.from) == &body(link.to); });

  // A counting sort, by macro.
  for (const Link& link : links)
    for (const int cell : {link.from, link.to}) ++body(cell).last;
  int total = 0;
  for (Body& each : bodies_) each.first = each.last = total += each.last;
  springs_.resize(total);
  const auto column = [&](int cell) { return tiles[cell].x - body(cell).tile.x; };
  for (const Link& link : links)
    for (const auto& [from, to] : {std::pair(link.from, link.to), std::pair(link.to, link.from)})
      springs_[--body(from).first] = {netlist_.macro_of[to], column(from) - column(to),
                                      link.weight};
}

float Springs::cost_of_moving(int macro, Tile to) const {
  const Tile from = bodies_[macro].tile;
  const auto wires = [&](Tile a, Tile b) {
    return wires_[Tile{std::abs(a.x - b.x), std::abs(a.y - b.y)}.index()];
  };
  float change = bodies_[macro].wires * (surcharges_[to.index()] - surcharges_[from.index()]);
  for (const Spring& spring : of(macro))
    change += spring.weight * (wires(to, rest(spring)) - wires(from, rest(spring)));
  return change;
}

}  // namespace quintet::layout
