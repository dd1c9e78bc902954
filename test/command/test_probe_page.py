#!/usr/bin/python3
"""The page that probe writes, in a browser."""
import sys
import unittest

from browser import MISSING, Browser
from harness import HOLE, POCKET, CommandTest, straight, table, waypoint

NAME = '</aside><script>alert(1)</script>"&'
CENTRE = "(e => [e.cx.baseVal.value, e.cy.baseVal.value])(document.querySelector('{}'))"


class Page(CommandTest):
    def test_it_plays_a_shot_of_each_group_at_any_size(self):
        scene = {**table(**HOLE, **{NAME: POCKET["Cup"]}), "name": NAME}
        [report] = self.events("probe", self.write("a.json", scene), "--shots", 60, "--html",
                               "a.html", status=1)
        kinds = [failure["outcome"] for failure in report["failures"]]
        self.assertEqual(set(kinds), {"stuck", "escaped"})
        tab = Browser()
        self.addCleanup(tab.close)
        for width, height in (1280, 760), (390, 720), (667, 375):
            tab.open((self.folder / "a.html").as_uri(), width, height)
            self.assertEqual(tab.find("h1").text, NAME)
            row = f"aside button:nth-of-type({kinds.index('stuck') + 1})"
            tab.click(row)
            self.assertIn(NAME, tab.find(row).text)
            self.assertEqual(tab.find("#play").text, "Pause")
            tab.press(" ")
            self.assertEqual(tab.find("#play").text, "Play")
            rings = tab.evaluate("[...document.querySelectorAll('#map > g > circle')]"
                                 ".map(e => [e.cx.baseVal.value, e.cy.baseVal.value]).reverse()")
            self.assertNotIn(tab.evaluate(CENTRE.format("#ball")), rings)
            tab.find("#scrubber").send_keys("\ue010")  # End
            self.assertEqual(tab.evaluate(CENTRE.format("#ball")), rings[kinds.index("stuck")])
            for part in "#map", "#transport":
                box = tab.evaluate(f"document.querySelector('{part}').getBoundingClientRect()")
                self.assertTrue(box["top"] >= 0 and box["bottom"] <= height and
                                box["right"] <= width and box["height"] > 30, box)
        self.assertEqual(tab.take_problems(), [])

    def test_a_track_lists_its_faults_and_zooms_to_each(self):
        scene = {**straight(), NAME: waypoint(3, z=40, shape="ring", fz=-1),
                 "End": waypoint(4, z=50)}
        [report] = self.events("probe", self.write("a.json", scene), "--html", "a.html", status=1)
        self.assertEqual([(each["gate"], each["outcome"]) for each in report["failures"]],
                         [(NAME, "backwards")])
        tab = Browser()
        self.addCleanup(tab.close)
        for width, height in (1280, 760), (390, 720):
            tab.open((self.folder / "a.html").as_uri(), width, height)
            span = "document.querySelector('#track-map').viewBox.baseVal.width"
            whole = tab.evaluate(span)
            self.assertIn(NAME, tab.find("aside button").text)
            tab.click("aside button")
            self.assertLess(tab.evaluate(span), whole)
            tab.click("aside button")
            self.assertEqual(tab.evaluate(span), whole)
        self.assertEqual(tab.take_problems(), [])


if __name__ == "__main__":
    if MISSING:
        print("skipped: install", " ".join(MISSING))
        sys.exit(77)
    unittest.main()
