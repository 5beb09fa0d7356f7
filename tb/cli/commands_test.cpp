// The subcommands other than run and sweep.
#include <nlohmann/json.hpp>

#include "tb/cli/terminal.hpp"

using Catch::Contains;
using quintet::test::Terminal;

TEST_CASE("every subcommand's help has examples, and there is a version", "[help]") {
  const Terminal terminal;
  for (const std::string command :
       {"", "run", "cc", "exec", "info", "wave", "replay", "sweep", "build"}) {
    CHECK_THAT(terminal("quintet " + command + " --help"),
               Contains("Examples:\n  quintet ") && !Contains("{false}"));
  }
  CHECK_THAT(terminal("quintet --version"), Catch::Matches("quintet \\d+\\.\\d+\\.\\d+\n"));
  terminal.refuses("quintet compile saxpy.cl", "'compile' is not a subcommand; start with one of");
  CHECK(terminal.type("quintet").status == 2);
}

TEST_CASE("an option outranks its variable, and a bad variable is named", "[options]") {
  const Terminal terminal;
  CHECK_THAT(terminal("QUINTET_GPU=gcn quintet info"), Catch::StartsWith("gcn: "));
  CHECK_THAT(terminal("QUINTET_GPU=gcn quintet info --gpu tiny"), Catch::StartsWith("tiny: "));
  terminal.refuses("QUINTET_SEED=x quintet info", "QUINTET_SEED: 'x' is not a whole number");
}

TEST_CASE("info does the datasheet's arithmetic and draws each ALU of a compute unit", "[info]") {
  const Terminal terminal;
  const auto [machine, arithmetic, alus] = GENERATE(table<std::string, std::string, std::string>({
      {"--gpu hd6770m", "6 x 16 x 5 = 480 stream processors", "80\n"},
      {"--gpu hd6970", "1536 x 2 flop x 880 MHz = 2703.36 GFLOP/s", "64\n"},
      {"--gpu uhd620", "24 x 2 x 4 x 1 = 192 stream processors", "8\n"},
      {"--set lanes=8 --set slots=3", "8 lanes x 8 passes = 64 work-items", "24\n"},
  }));
  CHECK_THAT(terminal("quintet info " + machine), Contains(arithmetic));
  CHECK(terminal("quintet info " + machine + " | grep -o ■ | wc -l") == alus);
}

TEST_CASE("info lists the RTL with the package of the shape first", "[info]") {
  const Terminal terminal;
  terminal("quintet info --set cus=3 --cache cache --filelist > files; xargs -d '\\n' ls < files");
  CHECK_THAT(terminal("cat \"$(head -1 files)\""), Contains("Cus = 3;"));
  CHECK_THAT(terminal.read("files"), Contains("/quintet_top.sv\n"));
}

TEST_CASE("cc says what limits occupancy", "[cc]") {
  // cu has 256 rows of registers, 32 KB of LDS, and room for 32 wavefronts in 8 groups.
  const auto [needs, local, occupancy] = GENERATE(table<std::string, std::string, std::string>({
      {".registers 32", "256", "8 of 32 wavefronts in 2 work-groups of 256, limited by registers"},
      {".lds 10000", "8,8", "3 of 32 wavefronts in 3 work-groups of 64, limited by local memory"},
      {"", "64", "8 of 32 wavefronts in 8 work-groups of 64, limited by work-group slots"},
      {"", "512", "32 of 32 wavefronts in 4 work-groups of 512, limited by wavefront slots"},
      {".registers 64", "512", "256 work-items would fit, or 32 registers each"},
  }));
  const Terminal terminal;
  terminal.write("k.s", ".kernel k\n" + needs + "\nend\n");
  CHECK_THAT(terminal("quintet cc k.s --local " + local), Contains(occupancy));
}

TEST_CASE("what cc writes runs as the source does", "[cc]") {
  const Terminal terminal;
  terminal("quintet cc saxpy.cl -o saxpy.qbin; quintet cc -S saxpy.cl > saxpy.s");
  CHECK_THAT(terminal.read("saxpy.s"), Contains("; saxpy.cl:2  y[get_global_id(0)] += a *"));
  for (const std::string file : {"saxpy.qbin", "saxpy.s"}) {
    CHECK(terminal("quintet run " + file + " --global 2 a=3 x=1,2 y=1,1 --print y") == "4\n7\n");
  }
  terminal("head -c 100 saxpy.qbin > short.qbin");
  terminal.refuses("quintet run short.qbin --global 1", "cut short", 1);
  terminal.refuses("quintet cc saxpy.s -D N=1", "are for OpenCL C");
  terminal.refuses("quintet cc saxpy.cl -o saxpy.cl", "would overwrite the program");
  terminal.refuses("quintet cc saxpy.cl --local 0", "at least 1");
}

