#!/usr/bin/env bash
# Makes a game's project, with the packed file, Rapier and the platformer: install.sh BUILT FOLDER
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
packed=$(echo "$(cd "$1" && pwd)"/waygate-*.tgz)
rapier=$(node -p "require('$checkout/lib/js/package.json').devDependencies['@dimforge/rapier2d-compat']")

rm -rf "$2"
mkdir -p "$2"
cd "$2"
echo '{"private": true, "type": "module"}' >package.json
npm install --no-audit --no-fund --prefer-offline --loglevel=error "$packed" \
    "@dimforge/rapier2d-compat@$rapier" "@dimforge/rapier3d-compat@$rapier"
cp "$checkout"/demos/platformer/* .
