#!/usr/bin/env python3
"""Follows a tutorial as a reader would, and checks what each step prints.

Usage: tutorial.py PAGE.md BUILD_DIR. Each kind of code block is one of the reader's actions:

    c      is saved as game.c
    json   is saved as table.json
    diff   edits game.c; a line of @@ parts one place from the next
    sh     is the command to run from now on
    text   is what that command must print now
"""

import difflib
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CHIPMUNK_BANNER = re.compile(r"^(Initializing cpSpace|Compile with -DNDEBUG).*\n", re.MULTILINE)


def edit(program: str, diff: str) -> str:
    for hunk in diff.split("@@\n"):
        lines = [line if line != "\n" else " \n" for line in hunk.splitlines(keepends=True)]
        old = "".join(line[1:] for line in lines if line[0] != "+")
        new = "".join(line[1:] for line in lines if line[0] != "-")
        if program.count(old) != 1:
            sys.exit(f"these lines are in game.c {program.count(old)} times, not once:\n{old}")
        program = program.replace(old, new)
    return program


def environment(build: Path) -> dict[str, str]:
    """As if waygate were installed."""
    folders = {str(path.parent) for path in (build / "lib").rglob("libwaygate*.so")}
    libraries = ":".join(sorted(folders))
    return os.environ | {
        "PATH": f"{build / 'demos/command'}:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": str(next(build.rglob("waygate.pc")).parent),
        "CPATH": str(Path(__file__).resolve().parents[2] / "include"),
        "LIBRARY_PATH": libraries,
        "LD_LIBRARY_PATH": libraries,
    }


def check(command: str, expected: str, work: Path, build: Path) -> None:
    run = subprocess.run(["sh", "-ec", command], cwd=work, env=environment(build),
                         capture_output=True, text=True)
    printed = CHIPMUNK_BANNER.sub("", run.stdout) + run.stderr
    if printed != expected:
        changes = difflib.ndiff(expected.splitlines(True), printed.splitlines(True))
        sys.exit(f"{command}did not print what the page says:\n{''.join(changes)}")


def follow(page: Path, work: Path, build: Path) -> None:
    program = work / "game.c"
    command, checks = "", 0
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    for kind, text in blocks:
        if kind == "c":
            program.write_text(text)
        elif kind == "json":
            (work / "table.json").write_text(text)
        elif kind == "diff":
            program.write_text(edit(program.read_text(), text))
        elif kind == "sh":
            command = text
        else:
            check(command, text, work, build)
            checks += 1
    if not checks:
        sys.exit(f"{page} shows no output to check")


if __name__ == "__main__":
    with TemporaryDirectory() as directory:
        follow(Path(sys.argv[1]), Path(directory), Path(sys.argv[2]).resolve())
