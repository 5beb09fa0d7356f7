#include "timing.hpp"

#include <limits>
#include <optional>
#include <ranges>
#include <stdexcept>

namespace quintet::layout {
namespace {

constexpr Picoseconds kSetup = 250;
constexpr Picoseconds kNever = -std::numeric_limits<Picoseconds>::infinity();

Picoseconds clock_to_output(Kind kind) {
  switch (kind) {
    case Kind::FlipFlop:
      return 400;
    case Kind::RamLut:
      return 720;
    case Kind::BlockRam:
      return 4260;
    default:
      return kNever;
  }
}

std::optional<Picoseconds> through(Kind kind, const std::string& from, const std::string& to) {
  if (kind == Kind::Multiplier) return 3070;
  if (kind != Kind::Lut && kind != Kind::CarryLut && kind != Kind::RamLut) return {};
  if (from == "A" || from == "B" || from == "C" || from == "D") return to == "F" ? 180 : 330;
  if (from == "FCI") return to == "F" ? 330 : 56;
  if (to == "OFX") return 180;
  return {};
}

}  // namespace

Timing::Timing(const Netlist& netlist)
    : netlist_(netlist), steps_(netlist.arcs.size()), paths_(netlist.arcs.size()) {
  std::vector<std::vector<int>> outputs(netlist.cells.size());
  for (int net = 0; net < std::ssize(netlist.nets); ++net)
    outputs[netlist.nets[net].driver.cell].push_back(net);

  std::vector<int> waiting_for(netlist.nets.size());
  for (int arc = 0; arc < std::ssize(netlist.arcs); ++arc) {
    const Pin& sink = netlist.arcs[arc].sink;
    for (const int net : outputs[sink.cell]) {
      const auto delay = through(netlist.kind(sink), sink.port, netlist.nets[net].driver.port);
      if (!delay) continue;
      steps_[arc].push_back({net, *delay});
      ++waiting_for[net];
    }
  }

  for (int net = 0; net < std::ssize(netlist.nets); ++net)
    if (waiting_for[net] == 0) order_.push_back(net);
  for (std::size_t done = 0; done < order_.size(); ++done)
    for (const int arc : netlist.nets[order_[done]].arcs)
      for (const Step& step : steps_[arc])
        if (--waiting_for[step.net] == 0) order_.push_back(step.net);
  if (order_.size() != netlist.nets.size())
    throw std::runtime_error("the netlist has a combinational loop");
}

void Timing::analyze(const std::vector<Picoseconds>& delays) {
  std::vector<Picoseconds> before(order_.size(), kNever), after(order_.size());
  for (const int net : order_) {
    const Kind kind = netlist_.kind(netlist_.nets[net].driver);
    before[net] = std::max(before[net], clock_to_output(kind));
    for (const int arc : netlist_.nets[net].arcs)
      for (const Step& step : steps_[arc])
        before[step.net] = std::max(before[step.net], before[net] + delays[arc] + step.delay);
  }

  slowest_ = 0;
  for (const int net : order_ | std::views::reverse) {
    for (const int arc : netlist_.nets[net].arcs) {
      Picoseconds rest = kSetup;
      for (const Step& step : steps_[arc]) rest = std::max(rest, step.delay + after[step.net]);
      after[net] = std::max(after[net], delays[arc] + rest);
      paths_[arc] = std::max(0.F, before[net] + delays[arc] + rest);
      slowest_ = std::max(slowest_, paths_[arc]);
    }
  }
}

}  // namespace quintet::layout
