#!/usr/bin/env bash
# Says which Debian packages are missing and installs them, as root or through sudo.
#
# usage: scripts/setup.sh [run|test|lint|bench|synth|package]...     (default: run)
set -euo pipefail

declare -A groups=(
  [run]="make cmake ninja-build python3 clang-19 llvm-19-dev libclang-19-dev libclang-cpp19-dev
         libclc-19 verilator zlib1g-dev libfmt-dev nlohmann-json3-dev libcli11-dev catch2
         opencl-headers ocl-icd-opencl-dev gtkwave"
  [test]="patch pocl-opencl-icd libsystemc-dev pkgconf parallel clinfo piglit python3-numpy python3-pyopencl python3-venv libpython3.11
          libeigen3-dev"
  [synth]="libeigen3-dev python3-venv"
  [lint]="clang-format-19 clang-tidy-19 shellcheck git python3-venv"
  [package]="dpkg-dev file"
  [soak]="libclang-rt-19-dev chromium xvfb xauth"
  [bench]="libsystemc-dev oclgrind pocl-opencl-icd clpeak"
)

is_installed() {
  # A newer Verilator on PATH does as well as Debian's.
  [[ $1 == verilator ]] && command -v verilator >/dev/null && return
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

missing=()
for group in "${@:-run}"; do
  if [[ ! -v groups[$group] ]]; then
    echo "setup: there is no group '$group'; choose among: ${!groups[*]}" >&2
    exit 2
  fi
  for package in ${groups[$group]}; do
    is_installed "$package" || missing+=("$package")
  done
done
((${#missing[@]} > 0)) || exit 0

if ! command -v apt-get >/dev/null; then
  echo "setup: this is not Debian; the build needs the equivalents of: ${missing[*]}" >&2
  exit 0
fi

echo "These Debian packages are missing: ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "setup: there is no sudo; as root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo "${as_root[@]}")
fi
"${as_root[@]}" apt-get --quiet update
"${as_root[@]}" apt-get --quiet --yes --no-install-recommends install "${missing[@]}"
