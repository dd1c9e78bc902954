#!/usr/bin/env python3
"""The level benchmark: waygate's one-way platforms beside a pre-solve callback, on each engine.

    bench.py PROGRAM...

Each program is test/platforms/level-ENGINE in an optimised build. It plays a generated level, and
those of ../shared/data/level if that is beside the checkout. Cost is in instructions, by callgrind.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SHARED_LEVELS = Path(__file__).resolve().parents[4] / "shared" / "data" / "level"
SIDES = ("callback", "waygate")
SKIPPED = 77


def instructions(program: str, *arguments: str) -> int:
    with tempfile.NamedTemporaryFile("r") as counts:
        subprocess.run(
            ["valgrind", "--quiet", "--tool=callgrind", "--toggle-collect=counted*",
             f"--callgrind-out-file={counts.name}", program, *arguments],
            stdout=subprocess.DEVNULL, check=True)
        return next(int(line.split()[1]) for line in counts if line.startswith("totals:"))


def print_row(measure: str, theirs: str, ours: str, target: str, met: bool) -> None:
    print(f"  {measure:<64}{theirs:>10}{ours:>10}   {target}: {'met' if met else 'MISSED'}",
          flush=True)


def print_cost(measure: str, theirs: int, ours: int, target: float) -> None:
    print_row(measure, "1.00x", f"{ours / theirs:.2f}x", f"at most {target}",
              ours <= target * theirs)


def faults(program: str, side: str, units: str, level: list[str]) -> dict[str, str]:
    """How often each thing went wrong. It is empty if the engine does not suit the units."""
    run = subprocess.run([program, "play", side, units, *level], stdout=subprocess.PIPE, text=True)
    rows = dict(re.findall(r"^(.+): (\d+)$", run.stdout, re.MULTILINE))
    if not rows and run.returncode != SKIPPED:
        sys.exit(f"{program} failed")
    return rows


def measure_level(program: str, level: list[str]) -> None:
    target = 1.5 if program.endswith("chipmunk") else 1.25
    for tiles, words in ("merged", "tiles merged"), ("tiles", "one shape a tile"):
        theirs, ours = (instructions(program, tiles, side, "metres", *level) for side in SIDES)
        print_cost(f"Cost, {words}", theirs, ours, target)
    for units in "metres", "pixels":
        callback, waygate = (faults(program, side, units, level) for side in SIDES)
        for measure, count in waygate.items():
            print_row(f"{measure}, in {units}", callback[measure], count, "0", count == "0")
        if program.endswith("box2d3"):
            for measure, count in faults(program, "mover", units, level).items():
                print_row(f"{measure}, a mover, in {units}", "", count, "0", count == "0")


def measure_engine(program: str) -> None:
    engine = program.rpartition("level-")[2]
    files = [[str(path)] for path in sorted(SHARED_LEVELS.glob("*.csv"))]
    generated: list[str] = []
    for level in [generated, *files]:
        name = Path(level[0]).name if level else "a generated level"
        print(f"{engine + ', ' + name:<66}{'callback':>10}{'waygate':>10}")
        measure_level(program, level)
    print(engine)
    theirs, ours = (instructions(program, "gate", side, "metres") for side in SIDES)
    print_cost("Cost of one ball at one strip gate", theirs, ours, 1.5)
    few, many = (instructions(program, size, "waygate", "metres") for size in ("few", "many"))
    print_row("Adding and removing a platform, 10,000 over 100", "", f"{many / few:.2f}x",
              "at most 2", many <= 2 * few)
    still = instructions(program, "still", "waygate", "metres")
    print(f"  {'Instructions in an update of 10,000 platforms at rest':<74}{still:>10,}")


if __name__ == "__main__":
    if not SHARED_LEVELS.is_dir():
        print("skipped: the real level, since ../shared/data/level is not beside the checkout")
    for argument in sys.argv[1:]:
        measure_engine(argument)
