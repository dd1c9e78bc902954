"""waygate run: events, lengths, traces, saves, the Autopilot and the demo scenes."""
import json
import math
import unittest

from harness import (COMPLETED, LAP, MISSED, PASSED, REACHED, SCENES, CommandTest, backends,
                     entity, lane, racer, sequence, ship, straight, waypoint)


def vector(row, prefix=""):
    return [float(row[prefix + axis]) for axis in "xyz"]


class Run(CommandTest):
    def test_a_fast_ball_passes_once(self):
        self.write("lane.json", lane())
        for backend in backends():
            with self.subTest(backend):
                done = self.waygate("run", "lane.json", "--backend", backend, "--json", "--trace",
                                    "trace.csv")
                event = json.loads(done.stdout)
                self.assertAlmostEqual(event.pop("time"), 5.42 / 90, delta=0.007)
                self.assertEqual(event, {"event": PASSED, "frame": 4, "entityId": "Gate",
                                         "ballId": "Ball", "crossed": True})
                self.assertEqual(done.stderr, "")
                self.assertLess(max(float(row["z"]) for row in self.rows("trace.csv")[4:]), 0)

    def test_readable_report(self):
        text = self.waygate("run", "-", input=json.dumps(lane())).stdout
        self.assertRegex(text, rf"^ +0\.06\d s  frame 4 +{PASSED} +Ball at Gate\n")
        self.assertIn("600 frames, 10.000 s on chipmunk", text)
        self.assertRegex(text, r"\n  Gate +1  shut\n")

    def test_splits_of_a_save_edited_to_a_far_lap(self):
        save = self.waygate("run", SCENES / "race.json", "--frames", 200, "--save", "-").stdout
        save = save.replace('"laps": 3', '"laps": 1e9').replace('"lap": 1,', '"lap": 999999999,')
        text = self.waygate("run", "-", "--seconds", 25, input=save, timeout=120).stdout
        self.assertEqual([text.count(f"\n  Gate_{gate} ") for gate in ("01", "12")], [2, 1])

    def test_lengths(self):
        self.write("lane.json", lane())
        for flags, frames, seconds in [("", 600, 10), ("--frames 7", 7, 7 / 60),
                                       ("--seconds 0.07 --hz 100", 7, 0.07), ("--hz 10", 100, 10),
                                       ("--seconds 0.01", 1, 1 / 60), ("--frames 0", 0, 0)]:
            self.waygate("run", "lane.json", "--save", "save.json", *flags.split())
            clock = json.loads(self.read("save.json"))["waygate"]
            self.assertEqual(clock["frame"], frames)
            self.assertAlmostEqual(clock["time"], seconds)

    def test_idle_scenes_say_what_to_add(self):
        for scene, advice in [({"Gate": entity(PinballGate={})}, 'tagged "ball"'),
                              (straight(), "Autopilot"), ({}, "no gates")]:
            done = self.waygate("run", self.write("idle.json", scene), "--json", "--strict")
            self.assertEqual(done.stdout, "")
            self.assertRegex(done.stderr, f"note: .*{advice}")

    def test_trace(self):
        scene = lane(ball='=cmd|"a",b')
        scene["entities"]["Lift"] = entity(Transform6DOF={"x": 50},
                                           Physics={"motionType": "kinematic"})
        scene["entities"]["Post"] = entity(Transform6DOF={"x": 60}, Physics={"mass": 0})
        self.waygate("run", self.write("lane.json", scene), "--frames", 3, "--trace", "trace.csv",
                     "--save", "save.json")
        self.assertRegex(self.read("trace.csv"), "^frame,t,id,x,y,z,vx,vy,vz,qx,qy,qz,qw\n")
        rows = self.rows("trace.csv")
        self.assertEqual([(row["frame"], row["id"]) for row in rows],
                         [(frame, name) for frame in "123" for name in ("'=cmd|\"a\",b", "Lift")])
        saved = json.loads(self.read("save.json"))["entities"]['=cmd|"a",b']["components"]
        self.assertEqual(vector(rows[-2], "v"), saved["Physics"]["velocity"])

    def test_a_save_resumes_exactly(self):
        for scene, backend, first in [("pinball", "chipmunk", 47), ("pinball", "ode", 200),
                                      ("course", "ode", 555), ("race", "ode", 333)]:
            with self.subTest(scene=scene, backend=backend):
                start = ["run", SCENES / f"{scene}.json", "--backend", backend, "--frames"]
                whole = self.events(*start, 900, "--trace", "whole.csv", "--save", "whole.json")
                split = self.events(*start, first, "--trace", "a.csv", "--save", "save.json")
                split += self.events("run", "save.json", "--frames", 900 - first, "--trace",
                                     "b.csv", "--save", "save.json")
                self.assertEqual(split, whole)
                self.assertTrue(self.rows("a.csv") + self.rows("b.csv") == self.rows("whole.csv"))
                self.assertEqual(self.read("save.json"), self.read("whole.json"))


