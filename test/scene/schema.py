#!/usr/bin/python3
"""Checks the JSON Schema against the demo scenes, the fixture saves and some wrong scenes."""
import json
import pathlib
import sys

try:
    from jsonschema import Draft7Validator
except ImportError:
    print("skipped: install python3-jsonschema")
    sys.exit(77)


def entity_with(**components):
    return {"A": {"components": components}}


WRONG = [
    {"A": 3},
    {"entities": []},
    {"entities": {"A": {"tags": "ball"}}},
    {"entities": {}, "physics": {"gravity": [0, 1]}},
    {"entities": {}, "waygate": {"format": 4}},
    entity_with(Physics={"shapeType": "cube"}),
    entity_with(Physics={"mass": -1}),
    entity_with(MeshPrimitive={"position": {"w": 1}}),
    entity_with(PinballWall={}),
    entity_with(PinballWall={"points": [[0, 0], [1]]}),
    entity_with(Waypoint={}),
    entity_with(Transform6DOF={}, Waypoint={"index": 1.5}),
]
RIGHT = [
    {"$schema": "scene.schema.json", "A": {}},
    entity_with(Physics={"mass": None, "mine": 1}, MeshPrimitive={"position": {"y": 1}}, Mine=3),
]


def main(schema_path, *directories):
    schema = json.loads(pathlib.Path(schema_path).read_bytes())
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    for directory in directories:
        # In an old format, names that the schema describes may hold the game's own values.
        paths = sorted(p for p in pathlib.Path(directory).glob("*.json") if p.stem != "own-names")
        assert paths, f"no scenes in {directory}"
        for path in paths:
            print(path)
            validator.validate(json.loads(path.read_bytes()))
    for scene in RIGHT:
        validator.validate(scene)
    for scene in WRONG:
        assert not validator.is_valid(scene), f"accepted {scene}"


if __name__ == "__main__":
    main(*sys.argv[1:])
