#!/usr/bin/env bash
# Runs the linters over every file in git. One that complains does not stop the rest.
#
# usage: scripts/lint.sh BUILD_DIR [verilator|format|tidy|python|shell]...     (default: all)
set -uo pipefail
build=$(realpath "${1:?usage: scripts/lint.sh BUILD_DIR [LINTER]...}")
shift
cd "$(dirname "$0")/.." || exit

for_files() { # PATTERN... -- COMMAND...
  local patterns=()
  while [[ $1 != -- ]]; do
    patterns+=("$1")
    shift
  done
  git ls-files -z -- "${patterns[@]}" | xargs -0 --no-run-if-empty "${@:2}"
}

# Compute units are all alike, so two stand for many. Test benches are built with -Wall anyway.
lint_verilator() {
  local shape status=0
  for shape in cu gcn fpga tiny {hd6770m,hd4870,hd6970,uhd620}" --set cus=2"; do
    # shellcheck disable=SC2086 # A shape is several words.
    "$build/bin/quintet" info --filelist --gpu $shape |
      cat - <(echo sim/rtl/monitor/quintet_monitor.sv) |
      xargs -d '\n' verilator --lint-only -Wall --assert --top-module quintet_top || {
      echo "in the shape $shape"
      status=1
    }
  done
  "$build/share/quintet/sim/dpi/verilate.sh" "$build/lint_dpi" --gpu tiny -- \
    -Wall --top-module testbench sw/examples/dpi/*.sv || status=1
  return $status
}

lint_format() {
  for_files '*.cpp' '*.hpp' '*.c' '*.h' '*.js' -- clang-format-19 --dry-run --Werror
}

lint_tidy() {
  run-clang-tidy-19 -p "$build" -quiet -j "$(nproc)" "^$PWD/(sw|sim|tb|scripts)/" 2>&1 |
    { grep -Ev '^(\[ *[0-9]+/[0-9]+\]|[0-9]+ warnings? generated|Running|$)' || true; }
}

lint_python() {
  local tools=$build/lint/bin
  if [[ ! -x $tools/mypy ]]; then
    /usr/bin/python3 -m venv --system-site-packages "$build/lint" &&
      "$tools/pip" install --quiet ruff==0.17.8 mypy==2.5.0 || return
  fi
  for_files '*.py' -- "$tools/ruff" format --check --quiet &&
    for_files '*.py' -- "$tools/ruff" check --quiet &&
    for_files '*.py' -- "$tools/mypy" --strict --no-error-summary
}

lint_shell() {
  for_files '*.sh' .ci/run -- shellcheck
}

(($# > 0)) || set -- shell python format verilator tidy
failed=()
for linter; do
  SECONDS=0
  "lint_$linter" || failed+=("$linter")
  echo "lint $linter: $SECONDS s"
done
if ((${#failed[@]} > 0)); then
  echo "lint failed: ${failed[*]}" >&2
  exit 1
fi
