// Waveforms, read back as VCD text: FST files go through GTKWave's own converter first.
// Signals make a model slow to build, so the quick cases use `cu`, whose model always has them.
#include <sys/resource.h>

#include <csignal>
#include <map>
#include <sstream>

#include "sw/support/files.hpp"
#include "tb/scratch.hpp"
#include "tb/sim/rtl/bench.hpp"

namespace quintet::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

const std::string simd = "TOP.quintet_top.g_cu[0].cu.g_simd[0].simd";

struct Dump {
  explicit Dump(const fs::path& file) {
    fs::path vcd = file;
    if (file.extension() == ".fst") {
      vcd += ".vcd";
      REQUIRE(std::system(("fst2vcd '" + file.string() + "' > '" + vcd.string() + "'").c_str()) ==
              0);
    }
    std::istringstream words(read_file(vcd));
    std::vector<std::string> scopes{""};
    for (std::string word, skipped, code, name; words >> word;) {
      if (word == "$scope" && words >> skipped >> name) {
        scopes.push_back(scopes.back() + name + '.');
      } else if (word == "$upscope") {
        scopes.pop_back();
      } else if (word == "$var" && words >> skipped >> skipped >> code >> name) {
        codes[scopes.back() + name] = code;
      } else if (word[0] == '#') {
        cycles.push_back(std::stoull(word.substr(1)) / 10);
      } else if (word[0] == 'r' && !cycles.empty()) {
        words >> code;  // A real number's, which may start with any character.
      } else if (word[0] == 'b' && !cycles.empty() && words >> code && word.size() <= 65) {
        changes[code].emplace_back(cycles.back(), std::stoull(word.substr(1), nullptr, 2));
      }
    }
  }

  /// The cycle in which a signal first has a value.
  [[nodiscard]] Cycles first(const std::string& signal, std::uint64_t value) const {
    for (const auto& [cycle, seen] : changes.at(codes.at(signal))) {
      if (seen == value) return cycle;
    }
    throw std::out_of_range(signal + " is never " + std::to_string(value));
  }

  std::map<std::string, std::string> codes;
  std::map<std::string, std::vector<std::pair<Cycles, std::uint64_t>>> changes;
  std::vector<Cycles> cycles;
};

/// The first bundle to issue at each PC, the start of each group, and the store to each address.
struct Firsts : Trace {
  void wave_started(const WaveStarted& event) override { groups.emplace(event.group, event.cycle); }
  void bundle_retired(const BundleRetired& event) override {
    issues.emplace(event.pc, event.issued);
    if (event.pc == 4) stores.emplace(event.addresses[0], event.issued);
  }
  std::map<std::uint32_t, Cycles> issues, groups, stores;
};

TEST_CASE("windows and triggers are read from text") {
  CHECK(parse_cycle_window("10:0x20") == CycleWindow{10, 32});
  CHECK(parse_cycle_window(" 10 : ") == CycleWindow{.first = 10});
  CHECK(parse_cycle_window(":5") == CycleWindow{.last = 5});
  for (const char* bad : {"", "7", "a:b", "-1:4", "9:3", "1:2:3", "0:99999999999999999999"}) {
    CHECK_THROWS_AS(parse_cycle_window(bad), Error);
  }

  CHECK(parse_trigger("line:12") == Trigger{Trigger::Kind::Line, 12});
  CHECK(parse_trigger("Line:a:b.cl:3") == Trigger{Trigger::Kind::Line, 3, "a:b.cl"});
  CHECK(parse_trigger("group:0") == Trigger{Trigger::Kind::Group, 0});
  CHECK(parse_trigger("store:0x1000") == Trigger{Trigger::Kind::Store, 4096});
  for (const char* bad : {"", "12", "line", "line:0", "group:a:1", "load:4", "store:0x100000000"}) {
    CHECK_THROWS_WITH(parse_trigger(bad), Contains("line:N"));
  }
}

TEST_CASE("a dump holds the cycles of its window, at the times that the trace gives") {
  const ScratchFolder folder;
  const fs::path file = folder / GENERATE("add.fst", "add.vcd");
  Firsts firsts;
  Bench bench(Shape{}, {.waveform = {{.file = file, .cycles = {200, 499}}}});
  bench.rtl.set_trace(&firsts);

  CHECK(bench.run() == Bench(Shape{}).run());
  bench.rtl.finish_waveform();

  const Dump dump(file);
  CHECK(dump.cycles.front() == 200);
  CHECK(dump.cycles.back() == 499);
  CHECK(dump.first("TOP.quintet_top.cycle", 222) == 222);
  CHECK(dump.first(simd + ".trace.monitor.issuing", 1) == firsts.issues.at(0));
  CHECK_THAT(read_file(folder / "add.gtkw"),
             Contains("[timestart] " + std::to_string(firsts.issues.at(0)) + "000\n"));
}

