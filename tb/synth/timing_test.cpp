#include "scripts/synth/layout/timing.hpp"

#include <catch2/catch.hpp>

#include "tb/synth/sketch.hpp"

using namespace quintet::layout;

TEST_CASE("an arc is as late as the slowest path through it", "[timing]") {
  Sketch sketch;
  const int near = sketch.add(Kind::FlipFlop), ram = sketch.add(Kind::BlockRam);
  const int constant = sketch.add(Kind::Lut), lut = sketch.add(Kind::Lut);
  const int from_near = sketch.wire({near, "Q"}, {lut, "A"});
  const int from_ram = sketch.wire({ram, "DOA0"}, {lut, "B"});
  const int from_constant = sketch.wire({constant, "F"}, {lut, "C"});
  const int back = sketch.wire({lut, "F"}, {near, "M"});
  Timing timing(sketch);

  timing.analyze({1000, 2000, 50'000, 500});

  const Picoseconds rest = 180 + 500 + 250;  // The LUT, the last wire and the set-up.
  CHECK(timing.path_through(from_near) == 400 + 1000 + rest);
  CHECK(timing.path_through(from_ram) == 4260 + 2000 + rest);
  CHECK(timing.path_through(from_constant) == 0);
  CHECK(timing.path_through(back) == timing.path_through(from_ram));
  CHECK(timing.slowest() == timing.path_through(from_ram));
}

TEST_CASE("a combinational loop is refused", "[timing]") {
  Sketch sketch;
  const int a = sketch.add(Kind::Lut), b = sketch.add(Kind::Lut);
  sketch.wire({a, "F"}, {b, "A"});
  sketch.wire({b, "F"}, {a, "A"});

  CHECK_THROWS_WITH(Timing(sketch), Catch::Contains("loop"));
}
