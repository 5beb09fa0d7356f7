#!/usr/bin/env bash
# Synthesizes Quintet. docs/synthesis.md describes each flow.
#
# usage: scripts/synth.sh [xilinx|ecp5|netlist [SHAPE_OPTION...]]
#        scripts/synth.sh route [--unit NAME] [--mhz CLOCK] [--seed N] [--pack-only]
# With no flow, it runs them all. BUILD names the build folder, and JOBS the units mapped at once.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$(realpath "${BUILD:-build}")
quintet=$build/bin/quintet

synthesize() { # FAMILY SHAPE_OPTION...
  folder=$build/synth/$1
  mkdir -p "$folder"
  "$quintet" info --filelist --rtl rtl "${@:2}" | sed 's/.*/"&"/' >"$folder/files.f"
  python3 -B scripts/synth/synthesize.py "$1" "$folder" --jobs "${JOBS:-$(nproc)}" "${checks[@]}" |
    tee "$folder/resources.md"
}

# Another shape's memories may be too small to be worth a block.
checks=()
flow_xilinx() {
  (($# > 0)) || checks=(--need-blocks)
  synthesize xilinx "$@"
}

flow_ecp5() {
  (($# > 0)) || checks=(--need-blocks)
  synthesize ecp5 --gpu fpga "$@"
}

flow_route() {
  [[ -f $build/synth/ecp5/mapped.il ]] || scripts/synth.sh ecp5
  scripts/setup.sh synth
  cmake --build "$build" --target layout -- --quiet
  PATH=$(scripts/install_tool.sh "$build" nextpnr):$PATH
  python3 -Bu scripts/synth/route.py "$build/synth/ecp5" "$build/tools/layout" "$@"
}

# The netlist stands in for the RTL, and must give the same results and counters.
flow_netlist() {
  local shape=(--gpu fpga --set slots=1 "$@")
  synthesize generic "${shape[@]}"
  python3 -B scripts/synth/netlist.py "$folder"
  run_on() { # DESIGN NAME
    "$quintet" run "${shape[@]}" --rtl "$1" sw/examples/reduction.cl --global 32 --local 16 \
      in=random:32 sums=zeros:2 partial=local:64 --print sums --stats "$folder/$2.json" \
      >"$folder/$2.txt"
  }
  run_on rtl from-rtl
  run_on "$folder/rtl" from-netlist
  diff "$folder"/from-{rtl,netlist}.txt
  diff "$folder"/from-{rtl,netlist}.json
  echo "The netlist gives the RTL's results and counters"
}

if (($# == 0)); then
  scripts/synth.sh xilinx
  scripts/synth.sh ecp5
  scripts/synth.sh route --mhz 75
  scripts/synth.sh netlist
elif [[ $(type -t "flow_$1") == function ]]; then
  PATH=$(scripts/install_tool.sh "$build" yosys):$PATH
  "flow_$1" "${@:2}"
else
  echo "synth: there is no flow '$1'; choose among: xilinx ecp5 route netlist" >&2
  exit 2
fi
