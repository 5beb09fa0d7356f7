#include <numeric>
#include <stdexcept>
#include <tuple>

#include "placer.hpp"

namespace quintet::layout {
namespace {

bool put_near(Floor& floor, int macro, int alignment, Tile wish) {
  for (int reach = 0; reach < kColumns + kRows; ++reach) {
    for (int dy = -reach; dy <= reach; ++dy) {
      for (const int side : {-1, 1}) {
        const Tile tile{wish.x + side * (reach - std::abs(dy)), wish.y + dy};
        for (int slot = 0; has_logic(tile) && slot < kSlotsInTile; slot += alignment)
          if (floor.try_put(macro, first_slot(tile) + slot)) return true;
      }
    }
  }
  return false;
}

}  // namespace

Floor legalize(const Netlist& netlist, const std::vector<Point>& wishes, Random& random) {
  // Those that are hardest to fit choose first.
  std::vector<int> order(wishes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  std::ranges::sort(order, std::greater{}, [&](int index) {
    const Macro& macro = netlist.macros[index];
    return std::tuple(macro.length, macro.members.size(), macro.kind == Kind::FlipFlop);
  });

  Floor floor(netlist);
  for (const int index : order) {
    const Macro& macro = netlist.macros[index];
    if (is_block(macro.kind))
      floor.starts[index] = first_slot(wishes[index].tile());
    else if (!put_near(floor, index, macro.alignment(), wishes[index].tile()))
      throw std::runtime_error("no room is left for " + netlist.cells[macro.members[0].cell].name);
  }
  return floor;
}

}  // namespace quintet::layout
