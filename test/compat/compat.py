#!/usr/bin/env python3
"""Rebuilds the released examples on today's headers, and opens the released saves and scenes.

Usage: compat.py BUILD_DIR. What was released is taken from git history.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Callable, NamedTuple

RELEASE = "3468d296f7e4"
SAVES = {"8be79122a41d": "test/scene/format-1", RELEASE: "test/scene/format-2"}

CHECKOUT = Path(__file__).resolve().parents[2]
BACKENDS = ["chipmunk", "ode", "box2d", "bullet"]
RESTS = ["pinballGate.passed", "rests on the gate"]
PLATFORMER = [
    "spawn: stands at 50, 0",
    "(up through Middle) (up through High) jump: stands at 50, 1",
    "ride: stands at 58, 180",
    "down-and-jump: stands at 39, 120",
    "again: stands at 39, 60",
]


class Example(NamedTuple):
    prints: list[str]
    backends: list[str] = []
    engine: tuple[str, str] | None = None  # its name to Meson, and how its version begins
    scene: str | None = None


EXAMPLES = {
    "rules_only.c": Example(["shuts with the ball at z = -0.5", "reached 45% of the way"]),
    "own_backend.c": Example(["pinballGate.passed"]),
    "every_backend.c": Example([f"{name}: pinballGate.passed" for name in BACKENDS], BACKENDS,
                               scene="demos/scenes/pinball.json"),
    "platformer.c": Example(PLATFORMER, ["chipmunk"]),
    "attach_chipmunk.c": Example(RESTS, ["chipmunk"]),
    "attach_ode.c": Example(["wingman.waypoint.reached", "wingman.track.completed"], ["ode"],
                            ("ode", "")),
    "attach_box2d.cpp": Example(RESTS, engine=("box2d", "2.")),
    "attach_box2d3.c": Example(RESTS, engine=("box2d", "3.")),
    "attach_bullet.cpp": Example(RESTS, engine=("bullet", "")),
}


class Failure(Exception):
    pass


class Skip(Exception):
    pass


def output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if done.returncode:
        raise Failure(f"{' '.join(map(str, command))}\n{done.stderr}")
    return done.stdout


def git(*arguments: str) -> str:
    return output("git", "-C", CHECKOUT, *arguments)


def extract(commit: str, path: str, folder: str) -> Path:
    copy = Path(folder, Path(path).name)
    copy.write_text(git("show", f"{commit}:{path}"))
    return copy


def link_flags(build: Path, example: Example) -> list[str]:
    flags = ["-lwaygate", "-lm"]
    for folder in build / "lib", build / "lib/backends":
        flags += [f"-L{folder}", f"-Wl,-rpath,{folder}"]
    for name in example.backends:
        flags += [f"-DHAVE_{name.upper()}", f"-lwaygate-{name}"]
    if "chipmunk" in example.backends:
        flags.append("-lchipmunk")
    if not example.engine:
        return flags
    name, version = example.engine
    for found in json.loads((build / "meson-info/intro-dependencies.json").read_text()):
        if found["name"] == name and found["version"].startswith(version):
            return [*found["compile_args"], *found["link_args"], *flags]
    raise Skip(f"Meson found no {name} {version}x")


def rebuild(build: Path, name: str) -> None:
    example = EXAMPLES[name]
    compiler = os.getenv("CXX", "c++") if name.endswith(".cpp") else os.getenv("CC", "cc")
    with TemporaryDirectory() as folder:
        program = Path(folder, "program")
        output(*shlex.split(compiler), "-Wall", "-Werror", f"-I{CHECKOUT}/include", "-o", program,
               extract(RELEASE, f"demos/examples/{name}", folder), *link_flags(build, example))
        scenes = [extract(RELEASE, example.scene, folder)] if example.scene else []
        printed = output(program, *scenes)
    for text in example.prints:
        if text not in printed:
            raise Failure(f"it does not print '{text}':\n{printed}")


def compare(released: Any, today: Any, path: str) -> None:
    """A save may leave out a property that has its default, and add any that it needs."""
    if not isinstance(released, dict) or not isinstance(today, dict):
        if released != today:
            raise Failure(f"{path} was {released}, and is now {today}")
        return
    for key, value in released.items():
        if key in today or isinstance(value, dict):
            compare(value, today.get(key), f"{path}.{key}")


def reopen(build: Path, commit: str, path: str) -> None:
    """The file must play, and a save must keep its clock and all that a game can read from it."""
    command = build / "demos/command/waygate"
    with TemporaryDirectory() as folder:
        file = extract(commit, path, folder)
        output(command, "run", file, "--frames", "60")
        if not path.startswith(tuple(SAVES.values())):
            return
        released = json.loads(file.read_text())
        today = json.loads(output(command, "run", file, "--frames", "0", "--save", "-"))
    for key in "frame", "time":
        compare(released["waygate"][key], today["waygate"].get(key), key)
    for name, entity in released["entities"].items():
        entity.pop("waygate", None)  # private state, which a later format may convert
        if "parent" not in entity:  # a flap is built anew
            compare(entity, today["entities"].get(name), name)


def outcome(case: Callable[[], None]) -> tuple[str, str]:
    try:
        case()
    except Skip as reason:
        return "skipped", str(reason)
    except Failure as reason:
        return "failed", str(reason)
    return "passed", ""


def main(build: Path) -> bool:
    cases = {name: partial(rebuild, build, name) for name in EXAMPLES}
    for commit, folder in [*SAVES.items(), (RELEASE, "demos/scenes")]:
        for path in git("ls-tree", "-r", "--name-only", commit, folder).splitlines():
            cases[path] = partial(reopen, build, commit, path)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(outcome, cases.values()))
    for name, (result, reason) in zip(cases, outcomes):
        if reason:
            print(f"{result.upper()} {name}: {reason}")
    results = [result for result, _ in outcomes]
    print("released examples, saves and scenes:",
          ", ".join(f"{results.count(kind)} {kind}" for kind in ("passed", "failed", "skipped")))
    return "failed" not in results


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        sys.exit(0 if main(Path(sys.argv[1]).resolve()) else 1)
    except Failure as error:
        sys.exit(f"{error}In a shallow clone, run `git fetch --unshallow` first.")
