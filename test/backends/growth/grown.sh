#!/bin/sh
# grown.sh SOURCE: runs this folder's tests on a later release, made by appending a field to every
# struct that may grow. AddressSanitizer sees any step past the end of an older program's struct.
set -eu
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cd "$1"
cp -R meson.build meson_options.txt README.md demos include lib test "$copy"
cd "$copy"

# The vectors of base.h and wg_pair travel without a size, so they never grow.
find include -name '*.h' ! -name base.h -exec sed -i \
    '/^typedef struct wg_.* {$/,/^}/ { /^} wg_pair;/! s/^} wg_/    double grown;\n&/ }' {} +

meson setup build -Doptimization=0 -Db_sanitize=address -Db_lundef=false -Dc_args=-DGROWN \
    -Dauto_features=disabled -Dchipmunk=enabled -Dode=enabled -Dtests=enabled
ninja -C build test/backends/growth/growth
ASAN_OPTIONS=detect_leaks=0 build/test/backends/growth/growth
