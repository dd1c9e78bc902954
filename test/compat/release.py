"""The release that programs were built with, taken from git history and built as it was."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

COMMIT = "8be79122a41d"
CHECKOUT = Path(__file__).resolve().parents[2]
COMMAND = "demos/command/waygate"

# Its tests of the public API. The rest reach into the world's private fields, link the library
# statically to wrap its allocator, or test the replay and the packaging.
TESTS = """
    readme example-rules_only example-attach_chipmunk example-attach_ode example-every_backend
    example-own_backend entities snapshots threads gate-rules gate-cases gate-steps
    command-run command-score draw game-pinball game-race
    track-core track-sweep track-race track-resume track-oracle
    scene-format scene-saves scene-resume scene-files scene-limits scene-locale
    conformance-chipmunk conformance-ode conformance-box2d conformance-bullet conformance-example
    backend-swap attach-engines attach-holding attach-manners attach-rollback
""".split()


class Test(NamedTuple):
    name: str
    command: list[str]  # to be run in the build directory
    environment: dict[str, str]


def output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}failed: {' '.join(map(str, command))}")
    return done.stdout


class Release:
    def __init__(self, folder: Path) -> None:
        self.source = folder / COMMIT
        self.build = self.source / "build"
        if not (self.build / "build.ninja").exists():
            self.extract()
            # Unoptimised, because compiling takes longer than running.
            output("meson", "setup", "--buildtype=plain", "-Dauto_features=enabled",
                   self.build, self.source)

        known = {test["name"]: test for test in self.introspect("--tests")}
        self.tests = [Test(name, known[name]["cmd"], known[name]["env"]) for name in TESTS]
        words = {self.build / word for test in self.tests for word in test.command}
        targets = {Path(target["filename"][0]) for target in self.introspect("--targets")}
        output("ninja", "-C", self.build, COMMAND,
               *(program.relative_to(self.build) for program in words & targets))

    def introspect(self, subject: str) -> Any:
        return json.loads(output("meson", "introspect", subject, self.build))

    def extract(self) -> None:
        git = ["git", "-C", str(CHECKOUT)]
        if subprocess.run([*git, "cat-file", "-e", COMMIT], capture_output=True).returncode:
            sys.exit(f"compat: the released commit {COMMIT} is not in this checkout's history. "
                     "In a shallow clone, run `git fetch --unshallow`.")
        self.source.mkdir(parents=True, exist_ok=True)
        archive = self.source.with_suffix(".tar")
        output(*git, "archive", "--output", archive, COMMIT)
        output("tar", "-C", self.source, "-xf", archive)
        archive.unlink()
