"""The reference scenes and the published Split-S race, which are kept beside the checkout."""
import json
import re
import sys
import unittest

from harness import COMPLETED, PASSED, REACHED, ROOT, CommandTest, backends, entity, sequence

SCENES = ROOT.parent / "shared" / "scenes"
RACE = ROOT.parent / "shared" / "data" / "togt"
PERFECT = [(REACHED, f"Gate{index}") for index in range(19)] + [(COMPLETED, None)]


class Reference(CommandTest):
    def test_original_scenes_run(self):
        for name in "original-gate.json", "original-waypoint.json":
            for backend in backends():
                self.waygate("run", SCENES / name, "--backend", backend, "--strict")

    def test_shooter_lane(self):
        for backend in backends():
            with self.subTest(backend):
                events = self.events("run", SCENES / "shooter-lane.json", "--backend", backend,
                                     "--trace", "trace.csv")
                self.assertEqual(sequence(events), [(PASSED, "Lane_Gate")])
                last = self.rows("trace.csv")[-1]
                self.assertEqual(last["frame"], "600")
                self.assertTrue(-8 < float(last["x"]) < 6.2 and -32 < float(last["z"]) < 39, last)

    def test_rect_gates_keep_the_published_times(self):
        events = self.events("score", SCENES / "split-s-rect.json", RACE / "aos_togt_traj.csv")
        self.assertEqual(sequence(events), PERFECT)
        published = (RACE / "aos_togt_wpt.yaml").read_text().split("timestamps:")[1].split("]")[0]
        times = [float(number) for number in re.findall(r"[\d.]+", published)]
        self.assertEqual(len(times), 21)
        for event, time in zip(events, times[1:20]):
            self.assertAlmostEqual(event["time"], time, delta=0.006)

    def test_spheres_at_full_rate_and_a_tenth(self):
        header, *rows = (RACE / "aos_traj.csv").read_text().splitlines()
        for stride in 1, 10:
            events = self.events("score", SCENES / "split-s-spheres.json", "-",
                                 input="\n".join([header] + rows[::stride]))
            self.assertEqual(sequence(events), PERFECT)

    def test_the_default_rules_call_no_miss(self):
        for name, rows in ("rect", "aos_togt_traj.csv"), ("spheres", "aos_traj.csv"):
            text = (SCENES / f"split-s-{name}.json").read_text()
            scene = json.loads(re.sub(r'"missRule": *"\w+"', '"laps": 1', text))
            for race in {}, {"Race": entity(WaypointRace={})}:
                scene.get("entities", scene).update(race)
                self.write("default.json", scene)
                self.assertEqual(sequence(self.events("score", "default.json", RACE / rows)),
                                 PERFECT)


if __name__ == "__main__":
    if not (SCENES.is_dir() and RACE.is_dir()):
        print("skipped: ../shared/scenes and ../shared/data/togt are not beside the checkout")
        sys.exit(77)
    unittest.main()
