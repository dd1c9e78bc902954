#!/usr/bin/env bash
# Checks the packed file as a user would get it, outside the checkout. Its tools are on the PATH.
#
#     run.sh BUILT COMMAND [bench | soak COUNT [FIRST_SEED]]
set -euo pipefail
CHECKOUT=$(cd "$(dirname "$0")/../.." && pwd)
WAYGATE=$(realpath "$2")
export CHECKOUT WAYGATE
built=$(realpath "$1")
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

"$CHECKOUT/test/js/install.sh" "$built" "$project"
cd "$project"
mkdir test
cp "$CHECKOUT"/test/js/*.[jt]s test/
if (($# > 2)); then
    node "test/$3.js" "${@:4}"
    exit
fi

echo "== tsc and ESLint"
tsc --strict --noEmit --allowJs --checkJs --target es2022 --module preserve --lib esnext,dom \
    ./*.js test/*.ts
(
    cd "$built/package"
    tsc --strict --noEmit --allowJs --checkJs --target es2022 --module nodenext generate.js
    rm -rf users
    mkdir users
    cp -R "$CHECKOUT/test/js" "$CHECKOUT/demos/platformer" users/
    eslint --max-warnings 0
)

echo "== Node.js"
node --test --test-reporter=dot test/*.test.js

echo "== Chromium"
PYTHONPATH=$CHECKOUT/test/replay /usr/bin/python3 -B "$CHECKOUT/test/js/test_page.py"

size=$(cat "$built"/waygate-*.tgz | wc -c)
echo "$(echo "$built"/waygate-*.tgz) is $size bytes; the limit is 200000"
((size <= 200000))
