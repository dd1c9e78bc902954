"""Runs the same inputs on every platform, and compares what comes out byte for byte."""

import json
import re
import unittest

import scenes
from platforms import CHECKOUT, HERE, WINDOWS, run

PROGRAMS = COMMAND, PLAY, FILES = "demos/command/waygate", "test/cross/play", "test/cross/files"
TABLE, RACE = (CHECKOUT / f"demos/scenes/{name}.json" for name in ("pinball", "race"))
PILE, SHAPES = (CHECKOUT / f"test/scene/corpus/{name}.json" for name in ("pile", "shapes"))
DESKTOPS = [HERE, WINDOWS]
PASSED, REACHED = "pinballGate.passed", "wingman.waypoint.reached"


class OneResult(unittest.TestCase):
    def write(self, name, content):
        if isinstance(content, dict):
            content = json.dumps(content).encode()
        (self.scratch / name).write_bytes(content)
        return "../" + name

    def everywhere(self, program, *arguments, only=None):
        """Each platform's output. Each runs in a folder of its own."""
        def output(platform):
            said = run(*platform.runner, self.builds[platform] / (program + platform.suffix),
                       *arguments, cwd=self.scratch / platform.name).decode()
            if program == PLAY:  # less Windows's line ends, and the banner of Debian's Chipmunk2D
                said = said.replace("\r", "").rpartition("assertion checks\n")[2]
            return re.sub("\x1b\\[\\d+m", "", said)  # Emscripten takes a pipe for a terminal
        platforms = only or self.builds
        return dict(zip(platforms, self.pool.map(output, platforms)))

    def written(self, name, only=None):
        return {platform: (self.scratch / platform.name / name).read_bytes().decode()
                for platform in only or self.builds}

    def same(self, texts):
        for platform, text in texts.items():
            for number, lines in enumerate(zip(text.split("\n"), texts[HERE].split("\n")), 1):
                self.assertEqual(*lines, f"line {number} on {platform.name}")
            self.assertEqual(len(text), len(texts[HERE]), platform.name)
        return texts[HERE]

    def plays_the_same(self, scene, backend, frames):
        """Also from a save half way, which is the same file wherever it was made."""
        first = self.same(self.everywhere(PLAY, scene, backend, frames // 2, "half.json"))
        self.same(self.written("half.json"))
        second = self.same(self.everywhere(PLAY, "../windows/half.json", backend, frames // 2,
                                           "end.json"))
        self.same(self.written("end.json"))
        return first + second

    def test_gates(self):
        said = self.plays_the_same(self.write("gates.json", scenes.gates()), "none", 1200)
        self.assertGreater(said.count(PASSED), 100)

    def test_a_race_without_rules(self):
        said = self.plays_the_same(self.write("race.json", scenes.race()), "none", 1200)
        self.assertGreater(said.count(REACHED), 50)
        self.assertIn("wingman.track.completed", said)

    def test_a_race_with_rules(self):
        scene = self.write("race.json", scenes.race(scenes.RULES))
        said = self.plays_the_same(scene, "none", 1600)
        for event in "waypoint.missed", "track.completed", "place.changed":
            self.assertIn("wingman." + event, said)

    def test_a_snapshot_from_any_platform_goes_on_alike_on_every_other(self):
        for scene, backend in ((self.write("race.json", scenes.race(scenes.RULES)), "none"),
                               (self.write("gates.json", scenes.gates()), "none"),
                               (PILE, "chipmunk")):
            whole = self.same(self.everywhere(PLAY, scene, backend, 400, "end.json"))
            first = self.same(self.everywhere(PLAY, scene, backend, 300, "half.json"))
            for name in "snapshot", "recording.wgr":
                [content] = {(self.scratch / platform.name / name).read_bytes()
                             for platform in self.builds}
                self.write(name, content)
            rest = self.same(self.everywhere(PLAY, scene, backend, 100, "end.json", "../snapshot"))
            self.assertEqual(first + rest, whole)

    def test_the_demo_table_on_chipmunk(self):
        self.assertIn(PASSED, self.plays_the_same(TABLE, "chipmunk", 3600))

    def test_piles_and_spinning_shapes_on_chipmunk(self):
        for scene in PILE, SHAPES:
            self.assertIn(" state ", self.plays_the_same(scene, "chipmunk", 600))

    def test_the_command_runs_the_demo_race_on_ode(self):
        for said in self.everywhere(COMMAND, "run", RACE, "--seconds", 8, "--json").values():
            self.assertIn(REACHED, said)

    def test_saves_that_differ_open_whole_everywhere(self):
        self.everywhere(PLAY, SHAPES, "ode", 100, "ode.json")
        for maker, save in self.written("ode.json").items():
            self.everywhere(PLAY, f"../{maker.name}/ode.json", "ode", 0, "again.json")
            self.assertEqual(self.same(self.written("again.json")), save, maker.name)

    def test_score(self):
        log = self.write("vol d'essai ゲート.csv", scenes.flight_log().encode())
        for rules in None, scenes.RULES:
            scene = self.write("race.json", scenes.race(rules))
            for options in [], ["--json", "--all-events"]:
                said = self.same(self.everywhere(COMMAND, "score", scene, log, *options))
            self.assertGreater(said.count(REACHED), 20)

    def test_the_command_replaces_its_files_on_windows(self):
        for frames in 200, 100:
            self.same(self.everywhere(COMMAND, "run", TABLE, "--frames", frames, "--json",
                                      "--save", "é ゲ.json", "--trace", "é ゲ.csv", only=DESKTOPS))
        self.same(self.written("é ゲ.json", DESKTOPS))
        self.assertEqual(len(self.same(self.written("é ゲ.csv", DESKTOPS)).splitlines()), 1 + 100)

    def test_the_command_keeps_permissions(self):
        """Wine keeps a file's access list in its mode, where others must still have no rights."""
        for flag in "--save", "--trace":
            files = [self.scratch / platform.name / "private" for platform in DESKTOPS]
            for file in files:
                file.touch(0o600)
            self.everywhere(COMMAND, "run", TABLE, "--frames", 1, flag, "private", only=DESKTOPS)
            self.assertEqual([file.stat().st_mode & 0o007 for file in files], [0, 0], flag)

    def test_files(self):
        self.everywhere(FILES)
        for save in self.written("café ゲート 🏁.json").values():
            self.assertIn("entities", json.loads(save))
        self.assertEqual(list(self.scratch.glob("*/*.tmp")), [])


def tests(builds, scratch, pool):
    OneResult.builds, OneResult.scratch, OneResult.pool = builds, scratch, pool
    for platform in builds:
        (scratch / platform.name).mkdir()
    return unittest.defaultTestLoader.loadTestsFromTestCase(OneResult)
