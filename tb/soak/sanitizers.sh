#!/usr/bin/env bash
# Runs the C++ tests under ASan and UBSan, and those of the API under TSan.
#
# usage: tb/soak/sanitizers.sh BUILD_DIR [address|thread PROGRAM...]
set -euo pipefail
# shellcheck source=scripts/soak_common.sh
source "$(dirname "$0")/../../scripts/soak_common.sh"
export LSAN_OPTIONS="suppressions='$root/tb/soak/leaks.txt':print_suppressions=0"

# A case tagged [foreign] starts Python or clinfo, which cannot load an instrumented library. One
# tagged [leaks] fills the disk, after which Verilator's waveform writer cannot be closed.
run() { # SANITIZER PROGRAM...
  local program status=0
  build_sanitized "$@"
  for program in "${@:2}"; do
    [[ $program != layout_test ]] || "$root/scripts/install_tool.sh" "$sanitized" nextpnr >/dev/null
    echo "== $program under the $1 sanitizer"
    "$sanitized/tests/$program" '~[.]~[foreign]~[leaks]' || status=1
    if [[ -n $("$sanitized/tests/$program" --list-test-names-only '[leaks]') ]]; then
      ASAN_OPTIONS=detect_leaks=0 "$sanitized/tests/$program" '[leaks]' || status=1
    fi
  done
  return $status
}

if (($# > 1)); then
  run "${@:2}"
else
  run address {support,isa,frontend,backend,fast,checkers,check,rtl_device,core,presets}_test \
    {runtime,api,opencl,examples,cli,debugging,layout}_test
  run thread {runtime,api,opencl}_test
fi
