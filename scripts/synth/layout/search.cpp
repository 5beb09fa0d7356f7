#include "search.hpp"

#include <cmath>
#include <stdexcept>

namespace quintet::layout {
namespace {

constexpr float kLongWirePrice = 1.6F;
constexpr float kGrudge = 0.5F;  // What a wire's price gains for each round and each user too many.
constexpr float kFirstCrowding = 0.5F;
constexpr float kCrowdingGrowth = 1.1F;
constexpr float kMostCrowding = 8;  // With more, urgent nets could no longer push others aside.
constexpr float kTileCost = 0.7F;   // More than the least, which makes the search greedy but quick.
constexpr Picoseconds kWireDelay = 250;

float cost_of(const Sink& sink, Picoseconds delay) { return sink.urgency * delay / kWireDelay; }

/// The likely cost of reaching a tile from the driver, by way of a branch.
float guess(const Sink& sink, int tiles, const Branch& branch) {
  return kTileCost * tiles + cost_of(sink, branch.delay + 60 * tiles);
}

}  // namespace

Search::Search(const Fabric& fabric) : fabric_(fabric), crowding_(kFirstCrowding) {
  for (Wire wire = 0; wire < fabric.wires(); ++wire) {
    const Tile start = fabric.start(wire);
    const bool inner = fabric.switches_to(wire).size() <= 4;  // It only leads to or from a pin.
    const bool is_long = distance(start, fabric.middle(wire)) > 1;
    wires_.push_back({.price = inner     ? 0.1F
                               : is_long ? kLongWirePrice
                                         : 1,
                      .x = static_cast<std::uint8_t>(start.x),
                      .y = static_cast<std::uint8_t>(start.y)});
  }
}

int Search::raise_prices() {
  crowding_ = std::min(crowding_ * kCrowdingGrowth, kMostCrowding);
  int shared = 0;
  for (WireState& wire : wires_) {
    if (wire.users <= 1) continue;
    wire.price += kGrudge * (wire.users - 1);
    ++shared;
  }
  return shared;
}

void Search::mend(Route& route, std::vector<Sink>& sinks, const std::vector<bool>& keep) {
  prune(route, sinks, keep);
  grow(route, sinks);

  std::vector<int> loads(route.size());
  for (std::size_t n = 1; n < route.size(); ++n) ++loads[route[n].parent];
  for (std::size_t n = 1; n < route.size(); ++n) {
    auto& [wire, parent, way, delay] = route[n];
    delay = route[parent].delay + way.delay + loads[parent] * way.delay_a_load;
  }
  for (Sink& sink : sinks) sink.delay = route[wires_[sink.wire].branch].delay;
  for (const Branch& branch : route) wires_[branch.wire].branch = -1;
}

void Search::prune(Route& route, const std::vector<Sink>& sinks, const std::vector<bool>& keep) {
  const int size = static_cast<int>(route.size());
  std::vector<bool> sound(size, true), wanted(size);
  for (int n = 0; n < size; ++n) {
    wires_[route[n].wire].branch = n;
    sound[n] = sound[route[n].parent] && !is_shared(route[n].wire);
  }
  for (std::size_t sink = 0; sink < sinks.size(); ++sink)
    if (const int n = wires_[sinks[sink].wire].branch; n >= 0 && sound[n] && keep[sink])
      wanted[n] = true;
  for (int n = size - 1; n > 0; --n)
    if (wanted[n]) wanted[route[n].parent] = true;

  Route kept{route.front()};
  for (int n = 1; n < size; ++n) {
    WireState& wire = wires_[route[n].wire];
    wire.branch = wanted[n] ? static_cast<int>(kept.size()) : -1;
    if (wanted[n])
      kept.emplace_back(route[n]).parent = wires_[route[n].way.from].branch;
    else
      --wire.users;
  }
  route = std::move(kept);
}

// As in Prim's algorithm, the sink that is nearest to the tree joins it next. Urgent ones go first.
void Search::grow(Route& route, const std::vector<Sink>& sinks) {
  struct Waiting {
    const Sink* sink;
    float cost = INFINITY;
    std::size_t nearest = 0;
  };
  std::vector<Waiting> waiting;
  for (const Sink& sink : sinks)
    if (wires_[sink.wire].branch < 0) waiting.push_back({&sink});

  for (std::size_t seen = 0; !waiting.empty(); waiting.pop_back()) {
    for (; seen < route.size(); ++seen) {
      const Tile tile = fabric_.middle(route[seen].wire);
      for (Waiting& one : waiting) {
        const WireState& pin = wires_[one.sink->wire];
        const float cost = guess(*one.sink, distance(tile, {pin.x, pin.y}), route[seen]);
        if (cost < one.cost) one = {one.sink, cost, seen};
      }
    }
    const auto next = std::ranges::min_element(waiting, {}, [](const Waiting& one) {
      return one.cost - (one.sink->urgency > 1 ? 20 * one.sink->urgency : 0);
    });
    const Sink& sink = *next->sink;
    if (wires_[sink.wire].branch < 0)  // The two flip-flops of a slice share their controls.
      join(route, find_joint(route, sink, route[next->nearest]), sink.wire);
    *next = waiting.back();
  }
}

// An A* search. It goes from the sink back to any branch, as the scarce wires are near the sink.
Wire Search::find_joint(const Route& route, const Sink& sink, const Branch& nearest) {
  const Tile towards = fabric_.middle(nearest.wire);
  float best = INFINITY;
  Wire joint = -1;
  wires_[sink.wire].search = ++search_;
  wires_[sink.wire].cost = 0;
  leads_.assign(1, {0, 0, sink.wire});

  while (!leads_.empty() && leads_.front().estimate < best) {
    const Lead lead = leads_.front();
    std::pop_heap(leads_.begin(), leads_.end());
    leads_.pop_back();
    if (lead.cost > wires_[lead.wire].cost) continue;

    for (const Switch& way : fabric_.switches_to(lead.wire)) {
      if (way.trade > sink.trade) continue;
      WireState& from = wires_[way.from];
      float cost = lead.cost + cost_of(sink, way.delay);
      if (from.branch >= 0) {
        cost += cost_of(sink, route[from.branch].delay);
        if (cost >= best) continue;
        best = cost;
        joint = way.from;
      } else {
        cost += from.price * (1 + crowding_ * from.users);
        if (from.search == search_ && from.cost <= cost) continue;
        const float estimate = cost + guess(sink, distance({from.x, from.y}, towards), nearest);
        if (estimate >= best) continue;
        leads_.push_back({estimate, cost, way.from});
        std::push_heap(leads_.begin(), leads_.end());
      }
      from.search = search_;
      from.cost = cost;
      from.next = lead.wire;
    }
  }
  if (joint < 0) throw std::runtime_error("no wire leads to " + fabric_.name(sink.wire));
  return joint;
}

void Search::join(Route& route, Wire joint, Wire sink) {
  for (Wire from = joint; from != sink; from = wires_[from].next) {
    const Wire wire = wires_[from].next;
    const Switch& way = *std::ranges::find(fabric_.switches_to(wire), from, &Switch::from);
    const int parent = wires_[from].branch;
    wires_[wire].branch = static_cast<int>(route.size());
    ++wires_[wire].users;
    route.push_back({wire, parent, way, route[parent].delay + way.delay});
  }
}

}  // namespace quintet::layout
