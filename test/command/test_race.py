"""Races in the command: the summary, score, and the Autopilot."""
import math
import unittest

from harness import (COMPLETED, LAP, MISSED, REACHED, CommandTest, entity, racer, sequence, ship,
                     straight, waypoint)


def rules(**properties):
    return {"Rules": entity(WaypointRace=properties)}


def ring(index, **properties):
    return waypoint(index, shape="ring", **properties)


def moving(gate, **physics):
    gate["components"].update(Physics={"motionType": "kinematic", **physics},
                              MeshPrimitive={"primitive": "sphere", "diameter": 0.001})
    return gate


def rows(**paths):
    """Each path is a list of (t, x, z)."""
    timed = sorted((t, name, x, z) for name, path in paths.items() for t, x, z in path)
    return "t,id,x,y,z\n" + "".join(f"{t},{name},{x},0,{z}\n" for t, name, x, z in timed)


def gap_to_polyline(point, corners):
    def gap(a, b):
        share = sum((p - u) * (v - u) for p, u, v in zip(point, a, b)) / math.dist(a, b) ** 2
        return math.dist(point, [u + (v - u) * min(max(share, 0), 1) for u, v in zip(a, b)])

    return min(map(gap, corners, corners[1:]))


class Score(CommandTest):
    def score(self, scene, path, *flags):
        return self.waygate("score", self.write("a.json", scene), "-", *flags, input=path)

    def test_penalties_decide_the_standings(self):
        scene = {"A": racer(), "B": racer("racer"), **rules(onMiss="skip", penalty=5, countdown=1),
                 **{f"G{i}": ring(i, z=10 * (i + 1)) for i in range(3)}}
        path = rows(A=[(100, 0, 0), (101, 0, 0), (102, 0, 11), (103, 2.5, 19), (103.5, 2.5, 21),
                       (104, 0, 29), (106, 0, 31)], B=[(100, 0, 0), (101, 0, 0), (109, 0, 40)])
        text = self.score(scene, path, "--strict", "--expect", f"{MISSED}[missedBy=1.5]=1").stdout
        self.assertIn("A at G1 (2 of 3), by 1.5\n", text)
        self.assertIn("A, in 9.000 s with a penalty of 5 s\n", text)
        self.assertRegex(text, r"\n  G1 +4\.000 +-\n")
        self.assertRegex(text, r"1  B +3 +0 +6\.000\n +2  A +\d +1 +9\.000  \+3\.000\n")
        self.assertRegex(text, r"best lap +penalty +to leader +to next\n"
                               r" +1  B +6\.000 +- +- +-\n +2  A +\S+ +5\.000 +3\.000 +3\.000\n$")

    def test_gaps_and_places_before_the_finish(self):
        scene = {**straight(A=racer(), B=racer("racer"), C=racer("racer")), **rules()}
        path = rows(**{name: [(t / 10, 0, t / 2 - lag) for t in range(51)]
                       for name, lag in {"A": 7.5, "B": 0, "C": 5}.items()})
        text = self.score(scene, path, "--expect", "wingman.place.changed[playerId=A,place=3]=1")
        self.assertRegex(text.stdout, r"2  C +- +- +1\.000 +1\.000\n +3  A +- +- +1\.500 +0\.500\n")

    def test_best_laps_and_a_lapped_racer(self):
        def laps(*times):
            ends = [sum(times[:i]) for i in range(len(times))]
            return [(end + time * share, x, z) for end, time in zip(ends, times)
                    for share, x, z in [(0, 0, 0), (0.5, 0, 30), (0.6, 0, 40), (0.8, 50, 20)]]

        scene = straight(A=racer(laps=3), B=racer("racer", laps=3))
        path = rows(A=laps(4, 2, 4), B=laps(10, 10, 10))
        self.assertRegex(self.score(scene, path).stdout, r"\nLaps +best lap\n +1  A +1\.933\n")
        text = self.score({**scene, **rules(finishWithLeader=True)}, path).stdout
        self.assertRegex(text, r"2  B +6 +0 +14\.833  \+1 lap\n(?s:.*) 1 lap +1 lap\n$")

    def test_rows_move_and_turn_gates(self):
        scene = {"P": racer(), "G": moving(ring(0, z=10, oriented=True))}
        self.write("a.json", scene)
        [reached, _] = self.events("score", "a.json", "-", "--strict", input=rows(
            P=[(0, 0, 0), (1, 0, 0)], G=[(0, 0, 30), (1, 0, -10)]))
        self.assertEqual((reached["event"], reached["time"]), (REACHED, 0.75))
        turned = "t,id,x,y,z,qx,qy,qz,qw\n0,G,0,0,0,0,1,0,1\n0,P,-1,0,0,,,,\n1,P,3,0,0,,,,"
        self.assertEqual(self.events("score", "a.json", "-", input=turned)[0]["time"], 0.25)
        self.assertRegex(self.score(scene, rows(P=[(0, 0, 0)])).stderr, "G moves .* no rows")

    def test_a_trace_with_a_moving_gate_scores_as_it_ran(self):
        gate = moving(ring(0, z=50, radius=4, oriented=True), velocity=[9, 0, 0],
                      angularVelocity=[0, 0.3, 0])
        self.write("a.json", {"P": ship({"maxSpeed": 30}), **rules(), "G": gate})
        flown = self.events("run", "a.json", "--trace", "trace.csv")
        scored = self.events("score", "a.json", "trace.csv", "--strict")
        self.assertEqual((scored[0], len(scored)), (flown[0], 2))

    def test_a_false_start_is_told_and_costs_its_penalty(self):
        self.write("race.json", {**straight(Early=racer()),
                                 **rules(countdown=3, falseStartPenalty=5)})
        path = rows(Early=[(0, 0, 0), (1, 0, 2), (3, 0, 4), (5, 0, 44)])
        events = self.events("score", "race.json", "-", "--all-events", input=path)
        false_start, = (event for event in events if event["event"] == "wingman.race.falseStart")
        self.assertEqual((false_start["playerId"], false_start["penalty"]), ("Early", 5))
        finish, = (event for event in events if event["event"] == COMPLETED)
        self.assertAlmostEqual(finish["raceTime"], 1.25 + 5)

    def test_an_endless_track_is_never_completed(self):
        self.write("road.json", straight(Ship=racer(endless=True)))
        events = self.events("score", "road.json", "-", input=rows(Ship=[(0, 0, 0), (1, 0, 99)]))
        self.assertEqual([(event["event"], event["total"]) for event in events], [(REACHED, 0)] * 3)

    def test_a_negative_time_is_refused_by_its_path(self):
        for name in "cutOff", "falseStartPenalty":
            self.write("race.json", {**straight(Ship=racer()), **rules(**{name: -1})})
            self.fails(f"Rules.WaypointRace.{name}", "check", "race.json")


