"""Builds and tests waygate for Windows, ARM and WebAssembly: cross.py NATIVE_BUILD WORK_FOLDER"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import libraries
import one_result
from platforms import ARM, CHECKOUT, ENVIRONMENT, HERE, WASM, WINDOWS, Platform, run

OTHERS = [WINDOWS, ARM, WASM]

# Meson's names for the suites that need no more of a system than standard C, and are quick.
SUITES = """
    base-number entities snapshots memory gate-rules gate-cases track-core track-race
    track-resume scene-saves attach-chipmunk attach-ode
""".split()


def say(text: str) -> None:
    print(f"cross: {time.monotonic() - STARTED:3.0f} s  {text}", flush=True)


def configure(platform: Platform, folder: Path, *options: str) -> None:
    cross_file = folder.with_suffix(".ini")
    text = platform.cross_file()
    if not (folder / "build.ninja").exists() or cross_file.read_text() != text:
        shutil.rmtree(folder, ignore_errors=True)
        cross_file.write_text(text)
        run("meson", "setup", folder, "--cross-file", cross_file, "--werror", "-Ddebug=false",
            *(f"-D{name}=disabled" for name in ("box2d", "bullet", "games")), *options)


def build_and_test(platform: Platform, folder: Path) -> None:
    configure(platform, folder, "-Ddefault_library=static", "-Ddemos=enabled", "-Dtests=enabled")
    run("ninja", "-C", folder, *(name + platform.suffix for name in one_result.PROGRAMS))
    tests = json.loads((folder / "meson-info/intro-tests.json").read_text())
    programs = {test["name"]: Path(test["cmd"][-1]) for test in tests}
    run("ninja", "-C", folder, *(programs[name].relative_to(folder) for name in SUITES))
    say(f"built for {platform.name}")
    for name in SUITES:
        run(*platform.runner, programs[name], cwd=folder)
    say(f"{len(SUITES)} suites passed on {platform.name}")


def check_dlls(folder: Path) -> None:
    """They export what the headers declare and no more, and a program runs on them once they are
    installed."""
    configure(WINDOWS, folder, "-Ddemos=disabled", "-Dtests=disabled", "--libdir=lib",
              f"--prefix={folder}/installed", "-Doptimization=0")
    run("meson", "install", "-C", folder)
    installed = folder / "installed"
    dlls = list(installed.glob("bin/*.dll"))
    tables = run("x86_64-w64-mingw32-objdump", "-p", *dlls).decode()
    # Chipmunk2D marks its own functions for export, even in an archive.
    exported = set(re.findall(r"^\t\[ *\d+\] (?!_?cp)(\S+)$", tables, re.MULTILINE))
    headers = "".join(path.read_text() for path in installed.rglob("*.h"))
    declared = set(re.findall(r"^WG_API [^(]*\b(wg_\w+)\(", headers, re.MULTILINE))
    declared |= {new for old, new in re.findall(r"#define (wg_\w+) (wg_\w+)$", headers, re.M)
                 if old in declared}
    if len(dlls) != 3 or exported != declared:
        sys.exit(f"{len(dlls)} DLLs, whose exports and headers differ in {exported ^ declared}")

    program = installed / "bin/every_backend.exe"
    run(WINDOWS.tools[0], CHECKOUT / "demos/examples/every_backend.c", "-o", program,
        f"-I{installed}/include", f"-L{installed}/lib", "-lwaygate-chipmunk", "-lwaygate-ode",
        "-lwaygate")
    said = run(*WINDOWS.runner, program, "demos/scenes/pinball.json")
    if b"chipmunk: pinballGate.passed" not in said or b"ode: pinballGate.passed" not in said:
        sys.exit(f"on the DLLs, the example printed {said!r}")
    say("the DLLs passed")


def check_single(folder: Path) -> None:
    run(sys.executable, "-B", "lib/single/generate.py", folder)
    for platform in OTHERS:
        run(platform.tools[0], "-Wall", "-Wextra", "-Werror", "-fsyntax-only",
            f"-isystem{platform.prefix}/include", folder / "waygate.c")
    say("waygate.c compiles for each")


@contextlib.contextmanager
def wine_running():
    """Otherwise Wine starts anew for each program, and its services hold on to that one's pipes."""
    quietly = {"env": ENVIRONMENT, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    os.makedirs(ENVIRONMENT["WINEPREFIX"], exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], **quietly)
    try:
        subprocess.run(["wineboot"], check=True, **quietly)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], **quietly)


def main(native: Path, work: Path) -> bool:
    work.mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        libraries.provide(OTHERS, pool)
        say("the engines and libraries are ready")
        with wine_running(), tempfile.TemporaryDirectory() as scratch:
            jobs = [pool.submit(build_and_test, each, work / each.name) for each in OTHERS[::-1]]
            jobs += [pool.submit(check_dlls, work / "dlls"),
                     pool.submit(check_single, work / "single")]
            for job in jobs:
                job.result()
            builds = {HERE: native} | {each: work / each.name for each in OTHERS}
            tests = one_result.tests(builds, Path(scratch), pool)
            return unittest.TextTestRunner(verbosity=2).run(tests).wasSuccessful()


STARTED = time.monotonic()
sys.exit(not main(*(Path(argument).resolve() for argument in sys.argv[1:])))
