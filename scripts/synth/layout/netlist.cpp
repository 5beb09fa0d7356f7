#include "netlist.hpp"

#include <optional>

namespace quintet::layout {
namespace {

/// How many slots after its driver a sink must lie, if it must.
std::optional<int> forced_distance(const Pin& driver, const Pin& sink) {
  if (sink.port == "DI") return 0;    // A LUT and its flip-flop.
  if (sink.port == "FCI") return 1;   // A carry chain.
  if (sink.port == "F1") return -1;   // The two LUTs of a choice of four.
  if (sink.port == "FXA") return -1;  // A choice of eight takes from the next slice,
  if (sink.port == "FXB") return 1;   // and from its own.
  if (sink.port == "WD") return driver.port.back() - '0' - 4;  // A RAM's bit n, from slot 4 to n.
  return {};
}

}  // namespace

void Netlist::connect(int net, const Pin& sink) {
  const bool dedicated =
      sink.port.starts_with("WAD") || forced_distance(nets[net].driver, sink).value_or(0) != 0;
  nets[net].arcs.push_back(static_cast<int>(arcs.size()));
  arcs.push_back({net, sink, dedicated});
}

void Netlist::form_macros() {
  std::vector<std::vector<Macro::Member>> neighbours(cells.size());
  for (const Arc& arc : arcs) {
    if (const auto distance = forced_distance(driver(arc), arc.sink)) {
      neighbours[driver(arc).cell].push_back({arc.sink.cell, *distance});
      neighbours[arc.sink.cell].push_back({driver(arc).cell, -*distance});
    }
  }

  macro_of.assign(cells.size(), kNobody);
  for (int first = 0; first < std::ssize(cells); ++first) {
    if (macro_of[first] != kNobody) continue;
    macro_of[first] = static_cast<int>(macros.size());
    Macro& macro = macros.emplace_back(Macro{{{first, 0}}, Kind::FlipFlop});
    auto& members = macro.members;
    for (std::size_t done = 0; done < members.size(); ++done) {
      for (const auto& [next, distance] : neighbours[members[done].cell]) {
        if (macro_of[next] == kNobody) members.push_back({next, members[done].offset + distance});
        macro_of[next] = macro_of[first];
      }
    }

    const int least = std::ranges::min(members, {}, &Macro::Member::offset).offset;
    for (auto& [cell, offset] : members) {
      const Kind kind = cells[cell].kind;
      offset -= least;
      macro.length = std::max(macro.length, offset + (kind == Kind::RamWriter ? 2 : 1));
      if (kind != Kind::FlipFlop) macro.kind = kind;
    }
  }
}

}  // namespace quintet::layout
