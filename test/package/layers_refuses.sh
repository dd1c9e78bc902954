#!/bin/sh
# layers.py passes a made-up library, and names each fault put in it: layers_refuses.sh COMPILER...
set -eu
layers=$(cd "$(dirname "$0")" && pwd)/layers.py
compiler=$*
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p demos lib/backends lib/body lib/gate lib/track lib/extra
touch lib/body/body.h lib/gate/gate.h
echo 'int low(void) { return 0; }' >lib/body/a.c
echo 'int low(void); int high(void) { return low(); }' >lib/gate/a.c

check() {
    rm -f core.a ./*.o
    for source in lib/*/*.c; do
        $compiler -c "$source" -o "$(echo "${source#lib/}" | tr / _).o"
    done
    ar rc core.a ./*.o
    "$layers" . core.a
}

# refuses FILE CONTENT MESSAGE...
refuses() {
    file=$1
    echo "$2" >"$file"
    shift 2
    if check 2>log; then
        echo "$file was accepted" && exit 1
    fi
    cat log
    for message; do
        grep -qF "$message" log || { echo "not said: $message" && exit 1; }
    done
    rm "$file"
}

check
call='int high(void); int other(void) { return high(); }'
refuses lib/body/b.c "$call" 'a cycle' 'body/b.c uses high' 'gate/a.c uses low'
refuses lib/track/b.c "$call" 'track may not use gate' 'b.c uses high'
refuses lib/body/b.h '#include "gate/gate.h"' 'body may not use gate' 'b.h includes gate/gate.h'
refuses lib/backends/b.h '#include "../body/body.h"' 'backends/b.h includes private lib/body/body.h'
refuses demos/b.h '#include <body/body.h>' 'demos/b.h includes private lib/body/body.h'
refuses lib/extra/b.h '' 'lib/extra is in no layer'