class Autopilot(CommandTest):
    def fly(self, scene, *flags):
        """The events, and the ship's path."""
        events = self.events("run", self.write("a.json", scene), "--trace", "trace.csv", *flags)
        self.assertEqual(events[-1]["event"], COMPLETED)
        self.assertNotIn(MISSED, [event["event"] for event in events])
        return events, [[float(row[axis]) for axis in "xyz"] for row in self.rows("trace.csv")
                        if row["id"] == "P"]

    def test_waits_for_the_countdown(self):
        scene = {"physics": {"gravity": [0, -9, 0]},
                 "entities": {**straight(P=ship({})), **rules(countdown=2)}}
        _, path = self.fly(scene, "--strict")
        self.assertLess(max(math.hypot(*at) for at in path[:120]), 1e-6)
        self.assertGreater(path[125][2], 0.1)

    def test_follows_via_round_a_hairpin_and_over_itself(self):
        routes = {"hairpin": [[0, 0, 10], [0, 0, 200], [20, 0, 200], [20, 0, 10], [20, 0, 0]],
                  "loop": [[0, 0, 10], [0, 0, 200], [60, 0, 200], [60, 0, 100], [-60, 0, 100],
                           [-60, 0, 0]]}
        for name, route in routes.items():
            for race in {}, rules():
                for rate in 30, 240:
                    with self.subTest(name, race=race, rate=rate):
                        x, _, z = route[-1]
                        _, path = self.fly({"P": ship({}), "G0": ring(0, z=10, radius=5), **race,
                                            "G1": ring(1, x=x, z=z, radius=5, fz=-1,
                                                       via=route[1:-1])}, "--hz", rate)
                        self.assertLess(max(gap_to_polyline(at, [[0, 0, 0]] + route)
                                            for at in path[:-1]), 5)
                        for corner in route:
                            self.assertLess(min(math.dist(corner, at) for at in path), 6)

    def test_takes_moving_and_turning_gates(self):
        for velocity in [15, 0, 0], [0, -10, 12], [5, 0, -60]:
            for spin in 0, 0.2:
                with self.subTest(velocity=velocity, spin=spin):
                    self.fly({"P": ship({"maxSpeed": 30, "maxAcceleration": 60}), "G": moving(
                        ring(0, z=150, radius=2, oriented=True), velocity=velocity,
                        angularVelocity=[0, spin, 0])}, "--seconds", 20)

    def test_takes_an_oriented_polygon_that_does_not_hold_its_centre(self):
        horseshoe = [[-9, -9], [-9, 9], [9, 9], [9, -9], [6, -9], [6, 6], [-6, 6], [-6, -9]]
        for points in horseshoe, horseshoe[::-1], [[5, 5], [9, 5], [5, 8]]:
            gate = waypoint(0, x=90, z=20, shape="polygon", points=points, oriented=True)
            gate["components"]["Transform6DOF"].update(qx=0.5, qy=0.5, qz=0.5, qw=0.5)
            self.fly({"P": ship({}), "G": gate}, "--strict")

    def test_takes_the_alternative_that_it_is_heading_for(self):
        for side, name in (-40, "Left"), (40, "Right"):
            flier = ship({})
            flier["components"]["Transform6DOF"] = {"x": side, "z": 30}
            events, _ = self.fly({"P": flier, "Left": ring(0, x=-40, z=100, radius=5), **rules(),
                                  "Right": ring(0, x=40, z=100, radius=5, alternative=True),
                                  "End": ring(1, z=200, radius=5)}, "--strict")
            self.assertEqual(sequence(events)[:2], [(REACHED, name), (REACHED, "End")])

    def test_takes_the_gate_that_it_is_told_to(self):
        gates = {"Left": ring(0, x=-40, z=100, radius=5), "End": ring(1, z=200, radius=5),
                 "Right": ring(0, x=40, z=100, radius=5, alternative=True, via=[[40, 0, 20]])}
        for name in "Left", "Right":
            events, _ = self.fly({"P": ship({"takes": name}), **gates, **rules()}, "--strict")
            self.assertEqual(events[0]["entityId"], name)
        self.fails("P.Autopilot.takes: .*Waypoint, found P", "check",
                   self.write("a.json", {"P": ship({"takes": "P"}), **gates}))

    def test_a_patrol_goes_to_and_fro(self):
        beat = {"from": [0, 0, 5], "to": [8, 0, 5], "period": 2}
        scene = {"P": racer(), "G": ring(0, z=-5)}
        scene["G"]["components"]["Patrol"] = beat
        self.assertEqual(self.events("run", self.write("a.json", scene), "--hz", 4, "--seconds", 2,
                                     "--trace", "trace.csv"), [])
        self.assertEqual([float(row["x"]) for row in self.rows("trace.csv")],
                         [1.25, 4, 6.75, 8, 6.75, 4, 1.25, 0])
        for change, cause in [({"period": 0}, "not above 0"), ({"to": [1, 2]}, "out of range"),
                              ({"speed": 1}, "speed"), ({"to": [0, 0, 2e9]}, "1e9")]:
            scene["G"]["components"]["Patrol"] = {**beat, **change}
            self.fails(f"G.Patrol: .*{cause}", "check", self.write("a.json", scene))

    def test_laps_from_a_flying_start(self):
        for gates in ({"G": waypoint(0, z=9, shape="rect", width=40, height=4)},
                      {"G0": ring(0, x=90, z=20, fz=-1, radius=5), "G1": ring(1, z=20, radius=5)}):
            flier = ship({"maxAcceleration": 50})
            flier["components"]["WaypointTrack"] = {"laps": 2}
            self.write("a.json", {"P": flier, **gates, **rules(start="flying", countdown=1)})
            self.waygate("run", "a.json", "--strict", "--expect", f"{LAP}=2")


if __name__ == "__main__":
    unittest.main()
