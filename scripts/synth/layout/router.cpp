#include "router.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace quintet::layout {
namespace {

constexpr int kMostRounds = 100;
constexpr int kAgreements = 5;      // Slow paths go on improving, so the fastest of these is kept.
constexpr float kLate = 0.93F;      // Paths above this share of the slowest are routed again.
constexpr float kUrgency = 5;       // Of a sink on a path that is just late.
constexpr float kUrgencyPower = 8;  // How steeply that falls for faster ones.
constexpr float kUrgencyKept = 0.9F;  // The share that lasts from one round to the next.

std::string wire_name(Kind kind, const std::string& port, int slot) {
  if (kind == Kind::BlockRam) return fmt::format("J{}_EBR", port);
  if (kind == Kind::Multiplier) return fmt::format("J{}_MULT18", port);
  if (kind == Kind::RamWriter) return fmt::format("{}{}_SLICE", port[0], slot + port[1] - '0');
  if (port == "OFX") return fmt::format("F{}{}_SLICE", "5X"[slot % 2], "ABCD"[slot / 2]);
  const bool one_a_slice = port == "CE" || port == "LSR" || port == "WRE";
  return fmt::format("{}{}_SLICE", port, one_a_slice ? slot / 2 : slot);
}

/// A carry treats the pairs of inputs differently, and a RAM's are its address.
Switch::Trade allowed_trade(Kind kind) {
  if (kind == Kind::Lut) return Switch::Trade::AcrossPairs;
  return kind == Kind::CarryLut ? Switch::Trade::WithinPair : Switch::Trade::None;
}

class Router {
 public:
  Router(const Fabric& fabric, const Netlist& netlist, const Placement& placement)
      : search_(fabric),
        timing_(netlist),
        routes_(netlist.nets.size()),
        sinks_(netlist.nets.size()),
        delays_(netlist.arcs.size()) {
    const auto wire_of = [&](const Pin& pin) {
      const Slot slot = placement[pin.cell];
      return fabric.find(tile_of(slot),
                         wire_name(netlist.kind(pin), pin.port, slot % kSlotsInTile));
    };
    for (int index = 0; index < std::ssize(netlist.arcs); ++index) {
      const Arc& arc = netlist.arcs[index];
      if (arc.dedicated) continue;
      if (sinks_[arc.net].empty()) {
        order_.push_back(arc.net);
        routes_[arc.net] = {{.wire = wire_of(netlist.driver(arc))}};
      }
      sinks_[arc.net].push_back({index, wire_of(arc.sink), allowed_trade(netlist.kind(arc.sink))});
    }
  }

  std::vector<Route> run() {
    std::mt19937 random;
    std::vector<Route> best;
    Picoseconds best_delay = INFINITY;
    int agreements = 0;
    for (int round = 1; round <= kMostRounds; ++round) {
      std::ranges::shuffle(order_, random);
      for (const int net : order_) mend(net, round == 1);
      const int shared = search_.raise_prices();
      timing_.analyze(delays_);
      fmt::print("round {}: {} wires are shared; {:.1f} MHz\n", round, shared,
                 1e6 / timing_.slowest());
      std::fflush(stdout);
      if (shared > 0) continue;
      if (timing_.slowest() < best_delay) best = routes_, best_delay = timing_.slowest();
      if (++agreements == kAgreements) break;
    }
    if (agreements == 0) throw std::runtime_error("the design does not route");
    return best;
  }

 private:
  void mend(int net, bool anew) {
    Route& route = routes_[net];
    std::vector<bool> keep;
    for (Sink& sink : sinks_[net]) {
      const float share = anew ? 0 : timing_.path_through(sink.arc) / timing_.slowest();
      const float urgency = kUrgency * std::pow(share / kLate, kUrgencyPower);
      sink.urgency = std::max(urgency, kUrgencyKept * sink.urgency);
      keep.push_back(!anew && share < kLate);
    }
    const auto shared = [&](const Branch& branch) { return search_.is_shared(branch.wire); };
    if (std::ranges::none_of(route, shared) && std::ranges::all_of(keep, std::identity{})) return;

    search_.mend(route, sinks_[net], keep);
    for (const Sink& sink : sinks_[net]) delays_[sink.arc] = sink.delay;
  }

  Search search_;
  Timing timing_;
  std::vector<Route> routes_;             ///< By net.
  std::vector<std::vector<Sink>> sinks_;  ///< By net.
  std::vector<int> order_;                ///< The nets that have any.
  std::vector<Picoseconds> delays_;       ///< By arc.
};

}  // namespace

std::vector<Route> route(const Fabric& fabric, const Netlist& netlist, const Placement& placement) {
  return Router(fabric, netlist, placement).run();
}

}  // namespace quintet::layout
