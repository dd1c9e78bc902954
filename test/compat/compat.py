#!/usr/bin/env python3
"""Runs the release's programs and saves on today's libraries: compat.py BUILD_DIR WORK_DIR"""

import csv
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from excluded import EXCLUDED
from release import COMMAND, COMMIT, Release, Test

BACKENDS = ["chipmunk", "ode", "box2d", "bullet"]
SAVED_AFTER = {"pinball": 60, "course": 300, "race": 1800}  # frames: the race is in its second lap
CONTINUED_FOR = 600  # frames
ROUNDING = 1e-6  # units and seconds: the release took sines from the C library
TIMEOUT = 300  # seconds: to end a hang, not to judge speed

Cases = dict[str, str | None]  # by name: why it failed, or None


def run(*command: str | Path, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True,
                          errors="replace", timeout=TIMEOUT)


def failure(done: subprocess.CompletedProcess[str]) -> str | None:
    return f"exit status {done.returncode}\n{done.stderr}" if done.returncode else None


def check_cases(name: str, log: Path) -> Cases:
    """Reads Check's TAP log. A case that loops fails if any of its turns does."""
    text = log.read_text(errors="replace") if log.exists() else ""
    cases: Cases = {}
    for failed, case, message in re.findall(r"^(not )?ok \d+ - .*?:\w+:(\w+): (.*)", text, re.M):
        key = f"{name}: {case}"
        cases[key] = message if failed else cases.get(key)
    return cases


def run_test(test: Test, libraries: dict[str, Path]) -> Cases:
    # The conformance suite is given its backend as an argument.
    command = [libraries.get(Path(word).name.removesuffix(".0.0"), word) for word in test.command]
    with TemporaryDirectory() as folder:
        done = run(*command, **test.environment | {
            "LD_LIBRARY_PATH": ":".join({str(path.parent) for path in libraries.values()}),
            "LD_DEBUG": "libs",
            "LD_DEBUG_OUTPUT": f"{folder}/loader",
            "CK_TAP_LOG_FILE_NAME": f"{folder}/tap",
        })
        cases = check_cases(test.name, Path(folder, "tap"))
        loader = "".join(log.read_text() for log in Path(folder).glob("loader.*"))

    # The release's own libraries are on its programs' run path, and would pass every test.
    loaded = set(map(Path, re.findall(r"calling init: (.*/libwaygate[^/\n]*)$", loader, re.M)))
    if not loaded or not loaded <= set(libraries.values()):
        sys.exit(f"compat: {test.name} must run on today's libraries, and loaded "
                 f"{', '.join(map(str, loaded)) or 'none'}\n{done.stderr}")
    if not cases or (done.returncode and not any(cases.values())):
        cases[test.name] = failure(done)
    return cases


def first_difference(released: Any, today: Any, tolerance: float, path: str = "") -> str | None:
    """Today's may have more keys, and nothing else."""
    if isinstance(released, dict) and isinstance(today, dict):
        parts = [(key, value, today.get(key)) for key, value in released.items()]
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        parts = list(zip(range(len(released)), released, today))
    else:
        numbers = isinstance(released, (int, float)) and isinstance(today, (int, float))
        same = abs(released - today) <= tolerance if numbers else released == today
        return None if same else f"{path}\nreleased: {released!s:.200}\ntoday:    {today!s:.200}"
    found = (first_difference(old, new, tolerance, f"{path}/{key}") for key, old, new in parts)
    return next(filter(None, found), None)


def motion(trace: Path) -> list[dict[str, str | float]]:
    with trace.open(newline="") as rows:
        return [{key: cell if key == "id" else float(cell) for key, cell in row.items()}
                for row in csv.DictReader(rows)]


def continue_save(release: Release, build: Path, scene: str, backend: str) -> Cases:
    """The release's save must come back exactly, and go on with the same events and motion."""
    name = f"save of {scene} on {backend}"
    with TemporaryDirectory() as folder:
        save = Path(folder, "save.json")
        saved = run(release.build / COMMAND, "run", release.source / f"demos/scenes/{scene}.json",
                    "--backend", backend, "--frames", str(SAVED_AFTER[scene]), "--save", save)
        if saved.returncode:
            sys.exit(f"compat: the release wrote no {name}: {failure(saved)}")
        again = run(build / COMMAND, "run", save, "--frames", "0", "--save", "-")
        if again.returncode:
            return {f"{name}: opens": failure(again)}
        lost = first_difference(json.loads(save.read_text()), json.loads(again.stdout), 0)

        results = []
        for index, version in enumerate([release.build, build]):
            trace = Path(folder, f"{index}.csv")
            done = run(version / COMMAND, "run", save, "--frames", str(CONTINUED_FOR), "--json",
                       "--trace", trace)
            if done.returncode:
                return {f"{name}: opens": failure(done)}
            events = [json.loads(line) for line in done.stdout.splitlines()]
            results.append({"events": events, "motion": motion(trace)})
    return {f"{name}: opens": lost,
            f"{name}: continues": first_difference(results[0], results[1], ROUNDING)}


def report(cases: Cases) -> bool:
    failed = {case: why for case, why in cases.items() if why is not None}
    excluded, stale = set(), False
    for pattern, reason in EXCLUDED.items():
        matches = {case for case in failed if fnmatchcase(case, pattern)}
        print(f"excluded {pattern} ({reason})" if matches
              else f"FAILED {pattern} is excluded, but no such case fails")
        stale |= not matches
        excluded |= matches
    for case in sorted(failed.keys() - excluded):
        print(f"FAILED {case}\n{failed[case]}")
    print(f"release {COMMIT} on today's libraries: {len(cases) - len(failed)} cases passed, "
          f"{len(failed) - len(excluded)} failed, {len(excluded)} excluded")
    return not stale and failed.keys() == excluded


def main(build: Path, work: Path) -> bool:
    libraries = {path.name: path for path in build.glob("lib/**/libwaygate*.so.1")}
    release = Release(work)
    os.chdir(release.build)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(run_test, test, libraries) for test in release.tests]
        jobs += [pool.submit(continue_save, release, build, scene, backend)
                 for scene in SAVED_AFTER for backend in BACKENDS]
        return report({case: why for job in jobs for case, why in job.result().items()})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(0 if main(*(Path(argument).resolve() for argument in sys.argv[1:])) else 1)
