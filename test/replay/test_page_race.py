#!/usr/bin/python3
"""What the --html page tells a racer: standings, splits, misses and where time was lost."""
import collections
import math

import runs
from page_case import PageCase, main

STEM = runs.RALLY_NAMES[-1]


def finishers(events):
    return [event["playerId"] for event in events if "track.completed" in event["event"]]


def stretches(events, racer):
    """The demo race's times from gate to gate, by lap and index."""
    times, before = {}, 3
    for event in events:
        if "reached" in event["event"] and event["playerId"] == racer:
            times[len(times) // 12 + 1, event["index"]] = event["time"] - before
            before = event["time"]
    return times


def number(text):
    return float(text.split("\n")[0].split()[-1].replace("−", "-"))


class Race(PageCase):
    def test_a_false_start_a_spoiled_lap_and_an_endless_track_are_shown(self):
        self.open(runs.stewarded(), time=7)
        told = " ".join(self.texts(".event"))
        self.assertIn("Early jumped the start, for 5 s of penalty", told)
        self.assertIn("Early lap 1 in 4.500, not clean", told)
        standings = " ".join(self.texts("#standings"))
        self.assertIn("L2 · 0/3", standings)
        self.assertRegex(standings, r"Rover\D*3(?!/)")

    def test_standings_and_splits(self):
        events = self.open(runs.demo("race"), time=600)
        order = finishers(events)
        self.assertEqual(self.texts("#standings button"),
                         [f"{place}. {name}" for place, name in enumerate(order, 1)])
        self.tab.click("#standings tr:last-child button")
        self.show("splits")
        own = [event for event in events if event["playerId"] == order[-1]]
        rows = self.rows("splits")
        self.assertEqual(rows[-1][1:],
                         [f"{event['lapTime']:.3f}" for event in own if "lapTime" in event])
        self.assertEqual(rows[1][:2], [own[0]["entityId"], f"{own[0]['time'] - 3:.3f}"])

    def test_places_are_the_librarys_throughout(self):
        run = runs.demo("race")
        self.open(run)
        places, after = {}, {}
        for change in run.places:
            places[change["playerId"]] = change["place"]
            after[change["time"] + 0.002] = sorted(places, key=places.get)
        self.assertGreater(len(after), 3)
        for time, order in after.items():
            self.go_to(time)
            self.assertEqual([text[3:] for text in self.texts("#standings button")], order, time)

    def test_a_resumed_race_has_the_same_standings_and_compares_what_it_knows(self):
        events = self.open(runs.demo("race"), time=26.5)
        whole = self.rows("standings")
        self.open(runs.resumed(), time=26.5)
        for row, true_row in zip(self.rows("standings"), whole, strict=True):
            self.assertEqual(row[:2], true_row[:2])
            self.assertAlmostEqual(float(row[2] or 0), float(true_row[2] or 0), delta=0.011)
        self.show("compare")
        self.tab.choose("#compare-lap", "Lap 2")
        own = stretches(events, finishers(events)[0])
        rows = self.rows("compare")[1:-1]
        self.assertTrue(0 < len(rows) < 12)
        for name, time, *_ in rows:
            self.assertAlmostEqual(number(time), own[2, int(name[-2:]) - 1], delta=0.001)

    def test_comparing_two_racers(self):
        events = self.open(runs.demo("race"))
        winner, second, third, _ = finishers(events)
        self.tab.press("END")
        self.tab.click("#standings tr:nth-child(3) button")
        self.show("compare")
        own = stretches(events, third)
        for rival, label, laps in ((f"2. {second}", "Lap 3", [3]), (f"1. {winner}", "Lap 1", [1]),
                                   (f"1. {winner}", "All laps", [1, 2, 3])):
            self.tab.choose("#compare-rival", rival)
            self.tab.choose("#compare-lap", label)
            other = stretches(events, rival[3:])
            losses = collections.Counter()
            for index, row in zip(range(12), self.rows("compare")[1:-1], strict=True):
                times = [sum(each[lap, index] for lap in laps) for each in (own, other)]
                losses[row[0]] = times[0] - times[1]
                for cell, expected in zip(row[1:], [*times, losses[row[0]]]):
                    self.assertAlmostEqual(number(cell), expected, delta=0.001)
            worst = [name for name, _ in losses.most_common(3)]
            self.assertEqual({row[3][:2]: row[0] for row in self.rows("compare") if "▲" in row[3]},
                             dict(zip(["▲1", "▲2", "▲3"], worst)))
            self.assertRegex(self.texts("#verdict")[0], ".*".join([third, *worst]))
        self.tab.click(".worst button")
        self.assertEqual(self.texts("[aria-pressed=true]:is(td *)")[0][3:], third)
        self.assertLess(self.time(), events[-1]["time"])

    def test_a_comparison_spans_a_skipped_gate_and_adds_the_penalty(self):
        self.open(runs.rally(), time=99)
        self.tab.click("#standings tr:nth-child(2) button")
        self.show("compare")
        self.assertEqual(self.rows("compare"), [
            ["To gate", "Wide", "Ace", "Lost"],
            [f"{STEM}1", "–\n✕ by 1.5", "–", "skipped"],
            [f"{STEM}2", "2.000", "2.000", "+0.000"],
            [f"{STEM}3", "1.500\nCut", "1.000", "▲1 +0.500"],
            [f"{STEM}4", "1.000", "1.000", "+0.000"],
            ["Penalty", "2.000", "0.000", "+2.000"],
            ["Total", "6.500", "4.000", "+2.500"]])

    def test_choosing_a_racer_keeps_the_scroll(self):
        self.open(runs.demo("race"), time=600, height=600)
        for panel, scroll in (("splits", "splits-scroll"), ("compare", "compare-scroll"),
                              ("events", "events")):
            self.show(panel)
            top = f"document.getElementById('{scroll}').scrollTop"
            self.tab.evaluate(f"{top} = 30")
            for place in 2, 4:
                self.tab.click(f"#standings tr:nth-child({place}) button")
                self.assertEqual(self.tab.evaluate(top), 30, panel)

    def test_n_and_p_keep_to_the_chosen_racer(self):
        events = self.open(runs.demo("race"), time=20)
        name = self.texts("#standings button")[2][3:]
        own = [event["time"] for event in events
               if event["playerId"] == name and event["time"] > 20]
        self.tab.click("#standings tr:nth-child(3) button")
        for keys, expected in ("nnn", own[2]), ("p", own[1]):
            self.tab.press(*keys)
            self.assertAlmostEqual(self.time(), expected, delta=0.001)
        self.tab.click("#keep")
        self.tab.press("n")
        self.assertAlmostEqual(
            self.time(), next(e["time"] for e in events if e["time"] > own[1]), delta=0.001)

    def test_a_miss_shows_its_distance_after_the_recovery(self):
        events = self.open(runs.demo("course"), time=600)
        [miss] = [event for event in events if "missed" in event["event"]]
        gate, by = miss["entityId"], f"by {miss['missedBy']:.3g}"
        self.assertIn(f"Ship missed {gate} {by}", self.texts(".what"))
        self.assertIn(f"Ship missed {gate} {by}", self.labels())
        self.assertEqual(self.rows("standings")[0][3], f"✕ {gate} {by}")
        self.show("splits")
        self.assertRegex(dict(self.rows("splits"))[gate], rf"^\d+\.\d+\n✕ {by}$")
        self.tab.press("HOME")
        self.assertEqual((dict(self.rows("splits"))[gate], self.rows("standings")[0][3]), ("–", ""))

    def test_countdown_gaps_penalties_and_the_wrong_way(self):
        self.open(runs.rally(), time=0.5)
        self.assertEqual(self.texts("#banner"), ["Start in 1"])
        self.go_to(2.5)
        self.assertEqual([row[2] for row in self.rows("standings") if "Lost" in row[0]], ["+0.10"])
        self.go_to(4.8)
        self.tab.click("#standings tr:last-child button")
        self.assertEqual((self.texts("#banner"), self.rows("standings")[2][3]),
                         (["◀ Lost: wrong way"], "◀ wrong way"))
        self.tab.press("END")
        self.assertEqual(self.rows("standings"), [
            ["1. Ace", "★ 4.000", "", ""],
            ["2. Wide", "★ 6.500", "+2.500", f"✕ {STEM}1 by 1.5 · 2 s penalty"],
            ["3. Lost", "★ 6.900", "+2.900", ""]])

    def test_routes_alternatives_polygons_and_a_moving_gate(self):
        self.open(runs.rally())
        self.tab.press("t", "t")
        start = self.anchor("_04")
        self.go_to(3.5)
        self.assertGreater(start[1] - self.anchor("_04")[1], 30)
        self.assertIn("▶ Cut (alt)", self.labels())
        gates = {name: self.anchor(name) for name in ("_01", "_02", "_03", "Cut", "_04")}
        lines = self.tab.evaluate("overview.lines.filter(({width}) => width > 1)")

        def gate_at(point):
            return next((name for name in gates if math.dist(gates[name], point) < 0.5), "")

        self.assertEqual(sorted((gate_at(line["points"][0]), gate_at(line["points"][-1]))
                                for line in lines if line["width"] == 7),
                         [("", "_01"), ("Cut", "_04"), ("_01", "_02"), ("_02", "Cut"),
                          ("_02", "_03"), ("_03", "_04")])
        self.assertTrue(any(len(points) == 4 and points[0] == points[-1]
                            and math.dist(points[0], gates["_02"]) < 100
                            for points in (line["points"] for line in lines if line["width"] == 2)))
        self.tab.press("END")
        self.tab.click("#standings tr:nth-child(2) button")
        marks = {label[-3:]: label[0] for label in self.labels()}
        self.assertEqual([marks[end] for end in ("_01", "_02", "_03", "lt)")], list("✕✓–✓"))

    def test_gates_that_share_a_place_show_the_one_just_reached(self):
        self.open(runs.twice_through())
        self.assertEqual(sorted(self.labels()), ["Ship", "▶ First", "◌ Far"])
        self.tab.press("END")
        self.assertEqual(sorted(self.labels()), ["Ship", "▶ Far", "✓ First"])

    def test_long_names_stay_distinct(self):
        self.open(runs.rally(), time=99, width=390, height=720)
        self.assertEqual(sorted(label[-3:] for label in self.labels()
                                if "Check" in label and "missed" not in label),
                         ["_01", "_02", "_03", "_04"])
        for panel in "status", "events", "splits", "compare":
            self.show(panel)
            self.assertEqual(self.tab.evaluate("""[...panels.querySelectorAll("td, .what, .scroll")]
                .filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"""), [])

    def test_names_stay_text_in_every_panel(self):
        self.open(runs.hostile_rally(), time=99)
        self.tab.click("#standings tr:nth-child(2) button")
        for panel in "splits", "compare":
            self.show(panel)
            self.assertIn("<b>cut</b>", self.texts(f"#{panel} small"))
        self.assertIn("<img src=x>3 / <b>cut</b>", self.texts("#verdict")[0])
        self.assertEqual(self.texts("#splits-racer option"), runs.HOSTILE_IDS[:3])
        self.assertEqual((len(self.texts("script")), self.texts("img, b")), (2, []))


if __name__ == "__main__":
    main()
