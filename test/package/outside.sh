#!/usr/bin/env bash
# Builds and runs the examples outside the checkout, in each way that a game can get waygate.
# It works from the last commit, as a release would.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
checkout=$(cd "$here/../.." && pwd)
work=$(mktemp -d)
prefix=$work/prefix
trap 'rm -rf "$work"' EXIT

# Shows a command's output only if it fails.
run() {
    "$@" >"$work/log" 2>&1 || {
        cat "$work/log" >&2
        echo "failed: $*" >&2
        exit 1
    }
}

# enter NAME: a new directory that holds a game's sources.
enter() {
    echo "== $1"
    mkdir "$work/$1"
    cd "$work/$1"
    cp "$source"/demos/examples/*.{c,cpp} "$source/demos/scenes/pinball.json" .
}

# check PROGRAM...
check() {
    local program texts arguments
    for program; do
        arguments=()
        case ${program##*/} in
        rules_only) texts=('the gate shuts') ;;
        attach_*) texts=('stands on the ledge' 'stands below') ;;
        every_backend)
            texts=({chipmunk,ode,box2d,bullet}': pinballGate.passed')
            arguments=(pinball.json)
            ;;
        *) texts=(pinballGate.passed) ;;
        esac
        run "$here/prints.sh" "${texts[@]}" -- "$program" "${arguments[@]}"
        echo "${program##*/} runs"
    done
}

# build NAME FLAGS: the flags are split, as $(pkg-config ...) is on a command line.
build() {
    local flags compile=(cc "$1.c")
    read -ra flags <<<"$2"
    [[ -f $1.cpp ]] && compile=(c++ -std=c++11 "$1.cpp")
    run "${compile[@]}" -Wall -Wextra -Werror -o "$1" "${flags[@]}"
    check "./$1"
}

# links_none PROGRAM PATTERN
links_none() {
    if grep -E "$2" <<<"$(ldd "$1")"; then
        echo "failed: $1 should not link that" >&2
        exit 1
    fi
}

install_from_archive() {
    echo "== meson dist, then install"
    run git clone "$checkout" "$work/clone"
    run meson setup "$work/clone/build" "$work/clone"
    run meson dist -C "$work/clone/build" --no-tests --formats gztar
    tar -C "$work" -xf "$work"/clone/build/meson-dist/waygate-*.tar.gz
    source=$(echo "$work"/waygate-*)

    run meson setup "$work/release" "$source" --prefix "$prefix" --libdir lib --buildtype release \
        --werror -Dbox2d=enabled -Dbullet=enabled -Dgames=disabled -Dtests=disabled
    run meson install -C "$work/release"
    run diff -r "$source/include" "$prefix/include"
    run test -s "$prefix/share/man/man1/waygate.1"
    run "$here/prints.sh" chipmunk ode box2d bullet -- "$prefix/bin/waygate" backends
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
}

with_pkg_config() {
    enter pkg-config
    local -x LD_LIBRARY_PATH=$prefix/lib
    build owned_gate "$(pkg-config --cflags --libs waygate-chipmunk)"
    links_none owned_gate 'libode|libstdc'
    build rules_only "$(pkg-config --cflags --libs waygate)"
    build attach_chipmunk "$(pkg-config --cflags --libs waygate-chipmunk)"
    build attach_ode "$(pkg-config --cflags --libs waygate-ode)"
    build every_backend \
        "-DHAVE_BOX2D -DHAVE_BULLET $(pkg-config --cflags --libs waygate-{chipmunk,ode,box2d,bullet})"
    build attach_box2d "$(pkg-config --cflags --libs waygate box2d)"
    build attach_bullet "$(pkg-config --cflags --libs waygate bullet)"
    links_none attach_bullet 'libwaygate-|float64'
}

# describe NAME VERSION CFLAGS LIBS: a game's own copy of an engine, for pkg-config.
describe() {
    printf 'Name: %s\nDescription: vendored\nVersion: %s\nCflags: %s\nLibs: %s\n' "$@" >"$1.pc"
}

with_vendored_engines() {
    enter vendored
    local -x LD_LIBRARY_PATH=$prefix/lib
    build attach_chipmunk \
        "$(echo "$source"/lib/backends/chipmunk/*.c) $(pkg-config --cflags --libs waygate) -lchipmunk -lm"
    links_none attach_chipmunk libwaygate-
    run cc -fsyntax-only -Wall -Wextra -Werror -DCP_USE_DOUBLES=0 -DdIDESINGLE -I"$prefix/include" \
        "$source"/lib/backends/{chipmunk,ode}/*.c

    ln -s "$(pkg-config --variable libdir ode)/libode.so" libode_double.so
    describe ode 0.16.2 -DdIDEDOUBLE "-L$PWD -lode_double"
    describe chipmunk 7.0.3 -DCP_USE_DOUBLES=1 -lchipmunk
    describe box2d 3.1.1 '' -lbox2d
    run meson setup build "$source" -Dpkg_config_path="$PWD" -Ddemos=disabled -Dtests=disabled
    local file
    for file in build/meson-private/waygate-ode.pc build/lib/install/waygate-config.cmake; do
        run "$here/prints.sh" -DdIDEDOUBLE "-L$PWD -lode_double" -- cat "$file"
    done
    run grep -e -DCP_USE_DOUBLES=1 build/meson-private/waygate-chipmunk.pc

    # Box2D 3 never reaches the owned backend, even if its header hides that of 2.4.
    run test "$(grep -c 'ENGINE_VERSION="3.1.1' build/build.ninja)" = 0
    mkdir box2d
    touch box2d/box2d.h
    run meson setup hidden "$source" -Dcpp_args="-I$PWD" -Ddemos=disabled -Dtests=disabled
    run test ! -e hidden/meson-private/waygate-box2d.pc
}

statically() {
    enter static
    build owned_gate "-static $(pkg-config --static --cflags --libs waygate-chipmunk)"

    # Debian has libccd, which ODE needs, as a shared library only; it stays so with the C library.
    local flags
    flags=$(pkg-config --static --cflags --libs waygate-ode)
    build attach_ode "$(sed -E 's/-l(waygate[a-z-]*|ode)\b/-l:lib\1.a/g' <<<"$flags")"
    links_none attach_ode 'libwaygate|libode'
}

as_subproject() {
    enter subproject
    cp "$here/subproject/meson.build" .
    mkdir subprojects
    cat >subprojects/waygate.wrap <<END
[wrap-git]
url = file://$work/clone
revision = $(git -C "$work/clone" rev-parse HEAD)

[provide]
dependency_names = waygate, waygate-chipmunk, waygate-ode, waygate-box2d, waygate-bullet
END
    run env -u PKG_CONFIG_PATH meson setup build --force-fallback-for waygate
    run test ! -e build/subprojects/waygate/demos -a ! -e build/subprojects/waygate/test
    run ninja -C build owned_gate attach_chipmunk attach_ode
    check build/{owned_gate,attach_chipmunk,attach_ode}
}

with_cmake() {
    enter cmake
    cp "$here/cmake/CMakeLists.txt" .
    mv "$prefix" "$work/moved" # an installed tree may be moved
    run cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/moved"
    run cmake --build build
    check build/{rules_only,attach_chipmunk,attach_ode,every_backend}
}

install_from_archive
with_pkg_config
with_vendored_engines
statically
as_subproject
with_cmake
