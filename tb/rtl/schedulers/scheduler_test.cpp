// What tells the scheduling policies apart.
#include <catch2/catch.hpp>
#include <vector>

#include "Vschedulers.h"
#include "quintet/isa_table.hpp"

namespace quintet {
namespace {

using Waves = std::vector<unsigned>;

class Bench {
 public:
  Bench(Scheduler policy, const Waves& started) {
    model_.policy_i = static_cast<CData>(policy);
    tick();
    model_.rst_ni = 1;
    for (const unsigned wave : started) start(wave);
  }

  void start(unsigned wave) {
    model_.started_i = 1U << 5 | wave;
    tick();
    model_.started_i = 0;
  }

  /// The choices of some turns. As in a SIMD of four passes, none is ready right after its turn.
  Waves turns(unsigned count, const Waves& runnable) {
    Waves choices;
    while (choices.size() < count) {
      model_.ready_i = 0;
      for (const unsigned wave : runnable) model_.ready_i |= wave == last_ ? 0 : 1U << wave;
      model_.turn_i = 1;
      tick();
      model_.turn_i = 0;
      tick();
      last_ = choices.emplace_back(model_.choice_o);
    }
    return choices;
  }

 private:
  void tick() {
    for (const int level : {0, 1}) {
      model_.clk_i = level;
      model_.eval();
    }
  }

  VerilatedContext context_;
  Vschedulers model_{&context_};
  unsigned last_ = ~0U;
};

const Waves all{9, 31, 2, 4};  // In the order in which they start.

TEST_CASE("round robin goes round the slots, past those that are not ready") {
  Bench bench(Scheduler::RoundRobin, all);

  CHECK(bench.turns(5, all) == Waves{2, 4, 9, 31, 2});
  CHECK(bench.turns(3, {2, 9, 31}) == Waves{9, 31, 2});
}

TEST_CASE("round robin starts at slot 0") {
  CHECK(Bench(Scheduler::RoundRobin, {1, 0}).turns(2, {0, 1}) == Waves{0, 1});
}

TEST_CASE("oldest first returns to the oldest, and a slot that is used again is the youngest") {
  Bench bench(Scheduler::Oldest, all);

  CHECK(bench.turns(4, all) == Waves{9, 31, 9, 31});
  CHECK(bench.turns(4, {31, 2, 4}) == Waves{2, 31, 2, 31});
  CHECK(bench.turns(2, all) == Waves{9, 31});
  bench.start(9);
  CHECK(bench.turns(2, all) == Waves{2, 31});
}

TEST_CASE("greedy stays with a stand-in, even when the wavefront that it replaced is back") {
  Bench bench(Scheduler::Greedy, all);

  CHECK(bench.turns(4, all) == Waves{2, 4, 2, 4});
  CHECK(bench.turns(4, {9, 31, 4}) == Waves{9, 4, 9, 4});
  CHECK(bench.turns(4, all) == Waves{9, 4, 9, 4});
}

}  // namespace
}  // namespace quintet
