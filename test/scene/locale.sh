#!/bin/sh
# Runs a program in Turkish, which has a decimal comma and its own capital of i, and in Pashto,
# whose decimal mark is two bytes long.
set -eu
locales=$(mktemp -d)
trap 'rm -rf "$locales"' EXIT
for name in tr_TR ps_AF; do
    if ! localedef -i "$name" -f UTF-8 "$locales/$name.UTF-8"; then
        echo "skipped: cannot build the locale $name; install the package locales"
        exit 77
    fi
    LOCPATH=$locales LC_ALL=$name.UTF-8 "$1"
done
