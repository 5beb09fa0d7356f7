// Grows one net's route, a sink at a time, over wires whose prices the router sets.
#pragma once

#include <vector>

#include "fabric.hpp"
#include "timing.hpp"

namespace quintet::layout {

struct Branch {
  Wire wire = 0;
  int parent = 0;         ///< An earlier branch.
  Switch way{};           ///< From the parent.
  Picoseconds delay = 0;  ///< From the driver.
};

/// A net's tree of wires, which starts with its driver's.
using Route = std::vector<Branch>;

struct Sink {
  int arc = 0;
  Wire wire = 0;
  Switch::Trade trade{};  ///< The most that its cell allows.
  float urgency = 0;      ///< How many wires it would give for a wire's delay.
  Picoseconds delay = 0;  ///< From the driver.
};

class Search {
 public:
  explicit Search(const Fabric& fabric);

  /// Drops the branches that only lead to sinks for which `keep` is false or that are cut off by a
  /// shared wire. Then joins those sinks again, and sets the delays of all.
  void mend(Route& route, std::vector<Sink>& sinks, const std::vector<bool>& keep);

  [[nodiscard]] bool is_shared(Wire wire) const { return wires_[wire].users > 1; }

  /// Makes sharing dearer, and the wires that are shared now dearer for good. Returns their number.
  int raise_prices();

 private:
  struct WireState {
    float price = 0;
    std::int16_t users = 0;
    std::uint8_t x = 0, y = 0;  ///< Where it starts.
    int branch = -1;            ///< In the route that is being mended.
    int search = 0;             ///< The last one that came here, which set the next two.
    float cost = 0;             ///< Of the best way from here to the sink,
    Wire next = 0;              ///< which goes on by this wire.
  };
  struct Lead {
    float estimate, cost;
    Wire wire;
    bool operator<(const Lead& other) const { return estimate > other.estimate; }
  };

  void prune(Route& route, const std::vector<Sink>& sinks, const std::vector<bool>& keep);
  void grow(Route& route, const std::vector<Sink>& sinks);
  Wire find_joint(const Route& route, const Sink& sink, const Branch& nearest);
  void join(Route& route, Wire joint, Wire sink);

  const Fabric& fabric_;
  std::vector<WireState> wires_;
  std::vector<Lead> leads_;  ///< A heap.
  float crowding_;           ///< How much dearer each other user makes a wire.
  int search_ = 0;
};

}  // namespace quintet::layout