class Native(CommandTest):
    def test_the_gate_holds_and_thin_walls_are_the_engines_affair(self):
        scene = lane()
        self.write("fast.json", scene)
        scene["entities"]["Ball"]["components"]["Physics"]["velocity"] = [0, 0, -15]
        self.write("slow.json", scene)
        for backend in backends():
            line = "--backend", backend, "--native", "--trace", "trace.csv"
            if backend not in ("chipmunk", "ode"):
                self.fails("choose chipmunk or ode", "run", "slow.json", *line)
                continue
            self.assertEqual(sequence(self.events("run", "slow.json", *line)), [(PASSED, "Gate")])
            self.assertAlmostEqual(float(self.rows("trace.csv")[-1]["z"]), -0.42, delta=0.11)
            self.waygate("run", "fast.json", *line, "--hz", 10)
            self.assertLess(float(self.rows("trace.csv")[-1]["z"]), -100)


class Autopilot(CommandTest):
    def test_keeps_its_limits_under_gravity(self):
        pilot = {"maxSpeed": 12, "maxAcceleration": 20, "maxTurnRate": 1}
        scene = {"physics": {"gravity": [0, -50, 0]},
                 "entities": {"P": ship(pilot, mass=7), "G": waypoint(0, x=100)}}
        events = self.events("run", self.write("a.json", scene), "--trace", "trace.csv")
        self.assertEqual(sequence(events), [(REACHED, "G"), (COMPLETED, None)])
        rows = self.rows("trace.csv")
        self.assertEqual(len(rows), events[-1]["frame"])
        velocities = [vector(row, "v") for row in rows]
        self.assertAlmostEqual(max(math.hypot(*v) for v in velocities), 12, delta=0.01)
        self.assertAlmostEqual(max(map(math.dist, velocities, velocities[1:])) * 60, 20, delta=0.01)
        self.assertLess(max(abs(float(row["y"])) for row in rows), 0.01)
        turns = [vector(row, "q") + [float(row["qw"])] for row in rows]
        self.assertAlmostEqual(max(map(math.dist, turns, turns[1:])) * 2 * 60, 1, delta=0.05)
        self.assertAlmostEqual(turns[-1][1], math.sqrt(0.5), delta=0.01)

    def test_turns_back_after_a_miss(self):
        for shape in "sphere", "ring", "rect":
            for rate in 10, 60, 500:
                scene = {"P": ship({}, velocity=[100, 0, 200]), "G": waypoint(0, z=20, shape=shape)}
                events = self.events("run", self.write("a.json", scene), "--hz", rate, "--strict")
                self.assertEqual(sequence(events),
                                 [(MISSED, "G"), (REACHED, "G"), (COMPLETED, None)], (shape, rate))

    def test_takes_a_flat_gate_from_any_side(self):
        for degrees in range(0, 360, 45):
            facing = {"fx": math.sin(math.radians(degrees)), "fz": math.cos(math.radians(degrees))}
            scene = {"P": ship({}), "G": waypoint(0, z=100, shape="ring", radius=5, **facing)}
            self.waygate("run", self.write("a.json", scene), "--seconds", 6, "--expect", COMPLETED)

    def test_turns_any_body_smoothly(self):
        for primitive in "box", "sphere", "cylinder", "capsule", "plane", "ground", "torus", "disc":
            for shape in "sphere", "box", "capsule":
                flier = ship({}, shapeType=shape)
                flier["components"]["MeshPrimitive"] = {"primitive": primitive, "height": 9}
                self.write("a.json", {"P": flier, "G": waypoint(0, x=900, y=900)})
                save = self.waygate("run", "a.json", "--seconds", 4, "--save", "-").stdout
                physics = json.loads(save)["entities"]["P"]["components"]["Physics"]
                self.assertLess(math.hypot(*physics["angularVelocity"]), 0.05, (primitive, shape))

    def test_laps_a_track_of_one_gate(self):
        for shape in "sphere", "ring":
            flier = ship({"maxAcceleration": 10})
            flier["components"]["WaypointTrack"] = {"laps": 3}
            self.write("a.json", {"P": flier, "G": waypoint(0, z=9, shape=shape, radius=4)})
            self.waygate("run", "a.json", "--strict", "--expect", f"{LAP}=3")

    def test_gives_up_after_ten_minutes(self):
        done = self.waygate("run", self.write("a.json", straight(P=ship({"maxSpeed": 0.001}))),
                            "--hz", 2)
        self.assertIn("1200 frames", done.stdout)
        self.assertIn("not over after 600 s", done.stderr)

    def test_doubtful_components_get_warnings(self):
        clean = self.events("run", self.write("a.json", straight(P=ship({"maxSpeed": 9}))))
        self.write("b.json", straight(P=ship({" MaxSpeed": "9", "maxTurnRate": None, "speed": 1})))
        self.assertEqual(self.events("run", "b.json"), clean)
        self.fails("3 warnings", "check", "b.json", "--strict")
        self.write("b.json", self.read("a.json").replace("Autopilot", "autoPilot"))
        self.assertEqual(self.events("run", "b.json", "--strict", status=1), clean)
        grounded = racer()
        grounded["components"]["Autopilot"] = {}
        self.write("c.json", straight(P=grounded))
        self.assertIn("needs a dynamic Physics", self.waygate("run", "c.json").stderr)


