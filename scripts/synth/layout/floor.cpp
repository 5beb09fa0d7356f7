#include "floor.hpp"

namespace quintet::layout {

Floor::Floor(const Netlist& netlist)
    : luts(kSlots), flip_flops(kSlots), starts(netlist.macros.size()), netlist_(netlist) {}

bool Floor::try_put(int index, Slot start) {
  const Macro& macro = netlist_.macros[index];
  const Slot end = start + macro.length;
  const bool needs_luts = macro.kind != Kind::FlipFlop;
  for (Slot slot = start; slot < end; ++slot)
    if (!has_logic(tile_of(slot)) || (needs_luts && luts[slot].macro != kNobody)) return false;
  for (const auto& [cell, offset] : macro.members)
    if (netlist_.cells[cell].kind == Kind::FlipFlop && flip_flops[start + offset].macro != kNobody)
      return false;

  starts[index] = start;
  for (Slot slot = start; needs_luts && slot < end; ++slot) luts[slot].macro = index;
  for (const auto& member : macro.members) {
    const Cell& cell = netlist_.cells[member.cell];
    if (cell.kind == Kind::FlipFlop)
      flip_flops[start + member.offset] = {index, cell.enable, cell.reset, cell.takes_m};
    else
      luts[start + member.offset].takes_m = cell.takes_m;
  }
  if (allows(start, macro.length)) return true;

  for (Slot slot = start; slot < end; ++slot) {
    if (luts[slot].macro == index) luts[slot] = {};
    if (flip_flops[slot].macro == index) flip_flops[slot] = {};
  }
  return false;
}

// A slice has one enable, and nextpnr gives a tile one reset.
bool Floor::allows(Slot start, int length) const {
  for (Slot first = start & -kSlotsInTile; first < start + length; first += kSlotsInTile) {
    const FlipFlop* previous = nullptr;
    for (Slot slot = first; slot < first + kSlotsInTile; ++slot) {
      const FlipFlop &here = flip_flops[slot], &partner = flip_flops[slot ^ 1];
      if (here.macro == kNobody) continue;
      if (here.takes_m && luts[slot].takes_m) return false;
      if (partner.macro != kNobody && partner.enable != here.enable) return false;
      if (previous != nullptr && previous->reset != here.reset) return false;
      previous = &here;
    }
  }
  return true;
}

Placement Floor::placement() const {
  Placement placement(netlist_.cells.size());
  for (std::size_t macro = 0; macro < starts.size(); ++macro)
    for (const auto& [cell, offset] : netlist_.macros[macro].members)
      placement[cell] = starts[macro] + offset;
  return placement;
}

}  // namespace quintet::layout
