#!/usr/bin/env bash
# Builds the examples on the generated files, and expects each to print what it does on the
# libraries: examples.sh BUILD_DIRECTORY
set -euo pipefail
build=$1 work=$1/single-test
warnings=(-Wall -Wextra -Wpedantic -Wshadow -Werror)
rm -rf "$work"
mkdir -p "$work/waygate"

cc -std=c11 -O2 "${warnings[@]}" -c "$build/single/waygate.c" -o "$work/waygate.o"
cc -std=gnu17 -D_GNU_SOURCE "${warnings[@]}" -fsyntax-only "$build/single/waygate.c"

# The examples see nothing of the checkout's headers but the two backends' own.
cp -r "$build"/single/{attach,waygate.h} "$work/waygate"
for backend in chipmunk ode; do
    sed 's|<waygate/.*>|"waygate.h"|' "include/waygate/$backend.h" >"$work/waygate/$backend.h"
done

# try EXAMPLE_FILE [FLAG...]
try() {
    local name=${1%.*} compiler=cc
    [[ $1 == *.cpp ]] && compiler=c++
    ninja -C "$build" "demos/examples/$name" >/dev/null
    "$compiler" -I"$work" "demos/examples/$1" "${@:2}" "$work/waygate.o" -lm -o "$work/$name"
    "$work/$name" >"$work/$name.txt"
    "$build/demos/examples/$name" | diff - "$work/$name.txt"
    echo "$name prints the same"
}

ninja -C "$build" lib/backends/libwaygate-{chipmunk,ode}.a >/dev/null
read -ra bullet <<<"$(pkg-config --cflags --libs bullet)"
try rules_only.c
try own_backend.c
try attach_chipmunk.c "$build/lib/backends/libwaygate-chipmunk.a" -lchipmunk
try platformer.c "$build/lib/backends/libwaygate-chipmunk.a" -lchipmunk
try attach_ode.c "$build/lib/backends/libwaygate-ode.a" -lode -pthread
try attach_box2d.cpp -lbox2d
try attach_bullet.cpp "${bullet[@]}"
