"""waygate probe, on a sound table and on one of each fault."""
import json
import math
import os
import pathlib
import pty
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from harness import (COMMAND, HOLE, POCKET, SCENES, CommandTest, backends, entity, lane, table,
                     wall)

BACKWARDS = {"Gate": entity(PinballGate={"from": [3.6, -5], "to": [5, -6], "passDir": [0, 1]})}
ENGINES = ([["--backend", name] for name in backends()] +
           [["--backend", name, "--native"] for name in backends() if name in ("chipmunk", "ode")])


def scaled(value, factor, key=""):
    if isinstance(value, dict):
        return {name: scaled(each, factor, name) for name, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [scaled(each, factor, key) for each in value]
    return value if key in ("tags", "primitive", "restitution", "friction") else value * factor


class ProbeTest(CommandTest):
    def probe(self, scene, *flags, shots=24, status=0):
        [report] = self.events("probe", self.write("table.json", scene), "--shots", shots, *flags,
                               status=status)
        self.assertEqual((report["shots"], sum(report["outcomes"].values())), (shots, shots))
        self.assertEqual(bool(report["failures"]), status == 1)
        return report

    def outcomes(self, scene, *flags, **how):
        counts = self.probe(scene, *flags, **how)["outcomes"]
        return {name for name, count in counts.items() if count}

    def replay(self, failure, engine):
        """The ball's path. A kept scene names its own backend and length."""
        self.waygate("run", failure["scene"], *engine[2:], "--trace", "trace.csv")
        return [(float(row["x"]), float(row["z"])) for row in self.rows("trace.csv")]


class Faults(ProbeTest):
    def test_a_sound_table(self):
        for engine in ENGINES:
            with self.subTest(engine):
                report = self.probe(table(), "--strict", *engine)
                self.assertEqual(report["outcomes"]["drained"], 24)
                self.assertEqual(report["gates"]["Gate"]["crossed"], 24)

    def test_the_demo_table_is_sound(self):
        [report] = self.events("probe", SCENES / "pinball.json", "--strict", "--shots", 100)
        self.assertGreater(report["outcomes"]["drained"], 90)
        self.assertGreater(report["gates"]["Lane_Gate"]["blocked"], 50)

    def test_a_pocket(self):
        for engine in ENGINES:
            with self.subTest(engine):
                report = self.probe(table(**POCKET), "--keep", "kept", *engine, status=1)
                [failure] = report["failures"]
                self.assertEqual((failure["outcome"], failure["count"], failure["near"]),
                                 ("stuck", report["outcomes"]["stuck"], ["Cup"]))
                place = failure["x"], failure["z"]
                self.assertLess(math.dist(place, (-3, 2.34)), 0.2)
                self.assertEqual(self.replay(failure, engine)[-1], place)

    def test_a_hole(self):
        for engine in ENGINES:
            with self.subTest(engine):
                # The far post puts the bounds well away from the hole.
                scene = table(**HOLE, Post=wall([-12, 0], [-12, 0.1]))
                report = self.probe(scene, "--keep", "kept", *engine, status=1)
                failure = report["failures"][0]
                self.assertEqual(failure["outcome"], "escaped")
                self.assertTrue(-5.5 < failure["x"] < -1 and -10 < failure["z"] < -1, failure)
                self.assertLessEqual({"Left", "Corner"}, set(failure["near"]))
                self.assertEqual(sum(each["count"] for each in report["failures"]),
                                 report["outcomes"]["escaped"])
                *_, before, last = self.replay(failure, engine)
                self.assertEqual([x < -12.05 or z > 9.05 for x, z in (before, last)], [False, True])

    def test_a_backwards_gate(self):
        for engine in ENGINES:
            with self.subTest(engine):
                report = self.probe(table(**BACKWARDS), "--keep", "kept", *engine, status=1)
                self.assertEqual(report["outcomes"]["returned"], 24)
                self.assertEqual(report["gates"]["Gate"]["crossed"], 0)
                self.assertGreaterEqual(report["gates"]["Gate"]["blocked"], 24)
                [failure] = report["failures"]
                self.assertEqual((failure["outcome"], failure["count"], failure["near"]),
                                 ("backwards", 24, ["Gate"]))
                self.waygate("run", failure["scene"], *engine[2:], "--expect",
                             "pinballGate.blocked[entityId=Gate]")

    def test_a_gate_that_only_blocks_is_a_warning_where_shots_drain(self):
        roof = entity(PinballGate={"from": [-5, 0], "to": [-1, 2], "passDir": [0, -1]})
        self.assertEqual(self.probe(table(Roof=roof))["gates"]["Roof"]["crossed"], 0)
        self.fails("warning: Roof .*crossed", "probe", "table.json", "--shots", 24, "--strict")

    def test_weak_shots_return_and_short_ones_are_running(self):
        self.assertEqual(self.outcomes(table(), "--speed", "2:10"), {"returned"})
        self.assertEqual(self.outcomes(table(), "--speed", "10:30"), {"returned", "drained"})
        self.assertEqual(self.outcomes(table(), "--seconds", 0.5), {"running"})

    def test_resting_on_the_gate_or_beside_the_lane_is_stuck(self):
        [failure] = self.probe(lane(), "--speed", "15:16", "--angle", 0, status=1)["failures"]
        self.assertEqual((failure["count"], failure["near"]), (24, ["Gate"]))
        # With no gate, and a deflector that drops it just over the lane's wall.
        scene = table(Gate=None, Top=wall([5, -7], [3.5, -8.5]), Left=wall([2.6, -9], [2.6, 9]),
                      Drain=wall([2.6, 9], [3.6, 9]), Roof=wall([2.6, -8.5], [3.5, -8.5]))
        [failure] = self.probe(scene, status=1)["failures"]
        self.assertLess(math.dist((failure["x"], failure["z"]), (3.1, 8.53)), 0.2)

    def test_a_touch_inside_a_frame_drains_and_a_drain_behind_a_wall_does_not(self):
        # It is 1.4 clear of the end wall both before and after the frame in which it bounces.
        scene = lane()
        scene["entities"]["End"] = wall([-1, -5.5], [1, -5.5], tag="drain", restitution=1)
        flags = "--speed", "150:400", "--angle", 0, "--seconds", 0.08
        self.assertEqual(self.outcomes(scene, *flags), {"drained"})
        scene["entities"]["End"] = wall([-1, -6.2], [1, -6.2], tag="drain")
        self.assertEqual(self.outcomes(scene, *flags), {"running"})

    def test_a_body_can_be_the_drain(self):
        for shape in "sphere", "box", "capsule":
            saucer = entity("drain", Physics={"motionType": "static", "shapeType": shape},
                            MeshPrimitive={"primitive": shape, "position": [-3, 0.42, 2.3]})
            self.assertEqual(self.outcomes(table(**POCKET, Saucer=saucer)), {"drained"})

    def test_pixel_sizes(self):
        scene = table(**POCKET)
        scene["entities"]["Gate"]["components"]["PinballGate"].update(ballRadius=0.42, height=0.9)
        [failure] = self.probe(scaled(scene, 30), status=1)["failures"]
        self.assertLess(math.dist((failure["x"], failure["z"]), (-90, 72)), 5)

    def test_a_ball_that_falls_through_the_floor_escapes(self):
        scene = table()
        scene["physics"] = {"gravity": [0, -9, 0], "backend": "ode"}
        self.assertEqual(self.outcomes(scene, "--speed", "1:2", status=1), {"escaped"})


class Command(ProbeTest):
    def test_the_same_for_any_jobs(self):
        self.write("table.json", table(**HOLE, **POCKET))
        for engine in ENGINES:
            results = set()
            for jobs in 1, 5:
                done = self.waygate("probe", "table.json", "--shots", 40, "--jobs", jobs, *engine,
                                    "--keep", "k", "--html", "a.html", "--svg", "a.svg", status=1)
                results.add((done.stdout, done.stderr, self.read("a.html"), self.read("a.svg")))
            self.assertEqual(len(results), 1, engine)

    def test_seed_speed_and_angle_choose_the_shots(self):
        def launch(*flags):
            report = self.probe(table(Lane=None, Top=None, Gate=None), "--keep", "k", *flags,
                                shots=1, status=1)
            ball = json.loads(self.read(report["failures"][0]["scene"]))["entities"]["Ball"]
            x, _, z = ball["components"]["Physics"]["velocity"]
            return math.hypot(x, z), math.degrees(math.atan2(x, -z))

        speeds, angles = zip(*(launch("--seed", seed) for seed in range(30)))
        self.assertTrue(22.4 <= min(speeds) < 24.5 and 31.5 < max(speeds) <= 33.6, speeds)
        self.assertTrue(-2 <= min(angles) < -1.3 and 1.3 < max(angles) <= 2, angles)
        self.assertEqual(launch("--speed", "40:40", "--angle", 0), (40, 0))

    def test_the_report_and_the_still_keep_names_as_text(self):
        name = '<b>"&\033[2J'
        self.write("table.json", {**table(**{name: POCKET["Cup"]}), "name": name})
        done = self.fails("fails in 1 place", "probe", "-", "--shots", 24, "--keep", "k/", "--svg",
                          "a.svg", input=self.read("table.json"))
        self.assertRegex(done.stdout, r'1  stuck at x -3.00, z 2.3\d: \d+ shots?, by <b>"&\?\[2J\n'
                                      r" +waygate run k/stuck-1.json\n")
        self.assertRegex(done.stdout, r"\n  Gate +24 +\d+\n")
        texts = list(ElementTree.fromstring(self.read("a.svg")).itertext())
        self.assertIn(name.replace("\033", "\ufffd"), texts)

    def test_warnings_from_shots_are_shown_once(self):
        self.write("table.json", {**table(), "physics": {"gravity": [0, 0, 14], "maxSpeed": 30}})
        done = self.waygate("probe", "table.json", "--shots", 24, "--jobs", 3)
        self.assertEqual(done.stderr.count("slowed to maxSpeed"), 1, done.stderr)

    def test_errors_say_what_to_change(self):
        mesh = {"primitive": "sphere", "diameter": 0.84}
        for ball, cause in [
            (None, 'no ball.*tag an entity "ball"'), (entity("ball"), "Ball.*dynamic Physics"),
            (entity("ball", MeshPrimitive=mesh, Physics={"mass": 0}), "dynamic Physics"),
            (entity("ball", MeshPrimitive=mesh, Physics={}), "Ball.*does not move.*velocity"),
        ]:
            self.fails(cause, "probe", self.write("a.json", table(Ball=ball)))
        self.write("a.json", table(**POCKET))
        for flags, cause in [
            ("--speed 60:40", "backwards; write 40:60"), ("--speed 40:", "MIN:MAX"),
            ("--speed :4", "MIN:MAX"), ("--speed 0:0", "MIN:MAX"), ("--speed=-1:4", "MIN:MAX"),
            ("--speed nan:1", "MIN:MAX"), ("--shots 0", "--shots"), ("--jobs 0", "--jobs"),
            ("--angle 181", "--angle"), ("--seconds 0", "above 0"), ("--keep --json", "directory"),
        ]:
            self.fails(cause, "probe", "a.json", *flags.split(), status=2)
        self.fails("directory a.json", "probe", "a.json", "--keep", "a.json")
        self.write("stuck-1.json", table(**POCKET))
        self.fails("overwritten", "probe", "stuck-1.json", "--shots", 24, "--keep", ".")
        self.assertEqual(self.read("stuck-1.json"), self.read("a.json"))
        self.fails("Idea is tagged", "probe", self.write("a.json", table(Idea=entity("drain"))),
                   "--shots", 1, "--strict")

    def test_progress_on_a_terminal(self):
        ours, theirs = pty.openpty()
        with subprocess.Popen([COMMAND, "probe", SCENES / "pinball.json", "--shots", "1000000"],
                              stderr=theirs, env={**os.environ, "TERM": "xterm"}) as process:
            os.close(theirs)
            text = os.read(ours, 100).decode()
            process.terminate()
        os.close(ours)
        self.assertRegex(text, r"\[[#-]{30}\] +\d+%")

    def peak_kilobytes(self, shots):
        # A process inherits its parent's peak, so ask the command for its own while it waits to
        # open a pipe for its picture.
        os.mkfifo(self.folder / f"{shots}.svg")
        with subprocess.Popen([COMMAND, "probe", "a.json", "--shots", str(shots), "--seconds",
                               "0.5", "--svg", f"{shots}.svg"], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            process.stdout.readline()
            with open(f"/proc/{process.pid}/status") as status:
                text = status.read()
            self.read(f"{shots}.svg")
        return int(text.split("VmHWM:")[1].split()[0])

    @unittest.skipUnless(sys.platform == "linux", "reads /proc")
    def test_memory_does_not_grow_with_the_shots(self):
        if b"__asan_init" in pathlib.Path(COMMAND).read_bytes():
            self.skipTest("AddressSanitizer holds on to freed memory")
        self.write("a.json", table(Lane=None, Top=None, Gate=None))
        few = self.peak_kilobytes(200)
        self.assertLess(self.peak_kilobytes(10_000) - few, 500)


if __name__ == "__main__":
    unittest.main()
