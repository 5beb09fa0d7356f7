// The control port under a master that, unlike the driver's, does not wait for each answer.
#include <catch2/catch.hpp>
#include <random>
#include <vector>

#include "Vcontrol_port.h"

namespace {

using Words = std::vector<unsigned>;

void tick(Vcontrol_port& port) {
  for (const int level : {1, 0}) {
    port.clk_i = level;
    port.eval();
  }
}

TEST_CASE("reads that follow at once are each announced and answered in turn", "[control]") {
  const unsigned patience = GENERATE(1, 3);  // The master takes an answer in one cycle of so many.
  const Words words{5, 1, 4000, 1, 7, 2};
  std::mt19937 random(patience);
  Vcontrol_port port;
  port.eval();
  tick(port);
  port.rst_ni = 1;

  Words announced, answers;
  for (std::size_t cycle = 0, next = 0; cycle < 100; ++cycle) {
    port.s_axi_arvalid = next < words.size();
    port.s_axi_araddr = next < words.size() ? 4 * words[next] : 0;
    port.s_axi_rready = random() % patience == 0;
    port.read_data_i = port.read_o ? port.read_word_o : 0;  // Each register holds its own number.
    port.eval();
    if (port.s_axi_arvalid && port.s_axi_arready) ++next;
    if (port.ask_o) announced.push_back(port.read_word_o);
    if (port.s_axi_rvalid && port.s_axi_rready) answers.push_back(port.s_axi_rdata);
    tick(port);
  }

  CHECK(announced == words);
  CHECK(answers == words);
}

}  // namespace
