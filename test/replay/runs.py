"""Runs of the waygate command, for the tests of the page and of the still."""
import functools
import json
import math
import os
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

SCENES = Path(__file__).resolve().parents[2] / "demos" / "scenes"
FOLDER = tempfile.TemporaryDirectory()

HOSTILE_TITLE = "</title></script><b>&amp;"
HOSTILE_IDS = [
    "</script><img src=x onerror=alert(1)>", "<!--<script>", "&lt;]]>\"'\\", "\x01\u2028\uffff門😀",
]


def write(name, text):
    path = Path(FOLDER.name, name)
    path.write_text(text)
    return path


def record(name, *arguments):
    html, svg = (Path(FOLDER.name, name + suffix) for suffix in (".html", ".svg"))
    command = [os.environ["WAYGATE"], *arguments, "--json", "--html", html, "--svg", svg]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return SimpleNamespace(html=html, svg=svg, events=[json.loads(line) for line in lines])


@functools.cache
def demo(name):
    return record(name, "run", SCENES / f"{name}.json")


@functools.cache
def resumed():
    """The race, from a save made after 25 s."""
    save = Path(FOLDER.name, "save.json")
    record("unfinished", "run", SCENES / "race.json", "--seconds", "25", "--save", save)
    return record("resumed", "run", save)


def racer(laps=1, **components):
    track = {"laps": laps, "missRule": "approach"}
    return {"tags": ["player"],
            "components": {"Transform6DOF": {}, "WaypointTrack": track, **components}}


def waypoint(index, **position):
    return {"components": {"Transform6DOF": position, "Renderable": {},
                           "Waypoint": {"index": index, "radius": 1}}}


@functools.cache
def hostile():
    ship, gate, ball, target = HOSTILE_IDS
    mesh = {"primitive": "sphere", "diameter": 0.8, "position": [0, 0.4, 2]}
    entities = {
        ship: racer(Physics={"velocity": [5, 0, 0]}, Transform6DOF={"x": 3}),
        gate: {"components": {"PinballGate": {}}},
        ball: {"tags": ["ball"],
               "components": {"MeshPrimitive": mesh, "Physics": {"velocity": [0, 0, -5]}}},
        target: waypoint(0, x=7),
    }
    scene = write("hostile.json", json.dumps({"name": HOSTILE_TITLE, "entities": entities}))
    return record("hostile", "run", scene, "--seconds", "1")


@functools.cache
def empty():
    """With no name of its own it takes its file's, which is not even UTF-8."""
    return record("empty", "run", write(os.fsdecode(b"\xff\xc3<.json"), "{}"), "--seconds", "1")


@functools.cache
def scored():
    """75 laps of four gates, with Z up, from t = 1000. One racer has no rows."""
    def at(angle):
        return {"x": 10 * math.cos(angle), "y": 10 * math.sin(angle), "z": 2}

    scene = {"Drone": racer(75), **{f"G{i}": waypoint(i, **at((i + 1) * math.pi / 2))
                                    for i in range(4)}}
    scene["Absent"] = {**racer(), "tags": ["racer"]}
    rows = ["{},{x},{y},{z}".format(1000 + i / 20, **at(i * math.pi / 20)) for i in range(3010)]
    return record("scored", "score", write("circle.json", json.dumps(scene)),
                  write("circle.csv", "\n".join(["t,x,y,z", *rows])))
