"""Building a track with `import`, and finding its faults with `probe`."""
import copy
import json
import math
import os
import subprocess
import unittest
import xml.dom.minidom

from harness import COMPLETED, MISSED, ROOT, CommandTest, entity, table

DATA = ROOT.parent / "shared" / "data"
CIRCUITS = sorted((DATA / "circuits" / "tracks").glob("*.csv"))


def clover(count=600):
    angles = [2 * math.pi * i / count for i in range(count)]
    radii = [300 + 120 * math.cos(3 * angle) for angle in angles]
    return [(r * math.cos(angle), r * math.sin(angle)) for r, angle in zip(radii, angles)]


def csv(points, header="x,y"):
    return "\n".join([header, *(",".join(map(str, point)) for point in points)])


def gates_of(scene):
    """Their names, in order."""
    gates = {name: each["components"]["Waypoint"] for name, each in scene["entities"].items()
             if "Waypoint" in each["components"] and
             not each["components"]["Waypoint"].get("alternative")}
    return sorted(gates, key=lambda name: gates[name].get("index", 0))


def reverse(scene, name, _):
    gate = scene["entities"][name]["components"]["Waypoint"]
    gate.update({key: -gate.get(key, key == "fz") for key in ("fx", "fy", "fz")})


def turn_edge_on(scene, name, _):
    gate = scene["entities"][name]["components"]["Waypoint"]
    gate["fx"], gate["fy"] = -gate.get("fy", 0), gate.get("fx", 0)


def sink(scene, name, _):
    place = scene["entities"][name]["components"]["Transform6DOF"]
    place["z"] = place.get("z", 0) - 50


def swap(scene, name, other):
    a, b = (scene["entities"][each]["components"]["Waypoint"] for each in (name, other))
    a["index"], b["index"] = b.get("index", 0), a.get("index", 0)


def block(scene, name, _):
    place = scene["entities"][name]["components"]["Transform6DOF"]
    scene["entities"]["Rock"] = entity(
        MeshPrimitive={"primitive": "sphere", "diameter": 45,
                       "position": [place.get(axis, 0) for axis in "xyz"]},
        Physics={"motionType": "static", "shapeType": "sphere"})


DAMAGE = [(reverse, "backwards"), (turn_edge_on, "backwards"), (sink, "off-route"),
          (swap, "order"), (block, "blocked")]


class Roads(CommandTest):
    def imported(self, text, *options):
        self.write("road.csv", text)
        return json.loads(self.waygate("import", "road.csv", *options).stdout)

    def failures(self, scene, *options, status=0):
        self.write("track.json", scene)
        result = self.waygate("probe", "track.json", "--json", *options, status=status)
        return json.loads(result.stdout)["failures"]

    def assert_finishes(self, scene, points):
        self.write("track.json", scene)
        rows = [(t, x, y, 0) for t, (x, y) in enumerate(points + points[:5])]
        kinds = [event["event"] for event in
                 self.events("score", "track.json", "-", input=csv(rows, "t,x,y,z"))]
        self.assertEqual((kinds.count(COMPLETED), kinds.count(MISSED)), (1, 0))

    def assert_damage_is_named(self, sound):
        names = gates_of(sound)
        for damage, outcome in DAMAGE:
            for place, name in enumerate(names):
                with self.subTest(damage.__name__, gate=name):
                    scene = copy.deepcopy(sound)
                    damage(scene, name, names[place - 1] if place else names[2])
                    found = self.failures(scene, status=1)
                    self.assertIn((outcome, name),
                                  [(each["outcome"], each["gate"]) for each in found])


