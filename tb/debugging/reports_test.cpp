// --log, --trace and --report, against first principles and against the hardware's own counters.
#include "sw/reports/reports.hpp"

#include <map>
#include <random>

#include "sw/reports/json.hpp"
#include "sw/reports/profile.hpp"
#include "sw/runtime/runtime.hpp"
#include "tb/debugging/terminal.hpp"

namespace quintet::test {
namespace {

using Catch::Contains;

/// The JSON of each script element of a page that has these attributes.
std::vector<Json> scripts(const std::string& page, const std::string& attribute) {
  const std::string tag = "<script type=\"application/json\" " + attribute + '>';
  std::vector<Json> found;
  for (auto at = page.find(tag); at != page.npos; at = page.find(tag, at)) {
    at += tag.size();
    found.push_back(Json::parse(page.substr(at, page.find('<', at) - at)));
  }
  return found;
}

Json report_of(const std::string& arguments) {
  const DebuggingTerminal terminal;
  terminal("quintet run limits.cl --model rtl --report a.html --kernel " + arguments);
  return scripts(terminal.read("a.html"), "class=\"launch\"").at(0);
}

double total(const Json& rows, const std::string& field) {
  double sum = 0;
  for (const Json& row : rows) {
    for (const Json& number : row[field]) sum += number.get<double>();
  }
  return sum;
}

const std::string hostile = "</script><img src=x onerror=alert(1)><!--<script>\\\"'&amp;\u2028";

const std::string hostile_name = "<img src=x onerror=alert(2)>'\"\xff.cl";
const std::string run_hostile =
    "quintet run " + shell_word(hostile_name) + " --global 64 x=zeros:64 --no-strict --model rtl ";

void write_hostile_kernel(const Terminal& terminal) {
  terminal.write(hostile_name,
                 "kernel void k(global int* x) {\r\n  x[get_global_id(0) + 1] = 1;  // \xff" +
                     hostile + "\r\n}\r\n");
}

TEST_CASE("the log has the values of one work-item, or of all") {
  const Terminal terminal;
  terminal.write("a.s", R"(.kernel a
.param global float* x
      shl   r0.x, %local_x, 2 | mov r0.y, -3
      load  r1.x, [x + r0.x]
      fmul  r1.y, r1.x, 0.5 | branch_z r0.x, done
      store [x + r0.x], r1.y
done: end
)");
  const std::string model = GENERATE("fast", "rtl", "check");
  const std::string run = "quintet run a.s --global 4 x=1,2,3,4 --log /dev/stdout --model " + model;
  const std::string values = " | sed -nE 's/^ +([a-z])/\\1/p' | grep -v address";

  CHECK(terminal(run + values) ==
        "r0.x = 0 4 8 12\nr0.y = -3 (0xfffffffd)\nr1.x = 1.0 2.0 3.0 4.0\nr1.y = 0.5 1.0 1.5 2.0\n"
        "taken = 0000000000000001\nvalue = 1.0 1.5 2.0\n");
  CHECK(terminal(run + " --log-item 2" + values) ==
        "r0.x = 8 (0x00000008)\nr0.y = -3 (0xfffffffd)\nr1.x = 3.0 (0x40400000)\n"
        "r1.y = 1.5 (0x3fc00000)\ntaken = no\nvalue = 1.5 (0x3fc00000)\n");
  CHECK_THAT(terminal(run + " --log-item 0"), Contains("a.s:5  x: fmul") && !Contains("store"));
}

TEST_CASE("the work-item of a log is a global ID") {
  const Terminal terminal;
  terminal.write(
      "a.cl", "kernel void a(global int* x) { *x = get_global_id(0) * 100 + get_global_id(1); }");
  const std::string run =
      "quintet run a.cl --global 24,24 --local 12,6 --offset 3,5 x=zeros:1 -q --log ";

  CHECK_THAT(terminal(run + "/dev/stdout --log-item 20,28 | grep value"),
             Catch::Matches(" *value = 2028 \\(0x000007ec\\)\n"));
  terminal.refuses(run + "a.log --log-item 2,5", "no launch ran work-item (2, 5, 0)", 1);
  terminal.refuses(run + "a.log --log-item 1,x", "'1,x' is not a work-item");
}

TEST_CASE("an output to /dev/stdout joins what else goes to the same file") {
  const std::string option = GENERATE("--log", "--stats");
  const std::string text =
      Terminal()("echo before; quintet run saxpy.cl --global 1 a=1 x=iota:1 y=iota:1 " + option +
                 " /dev/stdout; echo after");

  CHECK_THAT(text,
             Catch::StartsWith("before\n") && Contains("saxpy") && Catch::EndsWith("\nafter\n"));
}

TEST_CASE("in a trace, a wavefront's stays fill it, and launches follow one another", "[foreign]") {
  const DebuggingTerminal terminal;
  terminal("quintet exec --model rtl --launch bump --trace a.json --stats stats.json" + host);
  const Json launches = Json::parse(terminal.read("stats.json"))["launches"];

  std::vector<Json> kernels;
  Cycles stays_end = 0;
  Cycles wave_end = 0;
  const Json trace = Json::parse(terminal.read("a.json"));
  for (const Json& event : trace["traceEvents"]) {
    if (event["ph"] != "X") continue;
    const Cycles from = event["ts"];
    const Cycles to = from + event["dur"].get<Cycles>();
    if (event["name"] == "bump") {
      CHECK(wave_end <= to);
      kernels.push_back({from, to});
    } else if (event["name"] == "work-group 0, wavefront 0") {
      CHECK(std::exchange(stays_end, 0) == to);
      wave_end = to;
    } else {
      if (stays_end != 0) CHECK(from == stays_end);
      stays_end = to;
    }
  }
  const Cycles first = launches[0]["cycles"];
  const Cycles second = first + launches[2]["cycles"].get<Cycles>();
  const Cycles third = second + launches[4]["cycles"].get<Cycles>();
  CHECK(Json(kernels) == Json{{0, first}, {first, second}, {second, third}});
}

TEST_CASE("a trace that has had its fill of stays says so, and still has every wavefront") {
  const ScratchFolder folder;
  const Device device;
  device.observe(make_trace_writer(folder / "a.json", 10));
  device.launch(device.assemble(".kernel a\n mov r0.x, 1\n end"), "", {{64 * 20}, {64}});
  device.close();

  const std::string text = read_file(folder / "a.json");
  const Json trace = Json::parse(text);
  std::map<bool, unsigned> slices;
  for (const Json& event : trace["traceEvents"]) {
    if (event["ph"] == "X") slices[event["args"].contains("pc")]++;
  }
  CHECK(slices == std::map<bool, unsigned>{{true, 10}, {false, 20 + 1}});
  CHECK_THAT(text, Contains("stays are left out from cycle"));
}

TEST_CASE("what a report charges to lines and banks adds up to the hardware's counters") {
  const Json launch = report_of("scatter --global 1000 --local 200 x=iota:1000");
  const Json& counters = launch["counters"];
  const auto lines = [&](const std::string& field) { return total(launch["lines"], field); };
  const double rounding = 4.0 * launch["lines"].size();

  CHECK(lines("ldsOperations") == counters["lds_ops"]);
  CHECK(lines("ldsConflicts") == counters["lds_conflict_cycles"]);
  CHECK(lines("ldsSteps") + lines("ldsConflicts") == counters["lds_cycles"]);
  CHECK(lines("simdCycles") == Approx(counters["busy_cycles"].get<double>()).margin(rounding));
  CHECK(total(launch["bundles"], "issues") == counters["bundles"]);
  CHECK(total(launch["bundles"], "stays") == counters["resident_wave_cycles"]);
  CHECK(lines("stays") == Approx(total(launch["bundles"], "stays")).margin(rounding));
  CHECK(launch["lives"].size() == 6 * counters["wavefronts"].get<std::size_t>());
  CHECK(total(launch["channels"], "lines") == lines("memoryLines"));
}

TEST_CASE("a report names the bottleneck, and the line that is to blame") {
  const auto [arguments, sentence] = GENERATE(table<std::string, std::string>({
      {"arithmetic --global 256 x=zeros:256", "Limited by arithmetic.*limits.cl:5."},
      {"chain --global 256 x=zeros:256", "Limited by empty slots.*limits.cl:12."},
      {"one_in_eight --global 256 x=zeros:256", "Limited by idle lanes.*limits.cl:19."},
      {"banks --global 256 x=zeros:256 stride=32", "Limited by bank conflicts.*97%.*limits.cl:26."},
      {"chase --global 1 x=iota:32768", "Limited by memory latency.*limits.cl:33, .*NDRange.*"},
      {"copy --global 8192 x=zeros:8192 y=zeros:8192 --set mem_mb_per_s=9000",
       "Limited by DRAM bandwidth.* of 9.0 GB/s."},
      {"copy --global 1 x=zeros:1 y=zeros:1 --set mem_latency=20", "Limited by too little work.*"},
      {"chain --global 32 x=zeros:32 --model fast", "The fast model has no timing.* 50% .*"},
  }));
  CHECK_THAT(report_of(arguments)["bottleneck"].get<std::string>(), Catch::Matches(sentence));
}

TEST_CASE("a long launch's report is exact at first, and then in a bounded number of bins") {
  const Json launch = report_of("chain --global 16384 x=zeros:16384");
  const Json& timeline = launch["timeline"];

  double cycles = 0;
  std::size_t stays = 0;
  for (const Json& slot : timeline["slots"]) {
    const std::string shares = slot["shares"];
    CHECK(shares.size() <= 8 * 4096);
    for (const char share : shares)
      cycles += (share - '?') / 63.0 * timeline["binCycles"].get<double>();
    stays += slot["stays"].size() / 4;
  }
  CHECK(timeline["exactUntil"] < launch["counters"]["cycles"]);
  CHECK(stays == Approx(Profile::most_stays).epsilon(0.01));
  CHECK(cycles == Approx(launch["counters"]["resident_wave_cycles"].get<double>()).epsilon(0.01));
}

TEST_CASE("bins that widen keep every cycle in its place") {
  std::mt19937 random(GENERATE(1, 2, 3));
  TimeBins bins(2, 37);
  std::vector<unsigned> exact(50'000);
  for (Cycles reach = 100; reach < exact.size(); reach += reach / 8) {
    const auto [from, to] = std::minmax({random() % reach, random() % reach});
    bins.fill(1, from, to);
    for (Cycles cycle = from; cycle < to; cycle++) exact[cycle]++;
  }

  std::vector<std::uint64_t> sums(exact.size());
  for (Cycles cycle = 0; cycle < exact.size(); cycle++) sums[cycle / bins.width()] += exact[cycle];
  CHECK(bins.bins() <= 37);
  for (std::size_t bin = 0; bin < 40; bin++)
    CHECK(std::pair(bins.at(0, bin), bins.at(1, bin)) == std::pair(0UL, sums[bin]));
}

TEST_CASE("of many launches, a report shows the failed, the rare and the longest") {
  const ScratchFolder folder;
  const Device device({.model = Model::Fast, .report = folder / "a.html"});
  const Module module =
      device.assemble(".kernel common\n end\n.kernel rare\n end\n.kernel bad\n store [0], 1\n end");
  for (std::uint64_t groups = 1; groups <= 100; groups++) {
    device.launch(module, "common", {{64 * groups}, {64}});
  }
  device.launch(module, "rare", {{1}});
  CHECK_THROWS(device.launch(module, "bad", {{1}}));
  device.close();

  const Json run = scripts(read_file(folder / "a.html"), "id=\"run\"").at(0);
  CHECK(run["kernels"][1]["launches"] == 100);
  REQUIRE(run["shown"].size() == 16);
  CHECK(run["shown"][0]["index"] == 86);
  CHECK(run["shown"][14]["kernel"] == "rare");
  CHECK(run["shown"][15]["failed"] == true);
}

TEST_CASE("the user's text stays text in a report and a trace") {
  const Terminal terminal;
  write_hostile_kernel(terminal);
  terminal(run_hostile + "--report a.html --trace a.json");

  const std::string page = terminal.read("a.html");
  CHECK_THAT(page, !Contains("<img") && !Contains("<!--") && !Contains("innerHTML"));
  const Json source = scripts(page, "class=\"launch\"").at(0)["sources"][0];
  CHECK_THAT(source["text"].get<std::string>(), Contains(hostile));
  CHECK_THAT(dump(Json::parse(terminal.read("a.json"))), Contains("alert(2)>'\\\""));
}

TEST_CASE("in a browser, each part of a report draws and answers", "[.soak]") {
  const DebuggingTerminal terminal;
  const auto [command, text] = GENERATE(table<std::string, std::string>({
      {run_hostile + "--report a.html", "</script><img src=x onerror=alert(1)>"},
      {"quintet exec --model rtl --strict --report a.html" + host, "All launches"},
      {"quintet run limits.cl --kernel chain --global 16384 x=zeros:16384 --model rtl --report "
       "a.html",
       "zoom redraws\nCycle "},
      {"quintet run limits.cl --kernel scatter --global 8,8,8 --local 4,4,2 x=iota:8 --gpu hd6970 "
       "--report a.html",
       "Only the RTL places"},
      {"quintet run limits.cl --kernel chain --global 64 x=zeros:64 --model rtl --max-cycles 1 "
       "--report a.html || true",
       "runs longer than --max-cycles 1"},
  }));
  write_hostile_kernel(terminal);
  terminal(command);

  const Outcome outcome = terminal.type(R"(
    { cat a.html; echo '<script>'; cat visitor.js; echo '</script>'; } > visited.html
    chromium --headless --no-sandbox --disable-background-networking --user-data-dir=profile \
      --enable-logging=stderr --window-size=1500,900 --dump-dom visited.html |
      sed 's/&lt;/</g; s/&gt;/>/g')");

  CHECK_THAT(outcome.err, !Contains("CONSOLE"));
  CHECK_THAT(outcome.out, Contains(text) && Contains("\n0 foreign elements") &&
                              Contains("Roofline") && !Contains("NaN") && !Contains("undefined") &&
                              !Contains("does nothing"));
}

}  // namespace
}  // namespace quintet::test