void check_view(const Shape& shape) {
  const ScratchFolder folder;
  std::string other_source = add_source;
  other_source.replace(other_source.find("r1.x, 1.5"), 9, "1.5, r1.x");
  {
    Bench bench(shape, {.waveform = {{.file = folder / "a.fst", .cycles = {0, 2}}}});
    bench.run();
    bench.run(other_source);
    bench.run();
  }

  const Dump dump(folder / "a.fst");
  CHECK(dump.cycles.back() == 2002);
  const std::string view = read_file(folder / "a.gtkw");
  CHECK_THAT(view, !Contains("Not in the dump"));
  for (const char* group : {"Dispatch", "Wavefronts", "Fetch", "Issue", "Execute", "Results", "LDS",
                            "Device memory", "DRAM", "Replies", "Faults"}) {
    CHECK_THAT(view, Contains(std::string("\n-") + group));
  }
  CHECK_THAT(read_file(folder / "a.view/assembly.txt"),
             Contains("\n4 3: x: fadd r1.y, r1.x, 1.5\n") &&
                 Contains("\n11 3: x: fadd r1.y, 1.5, r1.x\n") && !Contains("\n15 "));
  CHECK_THAT(read_file(folder / "a.view/source.txt"), Contains("\n4 6: fadd  r1.y, r1.x, 1.5\n"));
}

TEST_CASE("the view finds all of its signals, and has the text of every kernel") { check_view({}); }

TEST_CASE("the view suits other shapes", "[.soak]") {
  check_view(GENERATE(small_shape(), scalar_shape()));
}

TEST_CASE("a trigger opens the window") {
  Firsts firsts;
  Bench traced(Shape{});
  traced.rtl.set_trace(&firsts);
  traced.run();
  const Address line = traced.x.address() + 1024;
  const auto [trigger, cycle] = GENERATE_COPY(table<Trigger, Cycles>({
      {{Trigger::Kind::Line, 6}, firsts.issues.at(3)},
      {{Trigger::Kind::Group, 11}, firsts.groups.at(11)},
      {{Trigger::Kind::Store, line + 7}, firsts.stores.at(line)},
  }));
  const ScratchFolder folder;
  {
    Bench(Shape{}, {.waveform = {{folder / "a.vcd", {10, 30}, trigger}}}).run();
  }

  const Dump dump(folder / "a.vcd");
  CHECK(dump.cycles.front() == cycle + 10);
  CHECK(dump.cycles.back() == cycle + 30);
}

TEST_CASE("a unit's dump has that unit, the clock and the bundles' text") {
  const ScratchFolder folder;
  const auto options = [&](const char* unit) -> RtlOptions {
    return {.waveform = {{.file = folder / "a.vcd", .cycles = {0, 9}, .unit = unit}}};
  };
  Bench(Shape{}, options("sequencer")).run();

  const Dump dump(folder / "a.vcd");
  CHECK(dump.codes.contains("TOP.quintet_top.g_cu[0].cu.sequencer.issue_o"));
  for (const auto& [name, code] : dump.codes) {
    CHECK_THAT(name, Contains(".sequencer.") || Contains(".monitor.") || Contains("top.clk_i"));
  }
  CHECK_THROWS_WITH(Bench(Shape{}, options("warp")), Contains("'warp'") && Contains("sequencer"));
}

TEST_CASE("a waveform that cannot be had is an error, and leaves the old file", "[leaks]") {
  const ScratchFolder folder;
  const fs::path file = folder / GENERATE("a.fst", "a.vcd");
  write_file(file, "old");
  const auto dump = [](const WaveformOptions& options) {
    Bench bench(Shape{}, {.waveform = options});
    bench.run();
    bench.rtl.finish_waveform();
  };

  SECTION("a bad name") {
    CHECK_THROWS_WITH(dump({folder / "a.txt"}), Contains(".fst or .vcd"));
    CHECK_THROWS_WITH(dump({folder / "a\nb.fst"}), Contains("line break"));
    CHECK_THROWS_WITH(dump({folder / "none/a.fst"}), Contains("No such file"));
  }
  SECTION("an empty window") {
    CHECK_THROWS_WITH(dump({file, {.first = 1'000'000}}), Contains("until cycle 1000000"));
    CHECK_THROWS_WITH(dump({file, {}, parse_trigger("line:99")}),
                      Contains("line:99 never happened"));
  }
  SECTION("a full disk") {
    const rlimit full{.rlim_cur = 20'000, .rlim_max = RLIM_INFINITY};
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, SIG_IGN);
    std::string message;
    setrlimit(RLIMIT_FSIZE, &full);
    try {
      dump({file});
    } catch (const Error& error) {
      message = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK_THAT(message, Contains("cannot write " + file.string() + ": File too large"));
  }

  CHECK(read_file(file) == "old");
  CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);
}

}  // namespace
}  // namespace quintet::test
