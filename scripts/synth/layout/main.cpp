// Places and routes a design that nextpnr has packed for an LFE5U-85F.
//
// nextpnr's own routers do not finish a part as full as the `fpga` preset makes it. It still has
// the last word: it checks the places and routes that come from here, and times them.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "design_file.hpp"
#include "placer.hpp"
#include "router.hpp"

int main(int argc, char** argv) {
  using namespace quintet::layout;
  std::string database, packed, routed;
  unsigned seed = 1;
  CLI::App app("Places and routes a packed design on an LFE5U-85F");
  app.add_option("DATABASE", database, "nextpnr's chipdb-85k.bin")
      ->required()
      ->check(CLI::ExistingFile);
  app.add_option("PACKED", packed, "JSON from nextpnr")->required()->check(CLI::ExistingFile);
  app.add_option("ROUTED", routed, "JSON for nextpnr")->required();
  app.add_option("--seed", seed);
  CLI11_PARSE(app, argc, argv);

  try {
    DesignFile design(packed);
    const Fabric fabric(database);
    const Placement placement = place(design.netlist(), seed);
    design.set_placement(placement);
    design.set_routes(fabric, route(fabric, design.netlist(), placement));
    design.write(routed);
  } catch (const std::exception& error) {
    fmt::print(stderr, "layout: {}\n", error.what());
    return 1;
  }
}