TEST_CASE("cc passes macros and folders on as they were typed", "[cc]") {
  const Terminal terminal;
  terminal("mkdir 'my headers'; echo '#define SIZE sizeof' > 'my headers/size.h'");
  terminal.write("k.cl", "#include <size.h>\nkernel void k(global int* x) { *x = SIZE(S) + N; }");
  CHECK(terminal(R"(quintet run k.cl --global 1 x=zeros:1 --print x -I 'my headers' \
                    -D 'S="a \"b\", c"' --build-options '-D N=100 -cl-mad-enable')") == "109\n");
}

TEST_CASE("cc writes raw code for other drivers", "[cc]") {
  const Terminal terminal;
  terminal.write("k.s",
                 ".data\n.word 0x11223344\n.kernel k\n.param long n\n.param global int* p\n"
                 "mov r2.x, 0x0a0b0c0d\nend\n");
  terminal("quintet cc k.s -o k.json");
  const auto image = nlohmann::json::parse(terminal.read("k.json"));
  const auto& kernel = image.at("kernels").at(0);
  CHECK(image.at("format") == 1);
  CHECK(image.at("data") == "44332211");
  CHECK(kernel.at("register_rows") == 3);
  CHECK(kernel.at("parameters").at(1).at("offset") == 16 * 4 + 8);
  CHECK_THAT(kernel.at("code"), Catch::Matches("0d0c0b0a[0-9a-f]{248}"));  // Two of 64 bytes.
}

TEST_CASE("exec leaves a program its arguments, its output and its status", "[exec][foreign]") {
  const Terminal terminal;
  const auto outcome = terminal.type(
      R"(quintet exec --gpu gcn -- sh -c 'echo $QUINTET_GPU "$@"; exit 7' sh --help -- '[a,b]')");
  CHECK(outcome.status == 7);
  CHECK(outcome.out == "gcn --help -- [a,b]\n");
  CHECK_THAT(terminal("quintet exec --gpu gcn -- clinfo --list"),
             Contains("Quintet gcn") && !Contains("Platform #1"));
  terminal.refuses("quintet exec -- ./absent", "cannot run ./absent", 127);
  terminal.refuses("quintet exec", "needs a program");
}

TEST_CASE("replay takes as many cycles as the launch that was captured", "[replay]") {
  const Terminal terminal;
  const auto first = terminal.type(
      "quintet run saxpy.cl --model rtl --global 64 a=2 x=iota:64 y=iota:64 --capture launch");
  const auto again = terminal.type("quintet replay launch --model rtl");
  CHECK_THAT(first.err, Contains(" cycles, "));
  CHECK(again.status == 0);
  CHECK_THAT(first.err, Contains(again.err) && Contains("SIMD time"));
  terminal.refuses("quintet replay absent", "absent");
}

TEST_CASE("wave hands GTKWave the waveform and its view", "[wave]") {
  const Terminal terminal;
  terminal.write("gtkwave", "#!/bin/sh\nbasename -a \"$@\"\n");
  CHECK(terminal("chmod +x gtkwave; touch a.fst a.gtkw; PATH=.:$PATH quintet wave a.fst") ==
        "a.fst\na.gtkw\n");
  terminal.refuses("quintet wave absent.fst", "absent.fst");
}

TEST_CASE("build checks every preset before it builds any", "[build]") {
  const Terminal terminal;
  terminal.refuses("quintet build cu voodoo --cache cache", "unknown GPU 'voodoo'");
  CHECK_FALSE(terminal.has("cache"));
}

TEST_CASE("what build leaves in a cache serves a user who has no other", "[build][.soak]") {
  const Terminal terminal;
  terminal("quintet build tiny --waves --cache shared");
  const auto outcome = terminal.type(
      "HOME=$PWD XDG_CACHE_HOME= quintet run saxpy.cl --model rtl --gpu tiny --cache shared "
      "--global 1 a=2 x=3, y=4, --print y --wave a.fst");
  CHECK(outcome.out == "10\n");
  CHECK_THAT(outcome.err, !Contains("verilating"));
}
