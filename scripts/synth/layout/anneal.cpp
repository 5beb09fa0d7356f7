// Fine placement by simulated annealing. A move trades the contents of two runs of slots.
#include <cmath>

#include "placer.hpp"
#include "springs.hpp"

namespace quintet::layout {
namespace {

constexpr int kSweeps = 300;
constexpr int kTriesInSweep = 6;      // For each macro.
constexpr float kBlockSweeps = 0.6F;  // The share in which blocks move. Logic needs time to follow.
constexpr float kHottest = 2;         // In wires.
constexpr float kColdest = 0.4F;
constexpr int kFarthest = 8;  // A longer leap could make a slow path of one that has no spring.

struct Move {
  Slot from, to;
  int length;
  bool luts;        ///< They trade, and with them the flip-flops that are paired with them.
  bool flip_flops;  ///< All of them trade.
};

class Annealer {
 public:
  Annealer(const Netlist& netlist, Floor& floor, Random& random)
      : netlist_(netlist), floor_(floor), random_(random), springs_(netlist) {}

  void run(AllBlocks& all_blocks) {
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      temperature_ = kHottest * std::pow(kColdest / kHottest, 1.F * sweep / kSweeps);
      springs_.tie(floor_);
      if (sweep % 4 == 0 && sweep < kBlockSweeps * kSweeps)
        for (Blocks& blocks : all_blocks) rearrange(blocks);
      for (Slot slot = 0; slot < kSlots; ++slot) {
        for (int n = 0; n < kTriesInSweep; ++n) {
          if (!floor_.continues(slot)) nudge(floor_.luts[slot].macro);
          if (!floor_.paired(slot)) nudge(floor_.flip_flops[slot].macro);
        }
      }
    }
  }

 private:
  int below(std::size_t limit) { return static_cast<int>(random_() * limit >> 32); }
  bool one_in(int many) { return below(many) == 0; }

  void rearrange(Blocks& blocks) {
    blocks.trade([&](int macro, Tile site) { return springs_.cost_of_moving(macro, site); });
    blocks.for_each([&](int macro, Tile site) { put(macro, first_slot(site)); });
  }

  /// A tile near the macro, or near one that it has a spring to.
  Tile aim(int macro) {
    const auto springs = springs_.of(macro);
    const Tile from = tile_of(floor_.starts[macro]);
    const bool drawn = !springs.empty() && one_in(3);
    const Tile near = drawn ? springs_.rest(springs[below(springs.size())]) : from;
    const int reach = drawn ? below(2) : one_in(3) ? 3 : 1;
    const auto along = [&](int start, int goal) {
      return std::clamp(goal, start - kFarthest, start + kFarthest) + below(2 * reach + 1) - reach;
    };
    return {along(from.x, near.x), along(from.y, near.y)};
  }

  /// Tries a move of the macro or, now and then, of a wider run that it is in.
  void nudge(int index) {
    if (index == kNobody) return;
    const Macro& macro = netlist_.macros[index];
    const int least = (macro.length + macro.alignment() - 1) & -macro.alignment();
    const int length = std::max(least, !one_in(7) ? 1 : !one_in(4) ? 2 : 4 << below(2));
    const int alignment = std::min(length, kSlotsInTile);
    const bool luts = macro.kind != Kind::FlipFlop || (length > 1 && one_in(2));
    const bool flip_flops = macro.kind == Kind::FlipFlop || length > kSlotsInTile || one_in(2);

    const Tile to = aim(index);
    if (!has_logic(to) || !has_logic({to.x + (length - 1) / kSlotsInTile, to.y})) return;
    const Move move{floor_.starts[index] & -alignment,
                    first_slot(to) + (below(kSlotsInTile) & -alignment), length, luts, flip_flops};
    if (tile_of(move.from) != to && keeps_macros_whole(move)) attempt(move);
  }

  [[nodiscard]] bool keeps_macros_whole(const Move& move) const {
    if (!move.luts) {
      for (int n = 0; n < move.length; ++n)
        if (floor_.paired(move.from + n) || floor_.paired(move.to + n)) return false;
      return true;
    }
    const auto cuts = [&](Slot start) {
      return floor_.continues(start) || floor_.continues(start + move.length);
    };
    // A long chain may slide along itself by one tile. The tile in its way goes to its other end.
    const int shift = move.to - move.from;
    if (std::abs(shift) >= move.length) return !cuts(move.from) && !cuts(move.to);
    return std::abs(shift) == kSlotsInTile && !cuts(move.from) &&
           !floor_.continues(shift < 0 ? move.to : move.to + move.length);
  }

  /// Slot by slot, from the leading end. Trading in the opposite order undoes it.
  void trade(const Move& move, bool undo) {
    for (int step = 0; step < move.length; ++step) {
      const int n = (move.to < move.from) != undo ? step : move.length - 1 - step;
      const Slot a = move.from + n, b = move.to + n;
      if (move.flip_flops || floor_.paired(a) || floor_.paired(b))
        std::swap(floor_.flip_flops[a], floor_.flip_flops[b]);
      if (move.luts) std::swap(floor_.luts[a], floor_.luts[b]);
    }
  }

  /// Tells the macros that were traded where they are, and returns how much the cost has grown.
  float follow(const Move& move) {
    float change = 0;
    const auto found = [&](int macro, Slot start) {
      if (macro == kNobody || floor_.starts[macro] == start) return;
      moved_.emplace_back(macro, floor_.starts[macro]);
      change += springs_.cost_of_moving(macro, tile_of(start));
      put(macro, start);
    };
    for (const Slot first : {move.from, move.to}) {
      for (Slot slot = first; slot < first + move.length; ++slot) {
        if (!floor_.continues(slot)) found(floor_.luts[slot].macro, slot);
        if (!floor_.paired(slot)) found(floor_.flip_flops[slot].macro, slot);
      }
    }
    return change;
  }

  void put(int macro, Slot start) {
    floor_.starts[macro] = start;
    springs_.move(macro, tile_of(start));
  }

  void attempt(const Move& move) {
    moved_.clear();
    trade(move, false);
    if (floor_.allows(move.from, move.length) && floor_.allows(move.to, move.length) &&
        follow(move) <= temperature_ * std::exponential_distribution<float>()(random_))
      return;
    trade(move, true);
    for (const auto& [macro, start] : moved_) put(macro, start);
  }

  const Netlist& netlist_;
  Floor& floor_;
  Random& random_;
  Springs springs_;
  std::vector<std::pair<int, Slot>> moved_;  ///< Macros, and where they were.
  float temperature_ = 0;
};

}  // namespace

void anneal(const Netlist& netlist, Floor& floor, AllBlocks& blocks, Random& random) {
  Annealer(netlist, floor, random).run(blocks);
}

}  // namespace quintet::layout
