#!/usr/bin/env python3
"""The folders of lib/ depend one way, by symbols and by #include: layers.py SOURCE_DIR ARCHIVE"""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# Lowest first. A folder may use only the rows before its own.
LAYERS = [
    ["base"],
    ["geometry"],
    ["rules"],
    ["store"],
    ["body"],
    ["gate", "track"],
    ["step"],
    ["world"],
    ["scene", "draw", "road"],
    ["record"],
    ["ghost"],
    ["js"],
]
HEIGHT = {folder: height for height, row in enumerate(LAYERS) for folder in row}

Uses = dict[tuple[str, str], list[str]]  # by the using folder and the used: what it uses


def sources(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".c", ".h", ".cpp", ".hpp"))


def folder_of(path: Path, lib: Path) -> str:
    return path.relative_to(lib).parts[0]


def symbol_uses(lib: Path, archive: Path) -> Uses:
    # Meson names the object of gate/flap.c gate_flap.c.o.
    source_of = {"_".join(path.relative_to(lib).parts) + ".o": path for path in sources(lib)}
    table = subprocess.run(["nm", "-APg", archive], check=True, stdout=subprocess.PIPE, text=True)
    rows = re.findall(r"([^[/\n]+)\]: (\S+) (\w)", table.stdout)
    if not rows:
        sys.exit(f"{archive} has no symbols")
    if strays := {member for member, _, _ in rows} - source_of.keys():
        sys.exit(f"no source in {lib} for {', '.join(sorted(strays))}")

    home = {symbol: folder_of(source_of[member], lib)
            for member, symbol, kind in rows if kind != "U"}
    uses: Uses = defaultdict(list)
    for member, symbol, kind in rows:
        source = source_of[member]
        if kind == "U" and symbol in home and home[symbol] != folder_of(source, lib):
            uses[folder_of(source, lib), home[symbol]].append(f"{source.name} uses {symbol}")
    return uses


def private_headers(source: Path, lib: Path) -> Iterator[Path]:
    """What it includes from lib/, looked for as the compiler would: beside it first."""
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', source.read_text("utf-8"), re.M):
        found = [path.resolve() for path in (source.parent / name, lib / name) if path.is_file()]
        if found and found[0].is_relative_to(lib):
            yield found[0]


def listed(heading: str, details: list[str]) -> str:
    return "\n    ".join([heading + ":", *details])


def cycles(uses: Uses) -> Iterator[str]:
    graph: TopologicalSorter[str] = TopologicalSorter()
    for user, used in uses:
        graph.add(used, user)
    try:
        graph.prepare()
    except CycleError as error:
        cycle = error.args[1]
        yield listed("a cycle, " + " -> ".join(cycle),
                     [f"{user}/{use}" for user, used in zip(cycle, cycle[1:])
                      for use in uses[user, used]])


def faults(root: Path, archive: Path) -> Iterator[str]:
    lib = root / "lib"
    core = [path for path in sources(lib) if folder_of(path, lib) != "backends"]
    for folder in sorted({folder_of(path, lib) for path in core} - HEIGHT.keys()):
        yield f"lib/{folder} is in no layer; add it to LAYERS"

    uses = symbol_uses(lib, archive)
    yield from cycles(uses)
    for source in core:
        for header in private_headers(source, lib):
            uses[folder_of(source, lib), folder_of(header, lib)].append(
                f"{source.name} includes {header.relative_to(lib)}")
    for (user, used), details in sorted(uses.items()):
        if user != used and HEIGHT.get(used, len(LAYERS)) >= HEIGHT.get(user, len(LAYERS)):
            yield listed(f"{user} may not use {used}", details)

    for outside in (lib / "backends", root / "demos", root / "include"):
        for source in sources(outside):
            for header in private_headers(source, lib):
                if not header.is_relative_to(outside):
                    yield f"{source.relative_to(root)} includes private {header.relative_to(root)}"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))) or 0)
