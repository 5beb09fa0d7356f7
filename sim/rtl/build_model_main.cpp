// build_model PRESET: part of the build. Puts the preset's models into the build tree, by way of
// the user's cache, so that no version of the RTL is verilated twice.
#include <fmt/core.h>

#include "sim/rtl/model_cache.hpp"
#include "sw/isa/presets.hpp"
#include "sw/support/files.hpp"

namespace fs = std::filesystem;
using namespace quintet;

int main(int argc, char** argv) try {
  const fs::path tree = install_root() / "lib/quintet";
  // The model without signals is the faster. It comes first, or the other would stand in for it.
  for (const bool with_signals : {false, true}) {
    const fs::path model = find_or_build_model(
        make_shape(argc > 1 ? argv[1] : "cu"),
        {.cache = user_cache().empty() ? tree : user_cache(), .with_signals = with_signals});
    const fs::path copy = tree / "models" / model.parent_path().filename() / model.filename();
    if (fs::exists(copy)) continue;
    if (!fs::exists(copy.parent_path())) fs::remove_all(tree / "models");
    fs::create_directories(copy.parent_path());
    write_file(copy, read_file(model));
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
