// What a user reads when a kernel goes wrong, and whether the advice works.
#include "tb/debugging/terminal.hpp"

namespace quintet::test {
namespace {

using Catch::Contains;

std::size_t occurrences(std::string_view text, std::string_view word) {
  std::size_t count = 0;
  for (auto at = text.find(word); at != text.npos; at = text.find(word, at + 1)) count++;
  return count;
}

/// The command that the first piece of advice gives.
std::string advice_in(std::string_view messages) {
  const std::size_t at = messages.find(", run:\n");
  REQUIRE(at != messages.npos);
  messages.remove_prefix(at + 7);
  return std::string(take_line(messages));
}

std::string any_model(std::size_t i) {
  return std::array{" --model fast", " --model rtl", " --model check"}.at(i);
}

TEST_CASE("a bad access is named once a line, with its work-item and buffer, and writes nothing") {
  const DebuggingTerminal terminal;
  const std::string command =
      "quintet run mistakes.cl --kernel stray --global 8,8 --local 8,4 x=zeros:64 guard=5,5 n=1 "
      "--print guard -q" +
      any_model(GENERATE(0, 1, 2));

  const Outcome strict = terminal.type(command);
  const Outcome lenient = terminal.type(command + " --no-strict");

  CHECK(strict.status == 1);
  CHECK(lenient.status == 0);
  CHECK(lenient.out == "5\n5\n");
  for (const std::string& messages : {strict.err, lenient.err}) {
    CHECK(occurrences(messages, "out-of-bounds") == 2);
    CHECK_THAT(messages,
               Contains("mistakes.cl:5: out-of-bounds access in kernel 'stray': work-item (7, 7) "
                        "of work-group (0, 1) writes address 0x") &&
                   Contains("past the end of 'x' (byte 256 of 256), at x[64]") &&
                   Contains("mistakes.cl:6: out-of-bounds") &&
                   Contains("before the start of 'x' (byte -4 of 256), at x[-1]"));
  }
}

TEST_CASE("each kind of mistake is named at its line, on every model") {
  struct Case {
    std::string arguments;
    int status;
    std::vector<std::string> messages;
  };
  const Case mistake = GENERATE(values<Case>({
      {"mistakes.cl --kernel stray_local --global 64 x=zeros:1 scratch=local:256 n=1",
       1,
       {"mistakes.cl:10: out-of-bounds", "work-item 63", "past the end of 'scratch'"}},
      {"bugs.cl --kernel split_barrier --global 64 x=zeros:64", 1, {"bugs.cl:15: split barrier"}},
      {"bugs.cl --kernel split_barrier --global 256 --local 256 x=zeros:256 --no-strict",
       0,
       {"warning: bugs.cl:15: split barrier"}},
      {"mistakes.cl --kernel unrolled --global 1 x=zeros:1 y=zeros:1 n=1",
       1,
       {"mistakes.cl:17: out-of-bounds", "filled the fault log"}},
      {"mistakes.cl --kernel unrolled --global 1 x=zeros:1 y=zeros:1 n=1 --races",
       1,
       {"mistakes.cl:17: out-of-bounds", "mistakes.cl:18: out-of-bounds"}},
      {"mistakes.cl --kernel hoisted --global 1 x=zeros:4 y=zeros:4 n=4",
       1,
       {"mistakes.cl:49: out-of-bounds", "y[4]"}},
      {"bugs.cl --kernel reverse --global 256 --local 256 x=iota:256 --races",
       0,
       {"bugs.cl:23: data race with bugs.cl:24"}},
      {"mistakes.cl --kernel unwritten --global 64 x=iota:64 --races",
       0,
       {"mistakes.cl:38: read of unwritten local memory", "work-item 32 of"}},
      {"bugs.cl --kernel spin_lock --global 64 lock=zeros:1 total=zeros:1",
       1,
       {"a spin lock between the lanes of one wavefront", "at bugs.cl:29",
        "63 work-items active, 1 parked"}},
      {"mistakes.cl --kernel grid_barrier --global 1280 --local 128 arrived=0,0",
       1,
       {"spins on memory that nothing changes", "2 work-groups cannot start",
        "work-group 0, wavefront 1 (CU 0, slot 1): at mistakes.cl:26",
        "likewise wavefront 1 of work-groups 1-7"}},
      {"mistakes.cl --kernel endless --global 64 x=zeros:64 --max-cycles 5000",
       1,
       {"stopped at cycle 5000", "wavefront 0 (CU 0, slot 0): at mistakes.cl:31"}},
  }));
  const std::string command = "quintet run " + mistake.arguments + any_model(GENERATE(0, 1, 2));
  INFO(command);

  const Outcome outcome = DebuggingTerminal().type(command);

  CHECK(outcome.status == mistake.status);
  for (const std::string& message : mistake.messages) CHECK_THAT(outcome.err, Contains(message));
}

TEST_CASE("sound kernels have no races") {
  const std::string arguments = GENERATE(
      "mistakes.cl --kernel guarded --global 64 x=zeros:65 n=1",
      "$SOURCES/sw/examples/reduction.cl --global 1024 --local 256 in=iota:1024 sums=zeros:4 "
      "partial=local:1024",
      "$SOURCES/sw/examples/transpose.cl --global 32,16 --local 16,16 in=iota:512 out=zeros:512",
      "$SOURCES/sw/examples/sgemm.cl --global 16,16 --local 16,16 n=128 a=random:16384 "
      "b=random:16384 c=zeros:16384");
  INFO(arguments);

  const Outcome outcome =
      DebuggingTerminal().type("quintet run -q --races " + arguments + any_model(GENERATE(0, 1)));

  CHECK(outcome.status == 0);
  CHECK(outcome.err.empty());
}

TEST_CASE("a program is warned once, or when strict gets errors from a device that goes on",
          "[foreign]") {
  const DebuggingTerminal terminal;
  const std::string model = any_model(GENERATE(0, 2));

  const Outcome lenient = terminal.type("quintet exec" + model + host);
  const Outcome strict = terminal.type("quintet exec --strict" + model + host);

  CHECK(lenient.out == "364\n");  // Six rounds of 3x + 1.
  CHECK(occurrences(lenient.err, "out-of-bounds access in kernel 'stray'") == 1);
  CHECK(strict.out == "failed\nfailed\nfailed\n364\n");
}

TEST_CASE("the command that is printed after a failure gives a waveform of it", "[foreign]") {
  const auto [command, fault] = GENERATE(table<std::string, bool>({
      {"quintet run mistakes.cl --kernel late --global 16384 x=zeros:16384", true},
      {"quintet exec" + host, true},
      {"quintet run bugs.cl --kernel spin_lock --global 64 lock=zeros:1 total=zeros:1", false},
      {"quintet run mistakes.cl --kernel endless --global 64 x=zeros:64 --max-cycles 1500", false},
  }));
  const std::string model = GENERATE("fast", "rtl");
  const DebuggingTerminal terminal;
  const std::string advice = advice_in(terminal.type("QUINTET_MODEL=" + model + ' ' + command).err);
  INFO(advice);

  const Outcome outcome =
      terminal.type("QUINTET_WAVE_UNIT=fault_log QUINTET_MODEL=" + model + advice);

  INFO(outcome.err);
  REQUIRE(terminal.has("quintet-failure.fst"));
  // The counts of the fault logs are the only signals of five bits in the dump.
  const std::string counts = terminal("fst2vcd quintet-failure.fst | grep -E '^b[01]{5} '");
  CHECK_THAT(counts, Catch::StartsWith("b00000"));
  CHECK((occurrences(counts, "b00001") != 0) == fault);
}

TEST_CASE("after Ctrl-C or SIGTERM the wavefronts are shown, and every file is complete") {
  const auto [signal, status] =
      GENERATE(table<std::string, std::string>({{"INT", "130"}, {"TERM", "143"}}));
  const DebuggingTerminal terminal;

  const Outcome outcome = terminal.type(R"(
    set -m
    quintet run mistakes.cl --kernel endless --global 64 x=zeros:64 --model rtl --wave a.fst \
      --wave-cycles 500:600 --log a.log --trace a.json --report a.html --stats stats.json &
    until grep -qs reply .quintet-* || ! kill -0 $!; do sleep 0.1; done
    kill -)" + signal + R"( $!
    wait $! || echo $?
    fst2vcd a.fst | grep '^#' | tail -1
    /usr/bin/python3 -m json.tool a.json | grep -c 'was interrupted'
    tail -1 a.html
    ls -A | grep -c '^\.quintet-\|\.part' || true)");

  CHECK(outcome.out == status + "\n#6005\n1\n</html>\n0\n");
  CHECK_THAT(outcome.err, Contains("interrupted") && Contains("at mistakes.cl:31"));
  CHECK_THAT(terminal.read("a.log"), Catch::EndsWith("\n"));
}

TEST_CASE("a captured launch runs alone as it did in its program", "[foreign]") {
  const DebuggingTerminal terminal;
  const std::string seed = GENERATE("", " --seed 7");

  terminal("quintet exec --model rtl --log all.log" + seed + host);
  terminal("quintet exec --launch 4 --capture saved" + host);
  terminal("quintet replay --model check --log alone.log saved" + seed);

  // The log has every cycle and every value.
  const std::string alone = terminal.read("alone.log");
  const std::string all = terminal.read("all.log");
  const std::size_t start = all.find('\n', all.find("# launch 4: bump"));
  CHECK(all.substr(start, all.find("# launch 5") - start) == alone.substr(alone.find('\n')));
  CHECK_THAT(alone, Contains("value = 364 "));
}

TEST_CASE("a replay names the fault of its launch, and refuses a damaged capture", "[foreign]") {
  const DebuggingTerminal terminal;
  terminal("quintet exec --launch stray --capture saved" + host);

  CHECK_THAT(terminal.type("quintet replay saved").err, Contains("past the end of 'x'"));

  terminal("echo >> saved/memory.bin");
  CHECK_THAT(terminal.type("quintet replay saved").err, Contains("is damaged"));
}

TEST_CASE("an output that cannot be written is refused before the launch, or fails the run") {
  const DebuggingTerminal terminal;
  const std::string run = "quintet run saxpy.cl --global 4096 a=1 x=iota:4096 y=zeros:4096 -q ";
  const std::string option = GENERATE("--log", "--trace", "--report", "--capture");
  INFO(option);

  terminal.refuses(run + option + " none/out", "cannot write none/out");

  if (option != "--capture") terminal.write("out", "old");
  const Outcome full = terminal.type("trap '' XFSZ; ulimit -f 4; " + run + option + " out");
  CHECK(full.status == 1);
  CHECK_THAT(full.err, Contains("cannot write") && Contains("File too large"));
  if (option != "--capture") CHECK(terminal.read("out") == "old");
}

TEST_CASE("GTKWave finds every row of the view, and shows text and floats", "[.soak]") {
  const DebuggingTerminal terminal;
  const std::string dump = GENERATE("'a b.fst'", "'a b.vcd'");
  terminal(
      "quintet run saxpy.cl --global 64 a=2.5 x=iota:64 y=zeros:64 --model rtl "
      "--wave-on line:2 --wave " +
      dump);

  const std::string rows = terminal("xvfb-run -a gtkwave -S rows.tcl " + dump + " 'a b.gtkw'");

  CHECK(std::to_string(occurrences(rows, "row ")) + '\n' ==
        terminal("grep -c '^[-+#]' 'a b.gtkw'"));
  for (const char* text : {"source line = 2: y[get_global_id(0)] += a", "fma r", "slot x = fma",
                           "stall reason = memory", "wavefront 0 = pipeline", "lane 0 = 120"}) {
    CHECK_THAT(rows, Contains(text));
  }
}

}  // namespace
}  // namespace quintet::test
