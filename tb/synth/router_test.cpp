#include "scripts/synth/layout/router.hpp"

#include <catch2/catch.hpp>
#include <set>

#include "scripts/synth/layout/placer.hpp"
#include "tb/synth/sketch.hpp"

using namespace quintet::layout;

namespace {

const Fabric& fabric() {
  static const Fabric fabric = [] {
    const std::filesystem::recursive_directory_iterator files(QUINTET_BINARY_DIR "/tools/nextpnr");
    for (const auto& file : files)
      if (file.path().filename() == "chipdb-85k.bin") return Fabric(file);
    throw std::runtime_error("nextpnr has no chip database");
  }();
  return fabric;
}

/// All in one heap, which leaves the nets plenty to fight over.
Placement heaped(const Sketch& sketch) {
  std::vector<Point> wishes(sketch.macros.size(), {60, 40});
  for (const Blocks& blocks : all_blocks(sketch))
    blocks.for_each([&](int macro, Tile site) { wishes[macro] = Point::of(site); });
  Random random;
  return legalize(sketch, wishes, random).placement();
}

}  // namespace

TEST_CASE("nets reach their LUTs on wires of their own, by inputs that may trade", "[router]") {
  const Sketch sketch = pipeline(20);
  const Placement slots = heaped(sketch);

  const auto routes = route(fabric(), sketch, slots);

  std::set<Wire> used;
  for (const Route& tree : routes) {
    for (std::size_t n = 1; n < tree.size(); ++n) {
      REQUIRE(used.insert(tree[n].wire).second);
      REQUIRE_NOTHROW(fabric().name(tree[tree[n].parent].wire, tree[n].wire));
    }
  }

  int traded = 0;
  for (const Arc& arc : sketch.arcs) {
    const auto& [cell, port] = arc.sink;
    if (port != "A" && port != "B" && port != "C" && port != "D") continue;
    const std::string pin = port + std::to_string(slots[cell] % 8) + "_SLICE";
    const Route& tree = routes[arc.net];
    const auto end =
        std::ranges::find(tree, fabric().find(tile_of(slots[cell]), pin), &Branch::wire);
    REQUIRE(end != tree.end());

    const int wanted = port[0] - 'A', got = *(fabric().name(end->way.from).end() - 2) - 'A';
    if (sketch.cells[cell].kind == Kind::RamLut) REQUIRE(got == wanted);
    if (sketch.cells[cell].kind == Kind::CarryLut) REQUIRE(got / 2 == wanted / 2);
    traded += got != wanted;
  }
  CHECK(traded > 0);
}

TEST_CASE("nets that cannot agree are refused", "[router]") {
  Sketch sketch;
  const int a = sketch.add(Kind::FlipFlop), b = sketch.add(Kind::FlipFlop);
  sketch.wire({a, "Q"}, {b, "CE"});
  sketch.wire({b, "Q"}, {a, "CE"});
  const Slot slice = first_slot({30, 30});

  CHECK_THROWS_WITH(route(fabric(), sketch, {slice, slice + 1}), Catch::Contains("does not route"));
}

TEST_CASE("another file is not taken for the chip database", "[router]") {
  CHECK_THROWS_WITH(Fabric(QUINTET_SOURCE_DIR "/README.md"), Catch::Contains("not the database"));
}
