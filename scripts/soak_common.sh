# What the soak scripts share. Sourcing it sets `root`, and `build` from the first argument.
# shellcheck shell=bash
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$(realpath "${1:?usage: $0 BUILD_DIR; its head has the rest}")

# Configures another build folder with the compiler launcher, such as ccache, of the usual one.
configure() { # SOURCE BUILD [CMAKE_OPTION...]
  local launcher
  launcher=$(sed -n 's/^CMAKE_CXX_COMPILER_LAUNCHER:[A-Z]*=//p' "$build/CMakeCache.txt")
  cmake -S "$1" -B "$2" -G Ninja --log-level WARNING \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" "${@:3}"
}

# Builds targets under sanitizers, in a folder beside the usual one. Sets `sanitized` to it.
build_sanitized() { # address|thread TARGET...
  local -A sanitizers=([address]="address,undefined,fuzzer-no-link" [thread]=thread)
  sanitized=$build-$1
  configure "$root" "$sanitized" -DQUINTET_SANITIZE="${sanitizers[$1]}" \
    -DCMAKE_PROJECT_INCLUDE="$root/tb/soak/sanitize.cmake"
  cmake --build "$sanitized" --target "${@:2}" -- --quiet
}

# Copies what has been built, for a script that changes the RTL in its share/quintet. The programs
# there verilate that RTL, so no C++ is compiled again. Sets `tree` to the copy.
copy_built_tree() { # NAME
  tree=$build/$1/tree
  rm -rf "$tree" && mkdir -p "$tree"
  cp -r "$build"/{bin,lib,libexec,share,tests} "$tree"
  export XDG_CACHE_HOME=$build/$1/cache
}
