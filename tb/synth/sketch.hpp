// Small netlists, drawn by hand or at random.
#pragma once

#include <random>

#include "scripts/synth/layout/netlist.hpp"

namespace quintet::layout {

struct Sketch : Netlist {
  int add(Kind kind, int enable = 0, int reset = 0, bool takes_m = false) {
    cells.push_back({"cell " + std::to_string(cells.size()), kind, enable, reset, takes_m});
    return static_cast<int>(cells.size()) - 1;
  }

  /// Returns the arc.
  int wire(const Pin& from, const Pin& to) {
    auto net = std::ranges::find_if(nets, [&](const Net& known) {
      return known.driver.cell == from.cell && known.driver.port == from.port;
    });
    if (net == nets.end()) net = nets.insert(net, {0, from, {}});
    connect(static_cast<int>(net - nets.begin()), to);
    return static_cast<int>(arcs.size()) - 1;
  }

  /// These return the cells in the order of their slots.
  std::vector<int> chain(int length) {
    std::vector<int> luts{add(Kind::CarryLut)};
    while (std::ssize(luts) < length) {
      luts.push_back(add(Kind::CarryLut));
      wire({luts.back() - 1, "FCO"}, {luts.back(), "FCI"});
    }
    return luts;
  }

  std::vector<int> choice_of_four() {
    const int low = add(Kind::Lut, 0, 0, true), high = add(Kind::Lut);
    wire({high, "F"}, {low, "F1"});
    return {low, high};
  }

  std::vector<int> ram() {
    const int writer = add(Kind::RamWriter);
    std::vector<int> parts;
    for (int bit = 0; bit < 4; ++bit) {
      parts.push_back(add(Kind::RamLut));
      wire({writer, "WDO" + std::to_string(bit)}, {parts.back(), "WD"});
    }
    parts.push_back(writer);
    return parts;
  }
};

/// A pipeline with cells of every kind, whose stages read the registers of the stage before.
inline Sketch pipeline(int stages) {
  std::mt19937 random(stages);
  Sketch sketch;
  std::vector<int> registers{sketch.add(Kind::FlipFlop, 0, 0, true)};
  const auto any_register = [&] { return Pin{registers[random() % registers.size()], "Q"}; };

  for (int stage = 0; stage < stages; ++stage) {
    std::vector<int> luts = sketch.chain(2 + 2 * (stage % 12)), next;
    for (int n = 0; n < 12; ++n) luts.push_back(sketch.add(Kind::Lut));
    for (const int lut : luts) {
      next.push_back(sketch.add(Kind::FlipFlop, stage));
      sketch.wire({lut, "F"}, {next.back(), "DI"});
    }
    for (const auto& more : {sketch.choice_of_four(), sketch.ram()})
      for (const int cell : more)
        if (sketch.cells[cell].kind != Kind::RamWriter) luts.push_back(cell);
    for (const int lut : luts)
      for (const char* input : {"A", "B", "C", "D"}) sketch.wire(any_register(), {lut, input});

    const bool ram = stage % 2 == 0;
    const int block = sketch.add(ram ? Kind::BlockRam : Kind::Multiplier);
    next.push_back(sketch.add(Kind::FlipFlop, stages, stage % 3, true));
    sketch.wire(any_register(), {block, ram ? "DIA0" : "A0"});
    sketch.wire({block, ram ? "DOA0" : "P0"}, {next.back(), "M"});
    registers = next;
  }
  sketch.form_macros();
  return sketch;
}

}  // namespace quintet::layout
