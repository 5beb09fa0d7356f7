#include "scripts/synth/layout/placer.hpp"

#include <catch2/catch.hpp>
#include <set>

#include "tb/synth/sketch.hpp"

using namespace quintet::layout;

TEST_CASE("cells that wires of their own join keep their order", "[placer]") {
  Sketch sketch;
  const auto chain = sketch.chain(10), ram = sketch.ram();
  auto eight = sketch.choice_of_four();
  for (const int lut : sketch.choice_of_four()) eight.push_back(lut);
  sketch.wire({eight[2], "OFX"}, {eight[1], "FXA"});
  sketch.wire({eight[0], "OFX"}, {eight[1], "FXB"});
  sketch.form_macros();

  Random random;
  const Placement slots = legalize(sketch, std::vector(3, Point{122, 30}), random).placement();

  CHECK(sketch.macros.size() == 3);
  for (const auto& cells : {chain, ram, eight})
    for (int n = 0; n < std::ssize(cells); ++n) CHECK(slots[cells[n]] == slots[cells[0]] + n);
  CHECK(slots[ram[0]] % 8 == 0);
  CHECK(slots[eight[0]] % 4 == 0);
}

TEST_CASE("flip-flops share a slice's enable, a tile's reset and a slot's M", "[placer]") {
  Sketch sketch;
  const int first = sketch.add(Kind::FlipFlop, 1, 1, true);
  const int other_enable = sketch.add(Kind::FlipFlop, 2, 1, true);
  const int other_reset = sketch.add(Kind::FlipFlop, 1, 2, true);
  const int choice = sketch.choice_of_four()[0];
  sketch.form_macros();
  Floor floor(sketch);
  const Slot start = first_slot({30, 30});
  const auto put = [&](int cell, int slot) {
    return floor.try_put(sketch.macro_of[cell], start + slot);
  };

  REQUIRE(put(first, 0));

  CHECK_FALSE(put(other_enable, 1));
  CHECK(put(other_enable, 3));
  CHECK_FALSE(put(other_reset, 7));
  CHECK(put(other_reset, 8));
  CHECK_FALSE(put(choice, 0));
  CHECK(put(choice, 2));
}

TEST_CASE("each cell gets a site of its own, near those that it reads", "[placer]") {
  const Sketch sketch = pipeline(60);

  const Placement slots = place(sketch, 1);

  std::set<std::pair<Slot, bool>> taken;
  for (int cell = 0; cell < std::ssize(slots); ++cell) {
    const Kind kind = sketch.cells[cell].kind;
    const Tile tile = tile_of(slots[cell]);
    REQUIRE(taken.insert({slots[cell], kind == Kind::FlipFlop}).second);
    if (kind == Kind::RamWriter) REQUIRE(taken.insert({slots[cell] + 1, false}).second);
    if (kind == Kind::BlockRam) REQUIRE(std::ranges::count(ram_sites(), tile) == 1);
    if (kind == Kind::Multiplier) REQUIRE(std::ranges::count(multiplier_sites(), tile) == 1);
    if (!is_block(kind)) REQUIRE(has_logic(tile));
  }
  // At random, in the 18 x 18 tiles that the design covers, the mean would be 12.
  double length = 0;
  for (const Arc& arc : sketch.arcs)
    length += distance(tile_of(slots[sketch.driver(arc).cell]), tile_of(slots[arc.sink.cell]));
  CHECK(length / sketch.arcs.size() < 4);
}

TEST_CASE("a design that does not fit is refused", "[placer]") {
  Sketch rams, chain;
  for (int n = 0; n < 209; ++n) rams.add(Kind::BlockRam);
  rams.form_macros();
  chain.chain(8 * 123 + 2);
  chain.form_macros();
  Random random;

  CHECK_THROWS_WITH(place(rams, 1), Catch::Contains("too few blocks"));
  CHECK_THROWS_WITH(legalize(chain, {{2, 2}}, random), Catch::Contains("no room"));
}
