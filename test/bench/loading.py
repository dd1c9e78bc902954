#!/usr/bin/env python3
"""Measures how loading grows, and how soon each limit is refused. Give it the waygate command."""
import json
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

RUNS = 5
KINDS: dict[str, Callable[[int], dict[str, Any]]] = {
    "walls": lambda i: {"PinballWall": {"points": [[3 * i, 0], [3 * i + 1, 1]]}},
    "gates": lambda i: {"PinballGate": {"from": [3 * i, 0], "to": [3 * i + 1, 0]}},
    "bodies": lambda i: {"MeshPrimitive": {"position": [3 * i, 0, 0]}, "Physics": {}},
    "waypoints": lambda i: {
        "Transform6DOF": {"z": 3 * i}, "Waypoint": {"index": i, "radius": 1}, "Renderable": {}},
}

# Each fault comes after 250 MB that is in order, and its key is part of its error.
FILLER = '"e%d": {"note": [' + "1.5," * 125_000 + "0]},"
TOO_MUCH: dict[str, Callable[[], str]] = {
    "256 MiB": lambda: '"last": "' + "x" * 20_000_000 + '"',
    "200,000": lambda: ",".join(f'"f{i}": {{}}' for i in range(200_000)),
    "64": lambda: '"last": {"note": ' + "[" * 63 + "]" * 63 + "}",
    "1,000,000": lambda: '"last": {"note": [' + "0," * 1_000_000 + "0]}",
}

# A child's peak memory starts at its parent's, so a small process stands between them.
METER = """
import os, resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
start = time.monotonic()
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(time.monotonic() - start, usage.ru_maxrss)
sys.exit(status != 0)
"""


def cost(command: str, scene: Path, error: str = "") -> list[float]:
    """Seconds and peak KiB to check a scene in 1 GiB of address space."""
    done = subprocess.run([sys.executable, "-S", "-c", METER, command, "check", scene],
                          capture_output=True, text=True, check=False)
    if bool(done.returncode) != bool(error) or error not in done.stderr:
        sys.exit(f"expected {error or 'no error'}, found: {done.stderr}")
    return [float(figure) for figure in done.stdout.split()[-2:]]


def write_scene(path: Path, kind: str, count: int, shuffled: bool, backend: str) -> Path:
    order = random.Random(1).sample(range(count), count) if shuffled else range(count)
    entities = {f"e{i}": {"components": KINDS[kind](i)} for i in order}
    path.write_text(json.dumps({"physics": {"backend": backend}, "entities": entities}), "utf-8")
    return path


def measure_growth(command: str, folder: Path, kind: str, shuffled: bool, backend: str) -> None:
    small = write_scene(folder / "small.json", kind, 10_000, shuffled, backend)
    large = write_scene(folder / "large.json", kind, 100_000, shuffled, backend)
    runs = [(cost(command, small), cost(command, large)) for _ in range(RUNS)]
    time, memory = (statistics.median(b[i] / a[i] for a, b in runs) for i in (0, 1))
    seconds = statistics.median(b[0] for _, b in runs)
    print(f"100,000 over 10,000 {kind:10} {'shuffled' if shuffled else 'sorted':9} {backend:9} "
          f"{seconds:.2f} s, time {time:.1f}x, memory {memory:.1f}x", flush=True)


def measure_refusal(command: str, folder: Path, limit: str) -> None:
    scene = folder / "too-much.json"
    filler = "".join(FILLER % i for i in range(500))
    scene.write_text("{" + filler + TOO_MUCH[limit]() + "}", "utf-8")
    seconds = statistics.median(cost(command, scene, limit)[0] for _ in range(RUNS))
    print(f"Past the limit of {limit:10} refused in {seconds:.2f} s", flush=True)


def main(command: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            for shuffled in (False, True):
                for backend in ("chipmunk", "ode"):
                    measure_growth(command, Path(folder), kind, shuffled, backend)
        for limit in TOO_MUCH:
            measure_refusal(command, Path(folder), limit)


if __name__ == "__main__":
    main(sys.argv[1])
