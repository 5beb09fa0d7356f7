#!/usr/bin/env bash
# Plants random faults in a copy of the RTL, and says for each which test program catches it.
#
# usage: tb/soak/mutants.sh BUILD_DIR [COUNT [SEED [NUMBER...]]]     (default: 100 1, and all)
set -euo pipefail
# shellcheck source=scripts/soak_common.sh
source "$(dirname "$0")/../../scripts/soak_common.sh"
count=${2:-100} seed=${3:-1} numbers=("${@:4}")
((${#numbers[@]} > 0)) || mapfile -t numbers < <(seq "$count")
least_percent=95

# Each test program, after a pattern of the RTL that it tests. The likeliest to fail come first.
benches=(rtl/alu:alu_test 'rtl/(memory|common):memory_test' 'rtl/sequencer:scheduler_test'
  rtl/control/control_port:control_port_test)
suites=(.:check_test .:core_test "${benches[@]}" .:rtl_device_test .:runtime_test
  'rtl/(memory|common):memory_timing_test')

# The benches of single units have their RTL compiled in, so they come from a copy of the sources.
copy_built_tree mutants
sources=$build/mutants/sources
mkdir -p "$sources" && cd "$sources"
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --files-from - --ignore-failed-read -c | tar -x
python3 tb/soak/mutate.py rtl "$count" "$seed" >faults
touch rtl/{,*/}*.sv # They may have changed back.
sed -i 's/--cc -Wall/--cc -Wno-lint -Wno-fatal/' tb/rtl/CMakeLists.txt
configure . build
cmake --build build --target "${benches[@]##*:}" -- --quiet
cp -r rtl "$tree/share/quintet"
cp build/tests/* "$tree/tests"

# With no fault awake, all must pass. A mutant that takes five times as long has hung.
export NO_SHRINK=1 TIMEFORMAT=%0U
declare -A seconds
for program in "${suites[@]##*:}"; do
  PLANTED_FAULT=0 "$tree/tests/$program" # Builds its models, which must not count.
  seconds[$program]=$({ time PLANTED_FAULT=0 "$tree/tests/$program" >/dev/null 2>&3; } 2>&1)
done 3>&2

catches() ( # PROGRAM NUMBER
  ulimit -t $((5 * ${seconds[$1]} + 5))
  ! PLANTED_FAULT=$2 "$tree/tests/$1" --abort &>"fault-$2.log"
)

caught=0
for number in "${numbers[@]}"; do
  fault=$(sed -n "${number}p" faults) verdict=SURVIVES
  for suite in "${suites[@]}"; do
    if [[ $fault =~ ${suite%:*} ]] && catches "${suite##*:}" "$number" 2>/dev/null; then
      verdict=${suite##*:} caught=$((caught + 1))
      break
    fi
  done
  echo "$verdict $fault"
done
echo "mutants: $caught of ${#numbers[@]} caught"
((100 * caught >= least_percent * ${#numbers[@]}))
