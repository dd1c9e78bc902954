#!/bin/sh
# Runs both games as a user would, from an empty folder. Usage: programs.sh PINBALL RACE
set -eu
pinball=$(realpath "$1")
race=$(realpath "$2")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# expect STATUS TEXT COMMAND...
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "$@" >output 2>&1 || status=$?
    if [ "$status" != "$wanted" ] || ! grep -qF -- "$text" output; then
        cat output
        echo "FAILED: $* gave status $status; expected $wanted and '$text'"
        exit 1
    fi
}

expect 0 multiball.started "$pinball" --headless --self-play --seconds 900
expect 0 "wingman.track.completed You" "$race" --headless --self-play --seconds 130

for game in "$pinball" "$race"; do
    expect 0 --self-play "$game" --help
    # The window's own loop, on SDL's driver that needs no display.
    expect 0 .started env SDL_VIDEODRIVER=dummy "$game" --seconds 0.05 --screenshot shot.bmp
    [ "$(head -c 2 shot.bmp)" = BM ]
    rm shot.bmp
    expect 1 "cannot open a window" env SDL_VIDEODRIVER=none "$game"
    expect 2 "needs --seconds" "$game" --headless
    expect 2 "--seconds needs" "$game" --seconds soon
    expect 2 "--seed needs" "$game" --seed -1
    expect 2 --help "$game" --unknown
done
expect 1 "cannot write missing/shot.bmp" "$race" --headless --seconds 1 --screenshot missing/shot.bmp
