#!/bin/sh
# Each public header compiles alone, and twice over: headers.sh INCLUDE_DIR COMPILER [FLAG...]
set -eu
include=$1
shift

for header in "$include"/waygate/*.h; do
    name=waygate/${header##*/}
    echo "$name"
    printf '#include <%s>\n' "$name" "$name" |
        "$@" -I"$include" -Wall -Wextra -Wpedantic -Wshadow -Werror -fsyntax-only -
done