class Import(Roads):
    def test_a_lap_is_sound_and_a_car_with_one_wheel_on_the_road_counts(self):
        scene = self.imported(csv(clover()))
        self.assertEqual(self.failures(scene, "--strict", "--max-cut", "10"), [])
        for aside in -5.9, 0, 5.9:
            line = clover()
            shifted = [(x + aside * (b[1] - a[1]) / math.dist(a, b),
                        y - aside * (b[0] - a[0]) / math.dist(a, b))
                       for a, (x, y), b in zip(line[-1:] + line, line, line[1:] + line)]
            self.assert_finishes(scene, shifted)

    def test_a_long_tight_bend_gets_no_fan_of_gates(self):
        for radius in range(50, 100, 4):
            spiral = [((radius + i / 10) * math.cos(i / 50), (radius + i / 10) * math.sin(i / 50))
                      for i in range(300)]
            scene = self.imported(csv(spiral), "--open")
            places = [[scene["entities"][name]["components"]["Transform6DOF"][axis]
                       for axis in "xy"] for name in gates_of(scene)]
            self.assertGreater(min(map(math.dist, places, places[1:])), 13)

    def test_repeated_points_change_nothing(self):
        line = clover()
        doubled = [point for point in line for _ in range(2)] + line[:1]
        self.assertEqual(self.imported(csv(doubled)), self.imported(csv(line)))

    def test_the_options(self):
        scene = self.imported(csv(clover()), "--gates", "7", "--width", "20", "--margin", "3",
                              "--laps", "4", "--racers", "5", "--up", "y")
        components = [each["components"] for each in scene["entities"].values()]
        gates = [each for each in components if "Waypoint" in each]
        self.assertEqual([round(gate["Waypoint"]["width"]) for gate in gates], [26] * 7)
        self.assertEqual([each["WaypointTrack"]["laps"] for each in components
                          if "WaypointTrack" in each], [4] * 5)
        self.assertEqual({gate["Transform6DOF"].get("y", 0) for gate in gates}, {0})

    def test_an_open_road_ends_at_its_last_point(self):
        scene = self.imported(csv([(0, 0, 5, 8), (100, 0, 5, 8), (100, 100, 9, 12)], "x,y,z,width"),
                              "--open")
        finish = scene["entities"][gates_of(scene)[-1]]["components"]["Transform6DOF"]
        self.assertEqual([round(finish[axis]) for axis in "xyz"], [100, 100, 9])
        self.assertEqual(self.failures(scene, "--strict"), [])

    def test_bad_rows_are_named(self):
        self.write("road.csv", csv([(0, 0, 8), (9, 0, 0), (9, 9, 8)], "x,y,width"))
        self.fails("row 3", "import", "road.csv")
        self.write("road.csv", csv([(0, 0), (9, 0), (9, 0)]))
        self.fails("row 4", "import", "road.csv")


class Probe(Roads):
    def test_each_kind_of_damage_is_reported_at_its_gate(self):
        self.assert_damage_is_named(self.imported(csv(clover())))

    def test_a_shortcut_fails_only_a_strict_probe_and_is_drawn(self):
        scene = self.imported(csv(clover()), "--gates", "2")
        cuts = self.failures(scene, "--html", "page.html", "--svg", "map.svg")
        self.assertEqual({cut["outcome"] for cut in cuts}, {"shortcut"})
        self.assertTrue(all(0.25 < cut["saving"] < 1 for cut in cuts))
        self.assertEqual(self.failures(scene, "--strict", status=1), cuts)
        xml.dom.minidom.parseString(self.read("map.svg"))
        for name in "map.svg", "page.html":
            self.assertIn(cuts[0]["gate"], self.read(name))

    def test_a_scene_with_a_table_and_a_track_gets_both_checks(self):
        scene = self.imported(csv([(x + 5000, y) for x, y in clover()]), "--up", "y")
        reverse(scene, "Gate_1", None)
        pinball = table()
        pinball["entities"].update(scene["entities"])
        self.write("both.json", pinball)
        report = json.loads(self.waygate("probe", "both.json", "--json", status=1).stdout)
        self.assertEqual([each["gate"] for each in report["failures"]], ["Gate_1"])
        self.assertIn("track", report)
        self.assertGreater(len(report), 3)


@unittest.skipUnless(CIRCUITS, "../shared/data is not beside the checkout")
class RealTracks(Roads):
    def test_circuits(self):
        for path in CIRCUITS:
            with self.subTest(path.name):
                scene = self.imported(path.read_text())
                self.assertEqual(self.failures(scene, "--strict"), [])
                rows = (path.parents[1] / "racelines" / path.name).read_text().splitlines()[1:]
                self.assert_finishes(scene, [tuple(map(float, row.split(","))) for row in rows])
                self.assert_damage_is_named(scene)

    def test_the_gap_to_a_ghost_of_the_racing_line_is_smooth_and_agrees_with_the_splits(self):
        for path in CIRCUITS:
            scene = self.write("a.json", self.imported(path.read_text(), "--laps", "1"))
            said = subprocess.check_output([os.environ["GHOST_CIRCUIT"], self.folder / scene,
                                            path.parents[1] / "racelines" / path.name, path])
            change, error = map(float, said.split())
            self.assertLess(change, 0.02, path.name)
            self.assertLess(error, 0.025, path.name)

    def test_karts_and_the_drone_race_pass(self):
        for path in [*DATA.glob("karts/*.json"), *DATA.parent.glob("scenes/split-s-*.json")]:
            self.waygate("probe", path)


if __name__ == "__main__":
    unittest.main()
