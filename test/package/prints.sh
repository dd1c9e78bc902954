#!/bin/sh
# A program succeeds and prints each text: prints.sh TEXT... -- PROGRAM [ARGUMENT...]
set -eu

texts=
while [ "$1" != -- ]; do
    texts="$texts$1
"
    shift
done
shift

output=$("$@")
echo "$output"
printf %s "$texts" | while read -r text; do
    case $output in
    *"$text"*) ;;
    *) echo "$1 did not print: $text" >&2 && exit 1 ;;
    esac
done
