"""Scenes and a flight log for comparing platforms, with nothing on an axis or a round number."""

import math
import random


def entity(*tags, **components):
    return {"tags": list(tags), "components": components}


def gates():
    """Balls of several sizes weave through slanted gates."""
    near = random.Random(1).uniform
    entities = {"Carrier": entity("turns", Transform6DOF={"x": 1.3})}
    for i in range(12):
        x, z, angle = near(-6, 6), near(-6, 6), near(0, math.tau)
        along = [3 * math.cos(angle), 3 * math.sin(angle)]
        gate = {"from": [x - along[0], z - along[1]], "to": [x + along[0], z + along[1]],
                "passDir": [near(-1, 1) - along[1], near(-1, 1) + along[0]], "balls": "each",
                "ballRadius": 0.6, "rule": "shape" if i % 2 else "strip"}
        entities[f"Gate{i}"] = entity(PinballGate=gate | ({} if i % 3 else {"carrier": "Carrier"}))
    for i in range(6):
        size = near(0.3, 1)
        mesh = ({"primitive": "sphere", "diameter": size} if i % 3 else
                {"primitive": "box", "width": size, "height": 0.5, "depth": 0.4,
                 "rotation": [0, near(0, 3), 0]})
        entities[f"Ball{i}"] = entity(
            "ball", MeshPrimitive=mesh | {"position": [near(-4, 4), 0.4, near(-4, 4)]})
    return {"entities": entities}


def circuit(angle):
    return [30 * math.sin(angle), 3 * math.sin(3 * angle), 22 * math.cos(angle)]


def race(rules=None):
    """Four racers on a circuit with every shape of gate, one of them moving."""
    near = random.Random(2).uniform
    shapes = [{"shape": "sphere"}, {"shape": "ring"}, {"shape": "rect", "width": 5, "height": 4},
              {"shape": "polygon", "points": [[-2.7, -2.1], [3.1, -1.9], [0.3, 3.7]]}]
    entities = {"Race": entity(WaypointRace=rules)} if rules else {}
    for i in range(8):
        angle = (i + 1) * math.tau / 8
        waypoint = shapes[i % 4] | {
            "index": i, "radius": near(1, 3), "oriented": i == 5,
            "fx": math.cos(angle), "fy": near(-0.2, 0.2), "fz": -math.sin(angle)}
        if i % 3 == 0:
            waypoint["via"] = [circuit(angle - 0.5), circuit(angle - 0.2)]
        entities[f"Gate{i}"] = entity(*["turns"] * (i == 5), Waypoint=waypoint, Renderable={},
                                      Transform6DOF=dict(zip("xyz", circuit(angle))))
    for i in range(4):
        entities[f"Zoë{i}"] = entity("racer", WaypointTrack={"laps": 3},
                                     Transform6DOF=dict(zip("xyz", circuit(near(0, 0.2)))))
    return {"entities": entities}


RULES = {"countdown": 0.7, "onMiss": "skip", "penalty": 1.1, "start": "flying"}


def flight_log():
    near = random.Random(3).uniform
    rows = ["time,id,x,y,z"]
    for step in range(700):
        for i in range(4):
            place = circuit(step * (0.041 + i / 997))
            rows.append(f"{step / 29.97},Zoë{i},"
                        + ",".join(str(axis + near(-0.9, 0.9)) for axis in place))
    return "\n".join(rows) + "\n"
