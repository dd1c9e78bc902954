#!/usr/bin/env python3
"""The --svg still."""
import re
import unittest
from xml.etree import ElementTree

import runs

SHAPES = {"svg", "title", "style", "defs", "radialGradient", "stop", "rect", "path", "ellipse",
          "circle", "use", "text"}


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
        for shown in ("1. </script><img s…", "<!--<script>: solid", "\ufffd\u2028\ufffd門😀"):
            self.assertIn(shown, words(root))

    def test_an_empty_scene_with_a_broken_file_name(self):
        run = runs.empty()
        self.assertEqual(parse(run).find("title").text, "\ufffd\ufffd<.json")
        self.assertNotRegex(run.svg.read_text(), r"\b(nan|inf)\b")


if __name__ == "__main__":
    unittest.main()
