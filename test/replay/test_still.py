#!/usr/bin/env python3
"""The --svg still."""
import re
import unittest
from xml.etree import ElementTree

import runs

SHAPES = {"svg", "title", "style", "defs", "radialGradient", "stop", "rect", "path", "ellipse",
          "circle", "use", "text", "g"}


def parse(run):
    """Fails unless the file is well-formed."""
    root = ElementTree.parse(run.svg).getroot()
    for node in root.iter():
        node.tag = node.tag.removeprefix("{http://www.w3.org/2000/svg}")
    return root


def words(root):
    return [node.text or "" for node in root.iter("text")]


class Still(unittest.TestCase):
    def test_every_event_is_marked_inside_the_picture(self):
        for run in (runs.demo("pinball"), runs.demo("course"), runs.demo("race"), runs.scored()):
            picture = parse(run).find("svg")
            marks = picture.findall("use")
            self.assertGreater(len(marks), 0)
            self.assertEqual(len(marks), len(run.events))
            for mark in marks:
                self.assertTrue(0 < float(mark.get("x")) < float(picture.get("width")))
                self.assertTrue(0 < float(mark.get("y")) < float(picture.get("height")))

    def test_each_racer_has_a_path_and_a_place(self):
        run = runs.demo("race")
        finishers = [event["playerId"] for event in run.events
                     if event["event"] == "wingman.track.completed"]
        root = parse(run)
        self.assertEqual([text for text in words(root) if re.match(r"\d\. ", text)],
                         [f"{place}. {name}" for place, name in enumerate(finishers, 1)])
        trails = [node for node in root.iter("path")
                  if re.fullmatch(r"M[-\d. ]{500,}", node.get("d"))]
        self.assertEqual(len(trails), len(finishers))

    def test_names_stay_text(self):
        root = parse(runs.hostile())
        self.assertLessEqual({node.tag for node in root.iter()}, SHAPES)
        self.assertEqual(root.find("title").text, runs.HOSTILE_TITLE)
        self.assertLessEqual({node.tag for node in parse(runs.hostile_rally()).iter()}, SHAPES)
        for shown in ("1. </script><img s…", "<!--<script>: solid", "\ufffd\u2028\ufffd門😀"):
            self.assertIn(shown, words(root))

    def test_a_race_shows_routes_misses_penalties_and_gaps(self):
        root = parse(runs.rally())
        for shown in ("Checkp…g_valley_01 by 1.5", "1 missed, 2 s penalty", "6.500 s", "+2.500",
                      "Cut (alt)", "Lost wrong way "):
            self.assertIn(shown, words(root))
        routes = [node for node in root.iter("path") if node.get("class") == "route"]
        self.assertEqual((len(routes), sum("stroke-dasharray" in node.attrib for node in routes)),
                         (6, 2))
        self.assertEqual([node.get("class") for node in root.iter("path")].count("travel"), 1)

    def test_long_names_stay_distinct_and_each_label_has_a_line(self):
        picture = parse(runs.rally()).find("svg")
        names = [text for text in words(picture) if text.startswith("Check") and "by" not in text]
        self.assertEqual([name[-3:] for name in names], ["_01", "_02", "_03", "_04"])
        self.assertEqual([node.get("class") for node in picture.iter("path")].count("leader"),
                         len(words(picture)))

    def test_gates_that_share_a_place_show_the_one_just_reached(self):
        self.assertEqual(words(parse(runs.twice_through()).find("svg")), ["First", "Far"])

    def test_a_carrier_and_each_way_to_meet_a_gate(self):
        root = parse(runs.lift())
        self.assertIn("Lift (carrier)", words(root))
        self.assertEqual(sorted(mark.get("href") for mark in root.find("svg").iter("use")),
                         ["#blocked", "#passed", "#past"])

    def test_z_is_up_for_a_flat_course_and_for_one_whose_gates_say_so(self):
        for run, grid in ((runs.scored(), "Grid: 2, Z up"), (runs.tower(), "Grid: 2, Z up"),
                          (runs.demo("race"), "Grid: 100, Y up")):
            self.assertIn(grid, words(parse(run)))
        low, middle, high = (float(mark.get("y"))
                             for mark in parse(runs.tower()).find("svg").findall("use")[:3])
        self.assertGreater(min(low - middle, middle - high), 150)

    def test_an_empty_scene_with_a_broken_file_name(self):
        run = runs.empty()
        self.assertEqual(parse(run).find("title").text, "\ufffd\ufffd<.json")
        self.assertNotRegex(run.svg.read_text(), r"\b(nan|inf)\b")


if __name__ == "__main__":
    unittest.main()
