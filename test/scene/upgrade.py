#!/usr/bin/python3
"""Every fixture opens whole: saved again, it has each value that a game or a tool can see."""
import json
import pathlib
import subprocess
import sys
import unittest

COMMAND, SCHEMA, FOLDER = sys.argv[1:]
ENTITY = json.loads(pathlib.Path(SCHEMA).read_bytes())["definitions"]["entity"]
COMPONENTS = ENTITY["properties"]["components"]["properties"]


def saved_again(path):
    arguments = [COMMAND, "run", path, "--frames", "0", "--save", "-"]
    return json.loads(subprocess.run(arguments, check=True, capture_output=True).stdout)


def with_defaults(name, component):
    properties = COMPONENTS.get(name, {}).get("properties", {})
    defaults = {key: rule["default"] for key, rule in properties.items() if "default" in rule}
    return defaults | component


class Upgrade(unittest.TestCase):
    def assert_kept(self, old, new):
        for key, value in old.items():
            self.assertIn(value, [new.get(key), new.get("game:" + key)], key)

    def assert_entity_kept(self, old, new):
        self.assert_kept({key: old[key] for key in old.keys() - {"components", "waygate"}}, new)
        for name, component in old["components"].items():
            kept = new["components"].get("game:" + name) or new["components"][name]
            self.assert_kept(component, with_defaults(name, kept))

    def test_every_fixture_opens_whole(self):
        paths = sorted(pathlib.Path(FOLDER).glob("format-*/*.json"))
        self.assertTrue(paths)
        for path in paths:
            old, new = json.loads(path.read_bytes()), saved_again(path)
            with self.subTest(path=path):
                self.assertEqual(new["waygate"]["format"], 3)
                plain_keys = old.keys() - {"entities", "physics", "waygate"}
                self.assert_kept({key: old[key] for key in plain_keys}, new)
                self.assert_kept(old["physics"], new["physics"])
                for key in "frame", "time", "order":
                    self.assertEqual(new["waygate"][key], old["waygate"][key])
                for name, entity in old["entities"].items():
                    if "parent" not in entity:  # a flap is built anew
                        self.assert_entity_kept(entity, new["entities"][name])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
