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
    """Its `events` are those that pictures show, and `places` the changes of place."""
    html, svg = (Path(FOLDER.name, name + suffix) for suffix in (".html", ".svg"))
    command = [os.environ["WAYGATE"], *arguments, "--json", "--html", html, "--svg", svg]
    if arguments[0] != "replay":  # that has all the events that its game had
        command.append("--all-events")
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    events = [json.loads(line) for line in lines]
    return SimpleNamespace(html=html, svg=svg,
                           events=[event for event in events if "place" not in event],
                           places=[event for event in events if "place" in event])


def waypoint_places(name):
    """The X and Z of each waypoint of a demo scene."""
    entities = json.loads((SCENES / f"{name}.json").read_text())["entities"]
    return {key: [entity["components"]["Transform6DOF"].get(axis, 0) for axis in "xz"]
            for key, entity in entities.items() if "Waypoint" in entity["components"]}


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


def score(name, scene, paths):
    """A path is corners of t, x, y and z, which are joined at ten rows a second."""
    rows = []
    for mover, corners in paths.items():
        for start, end in zip(corners, corners[1:]):
            steps = round(10 * (end[0] - start[0]))
            rows += [([round(a + (b - a) * step / steps, 6) for a, b in zip(start, end)], mover)
                     for step in range(start != corners[0], steps + 1)]
    lines = ['{},{},{},{},"{}"'.format(*row, mover.replace('"', '""'))
             for row, mover in sorted(rows)]
    return record(name, "score", write(f"{name}.json", json.dumps(scene)),
                  write(f"{name}.csv", "\n".join(["t,x,y,z,id", *lines])))


def gate(index, position, **properties):
    return {"components": {"Transform6DOF": dict(zip("xyz", position)), "Renderable": {},
                           "Waypoint": {"index": index, "shape": "ring", "radius": 2,
                                        **properties}}}


@functools.cache
def stewarded():
    """Early jumps the start and goes wide of a gate. Rover is on an endless track."""
    rover = {"tags": ["racer"],
             "components": {"Transform6DOF": {}, "WaypointTrack": {"endless": True}}}
    race = {"countdown": 2, "falseStartPenalty": 5, "onMiss": "skip"}
    scene = {"Early": racer(laps=2, WaypointRace=race), "Rover": rover,
             **{f"Gate{i}": gate(i, (0, 0, 10 + 10 * i)) for i in range(3)}}
    return score("stewarded", scene, {
        "Early": [(0, 0, 0, 0), (2, 0, 0, 5), (3, 0, 0, 12), (4, 4, 0, 18), (5, 4, 0, 22),
                  (6, 0, 0, 28), (7, 0, 0, 32)],
        "Rover": [(0, 0, 0, 0), (2, 0, 0, 0), (7, 0, 0, 32)]})


RALLY_NAMES = ("Ace", "Wide", "Lost", "Cut", "Checkpoint_of_the_long_valley_0")


@functools.cache
def rally(names=RALLY_NAMES):
    """Four gates along Z, of which the second is a triangle, the third has an alternative and the
    last rises. Wide skips the first by 1.5 and takes the alternative. Lost turns back once."""
    ace, wide, lost, cut, stem = names
    scene = {
        "Rules": {"components": {"WaypointRace": {"countdown": 1, "onMiss": "skip", "penalty": 2}}},
        ace: racer(), wide: {**racer(), "tags": ["racer"]}, lost: {**racer(), "tags": ["racer"]},
        f"{stem}1": gate(0, (0, 0, 10)),
        f"{stem}2": gate(1, (0, 0, 20), shape="polygon", points=[[-3, -2], [3, -2], [0, 3]]),
        f"{stem}3": gate(2, (0, 0, 30)),
        cut: gate(2, (9, 0, 30), alternative=True, via=[[8, 0, 25]]),
        f"{stem}4": gate(3, (0, -9, 40)),
    }
    return score(f"rally{len(ace)}", scene, {
        ace: [(0, 0, 0, 0), (1, 0, 0, 0), (5.5, 0, 0, 45)],
        wide: [(0, 3.5, 0, 0), (1, 3.5, 0, 0), (2.1, 3.5, 0, 11), (3, 0, 0, 20), (4.5, 9, 0, 30),
               (5.5, 0, 0, 40), (6, 0, 0, 45)],
        lost: [(0, 0, 0, -1), (1, 0, 0, -1), (3, 0, 0, 19), (5, 0, 0, 11), (8.4, 0, 0, 45)],
        f"{stem}4": [(0, 0, -9, 40), (4, 0, 0, 40)],
    })


@functools.cache
def hostile_rally():
    return rally((*HOSTILE_IDS[:3], "<b>cut</b>", "<img src=x>"))


@functools.cache
def twice_through():
    """A lap that uses one place for its gates 0 and 2."""
    scene = {"Ship": racer(), "First": gate(0, (0, 0, 10), shape="sphere"),
             "Far": gate(1, (20, 0, 10), shape="sphere"),
             "Again": gate(2, (0, 0, 10), shape="sphere")}
    return score("twice", scene, {"Ship": [(0, 0, 0, 0), (1, 0, 0, 10), (1.5, 9, 0, 10)]})


@functools.cache
def tower():
    """A course that is taller than it is wide. Only its gates say that Z is up."""
    scene = {"Drone": racer(), **{
        f"G{i}": gate(i, (5 * i + 5, 0, 20 * i), shape="rect", width=2, height=2,
                      fx=1, fy=0, fz=0, ux=0, uy=0, uz=1) for i in range(3)}}
    return score("tower", scene, {"Drone": [(0, 0, 0, 0), (1, 5, 0, 0), (3, 15, 0, 40)]})


@functools.cache
def lift():
    """A gate on a sliding carrier, with a ball that goes through and one that starts past it."""
    def ball(x, z, speed):
        mesh = {"primitive": "sphere", "diameter": 0.8, "position": [x, 0.4, z]}
        return {"tags": ["ball"],
                "components": {"MeshPrimitive": mesh, "Physics": {"velocity": [0, 0, speed]}}}

    scene = {
        "Lift": {"components": {
            "MeshPrimitive": {"width": 1, "height": 1, "depth": 1, "position": [-5, 0, 0]},
            "Physics": {"motionType": "kinematic", "velocity": [0.5, 0, 0]}}},
        "Hatch": {"components": {"PinballGate": {
            "carrier": "Lift", "from": [2, 0], "to": [8, 0], "balls": "each"}}},
        "Through": ball(-1, 2, -3), "Bouncer": ball(2, -3, 3),
    }
    return record("lift", "run", write("lift.json", json.dumps(scene)), "--seconds", "2")


@functools.cache
def platformer():
    """A recording that the example of that name makes."""
    path = Path(FOLDER.name, "platformer.wgr")
    subprocess.run([os.environ["PLATFORMER"], path], check=True, stdout=subprocess.DEVNULL)
    return record("platformer", "replay", path)


@functools.cache
def attached_race():
    """A recording that test/record/race_game.c makes. Its `seen` has the events as that got them.
    """
    path = Path(FOLDER.name, "race.wgr")
    level = Path(__file__).resolve().parents[1] / "record" / "format-1" / "level.json"
    seen = subprocess.run([os.environ["RACE_GAME"], level, path, path.with_suffix(".wgg")],
                          check=True, stdout=subprocess.PIPE, text=True).stdout
    run = record("attached", "replay", path)
    run.seen = [line.split() for line in seen.splitlines()]
    return run
