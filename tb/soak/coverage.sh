#!/usr/bin/env bash
# Measures which lines and branches of the RTL the tests of the whole GPU reach, and lists the rest.
#
# usage: tb/soak/coverage.sh BUILD_DIR [PROGRAM...]
set -euo pipefail
# shellcheck source=scripts/soak_common.sh
source "$(dirname "$0")/../../scripts/soak_common.sh"
programs=("${@:2}")
((${#programs[@]} > 0)) || programs=({check,core,rtl_device,runtime}_test)
least_percent=98

copy_built_tree coverage
cd "$tree/share/quintet"
cat >>sim/rtl/model/model.mk <<'END'
VERILATOR_FLAGS += --coverage-line
VM_SUPPORT_SLOW += verilated_cov
END
# Each chip leaves its counts in a file of its own as it goes.
sed -i '$d' rtl/quintet_top.sv
cat >>rtl/quintet_top.sv <<'END'
`systemc_dtor
  const std::string file = std::getenv("COVERAGE_PREFIX") + std::to_string(std::clock());
  vlSymsp->_vm_contextp__->coveragep()->write(file.c_str());
`verilog
endmodule
END

cd "$tree"
mkdir counts
for program in "${programs[@]}"; do
  COVERAGE_PREFIX=$PWD/counts/$program "tests/$program"
done
python3 "$root/tb/soak/unreached.py" counts "$root" $least_percent