class Demos(CommandTest):
    def test_scenes_are_clean(self):
        self.waygate("check", "--strict", *SCENES.glob("*.json"))

    def test_pinball_is_turned_away_by_the_gate(self):
        for backend in backends():
            with self.subTest(backend):
                events = self.events("run", SCENES / "pinball.json", "--backend", backend,
                                     "--strict", "--trace", "trace.csv")
                self.assertEqual(sequence(events), [(PASSED, "Lane_Gate")])
                path = [vector(row) for row in self.rows("trace.csv")[events[0]["frame"]:]]
                far = next(i for i, (x, _, _) in enumerate(path) if x < -4)
                self.assertLess(min(math.dist(at, (8.8, 0.42, -9.15)) for at in path[far:]), 1)
                self.assertEqual([(x, z) for x, _, z in path if x > 8.1 and z > -8.6], [])

    def test_course_has_one_miss_on_every_backend(self):
        expected = [(REACHED, f"Gate_{number:02}") for number in range(1, 13)]
        expected.insert(7, (MISSED, "Gate_08"))
        for backend in backends("3D"):
            for rate in 30, 60, 240:
                events = self.events("run", SCENES / "course.json", "--backend", backend, "--hz",
                                     rate, "--strict")
                self.assertEqual(sequence(events), expected + [(COMPLETED, None)], (backend, rate))

    def test_one_ship_takes_the_shortcut_and_all_take_the_moving_ring(self):
        for backend in backends("3D"):
            for rate in 30, 60, 240:
                events = self.events("run", SCENES / "race.json", "--backend", backend, "--hz",
                                     rate, "--strict", "--expect", f"{MISSED}=0")
                self.assertEqual([event["playerId"] for event in events
                                  if event.get("entityId") == "Shortcut"], ["Wasp"] * 3)
                heights = [event["y"] for event in events if event.get("entityId") == "Gate_10"]
                self.assertEqual(len(heights), 12)
                self.assertGreater(max(heights) - min(heights), 80)

    def test_race(self):
        events = self.events("run", SCENES / "race.json", "--strict")
        times = [event["time"] for event in events]
        self.assertEqual(times, sorted(times))
        finishers = [event for event in events if event["event"] == COMPLETED]
        self.assertEqual(len(finishers), 4)
        text = self.waygate("run", SCENES / "race.json").stdout
        for place, finish in enumerate(finishers, 1):
            name = finish["playerId"]
            laps = [each for each in events if each["event"] == LAP and each["playerId"] == name]
            self.assertEqual([lap["lap"] for lap in laps], [1, 2, 3])
            self.assertAlmostEqual(sum(lap["lapTime"] for lap in laps), finish["time"] - 3)
            self.assertRegex(text, rf"\n +{place}  {name} +36 +\d+ +{finish['raceTime']:.3f}")
            self.assertRegex(text, rf"\nlap 2 time( +\S+){{{place - 1}}} +{laps[1]['lapTime']:.3f}")


if __name__ == "__main__":
    unittest.main()
