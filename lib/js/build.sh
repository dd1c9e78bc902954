#!/usr/bin/env bash
# Builds the npm package in FOLDER/package, and packs it into FOLDER: build.sh FOLDER
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/package"
cd "$1/package"

cmp -s "$here/package-lock.json" package-lock.json || rm -rf node_modules
rm -rf src glue dist
cp -R "$here/." "$here/../../LICENSE" .
[[ -d node_modules ]] || npm ci --no-audit --no-fund --loglevel=error

# Debian's Emscripten finds its own JavaScript tools only through this path.
NODE_PATH=/usr/share/nodejs node generate.js "$here/../.."
npx tsc --emitDeclarationOnly
npx tsc --declaration false --removeComments # to keep the package small
npm pack --loglevel=error --pack-destination=..
