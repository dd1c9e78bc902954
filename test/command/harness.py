"""Runs the built command, named by $WAYGATE, on files in a scratch folder."""
import csv
import json
import os
import pathlib
import subprocess
import tempfile
import unittest

COMMAND = os.path.abspath(os.environ["WAYGATE"])
ROOT = pathlib.Path(__file__).resolve().parents[2]
SCENES = ROOT / "demos" / "scenes"

PASSED = "pinballGate.passed"
REACHED = "wingman.waypoint.reached"
MISSED = "wingman.waypoint.missed"
LAP = "wingman.lap.completed"
COMPLETED = "wingman.track.completed"


def backends(feature=""):
    listing = subprocess.run([COMMAND, "backends"], capture_output=True, text=True, check=True)
    return [line.split()[0] for line in listing.stdout.splitlines() if feature in line]


def entity(*tags, **components):
    return {"tags": list(tags), "components": components}


def racer(tag="player", x=0, **track):
    return entity(tag, Transform6DOF={"x": x}, WaypointTrack=track)


def ship(pilot, **physics):
    return entity("player", Transform6DOF={}, WaypointTrack={}, Physics=physics, Autopilot=pilot)


def waypoint(index, x=0, y=0, z=0, **properties):
    return entity(Transform6DOF={"x": x, "y": y, "z": z}, Renderable={},
                  Waypoint={"index": index, "radius": 1, **properties})


def straight(**racers):
    """Spheres of radius 1 at z = 10, 20 and 30."""
    gates = {f"G{i}": waypoint(i, z=10 * (i + 1)) for i in range(3)}
    return {**(racers or {"P": racer()}), **gates}


def lane(ball="Ball", diameter=0.84):
    """A ball that goes up through a gate at 90 units/s, and comes back off the end wall."""
    return {"physics": {"gravity": [0, 0, 9]}, "entities": {
        "Walls": entity(PinballWall={"points": [[-1, 9], [-1, -6], [1, -6], [1, 9]],
                                     "restitution": 0.9}),
        "Gate": entity(PinballGate={}),
        ball: entity("ball", Physics={"velocity": [0, 0, -90], "restitution": 0.9},
                     MeshPrimitive={"primitive": "sphere", "diameter": diameter,
                                    "position": [0, 0.42, 5]})}}


def wall(*points, tag="wall", **properties):
    return entity(tag, PinballWall={"points": points, "restitution": 0.3, **properties})


def table(**changes):
    """A lane on the right, a gate at its top, and a slope that turns the ball into the field."""
    entities = {
        "Ball": entity("ball", Physics={"velocity": [0, 0, -28], "restitution": 0.9, "friction": 0},
                       MeshPrimitive={"primitive": "sphere", "diameter": 0.84,
                                      "position": [4.3, 0.42, 7]}),
        "Gate": entity(PinballGate={"from": [3.6, -5], "to": [5, -6], "passDir": [0, -1]}),
        "Lane": wall([3.6, -5], [3.6, 9], [5, 9], [5, -7]),
        "Top": wall([5, -7], [2, -10], [-5, -10]),
        "Left": wall([-5, -10], [-5, 9]),
        "Drain": wall([-5, 9], [3.6, 9], tag="drain"), **changes}
    return {"physics": {"gravity": [0, 0, 14]},
            "entities": {name: each for name, each in entities.items() if each}}


HOLE = {"Left": wall([-5, -2], [-5, 9]), "Corner": wall([-5, -10], [-5, -9.5])}
POCKET = {"Cup": wall([-5, 1], [-3, 3], [-1, 1], restitution=0)}


def sequence(events):
    return [(event["event"], event.get("entityId")) for event in events]


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def write(self, name, content):
        if isinstance(content, dict):
            content = json.dumps(content)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def rows(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def waygate(self, *arguments, status=0, **how):
        how.setdefault("stdout", subprocess.PIPE)
        how.setdefault("errors", "replace")
        if "input" not in how:
            how["stdin"] = subprocess.DEVNULL
        done = subprocess.run([COMMAND, *map(str, arguments)], cwd=self.folder, encoding="utf-8",
                              stderr=subprocess.PIPE, **how)
        self.assertEqual(done.returncode, status, done.stderr)
        # A sanitizer exits with 1, as bad input does.
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error")
        return done

    def events(self, *arguments, **how):
        output = self.waygate(*arguments, "--json", **how).stdout
        return [json.loads(line) for line in output.splitlines()]

    def fails(self, cause, *arguments, status=1, **how):
        done = self.waygate(*arguments, status=status, **how)
        self.assertRegex(done.stderr, cause)
        return done
