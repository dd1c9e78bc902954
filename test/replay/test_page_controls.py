#!/usr/bin/python3
"""The page's controls, as fingers, keys and links work them."""
import math

import runs
from page_case import PageCase, main

STEM = runs.RALLY_NAMES[-1]
PHONE = {"width": 390, "height": 720}


class Controls(PageCase):
    def pair(self):
        return self.rows("compare")[0][1:3]

    def compare(self, place, **size):
        self.open(runs.rally(), time=99, **size)
        self.tab.evaluate(f"standings.querySelector('tr:nth-child({place}) button').click()")
        self.show("compare")

    def test_a_pinch_zooms_about_the_fingers(self):
        self.open(runs.twice_through(), **PHONE)
        box = self.tab.box("#overview")
        before = self.anchor("Far")
        self.assertGreater(math.dist(before, (box["width"] / 2, box["height"] / 2)), 50)
        other, picture = math.dist(before, self.anchor("First")), self.picture()
        x, y = box["left"] + before[0], box["top"] + before[1]
        self.tab.pinch([(x, y - 20), (x, y + 20)], [(x, y - 24), (x, y + 24)])
        self.assertLess(math.dist(self.anchor("Far"), before), other / 50)
        self.assertNotEqual(self.picture(), picture)

    def test_a_finger_can_hit_the_scrubber_and_the_comparison(self):
        self.compare(2, **PHONE)
        for part in "#scrubber", "#compare button", "#compare-own", "#compare-rival":
            box = self.tab.box(part)
            self.assertGreaterEqual(min(box["width"], box["height"]), 44, part)

    def test_a_gate_of_the_comparison_goes_to_the_start_of_its_stretch(self):
        self.compare(2)
        [second_gate] = [event["time"] for event in runs.rally().events
                         if event["playerId"] == "Wide" and event.get("entityId") == f"{STEM}2"]
        self.tab.click(".worst button")
        self.assertAlmostEqual(self.time(), second_gate, delta=0.001)

    def test_the_pair_stays_as_the_events_are_stepped_through(self):
        self.compare(2)
        self.tab.evaluate("keep.checked = false")
        for _ in range(8):
            self.tab.press("p")
            self.assertEqual(self.pair(), ["Wide", "Ace"])

    def test_stepping_through_the_rivals_passes_over_the_racer_itself(self):
        self.compare(2)
        self.tab.evaluate("document.getElementById('compare-rival').focus()")
        for key, rival in ("DOWN", "Lost"), ("UP", "Ace"):
            self.tab.press(key)
            self.assertEqual(self.pair(), ["Wide", rival])

    def test_space_plays_after_enter_on_an_event(self):
        self.open(runs.rally())
        self.tab.press("TAB")
        self.tab.evaluate("document.querySelectorAll('#events button')[3].focus()")
        self.tab.press("ENTER")
        self.assertGreater(self.time(), 0)
        self.tab.press(" ")
        self.assertEqual(self.texts("#play"), ["Pause"])

    def test_letters_typed_in_a_menu_fire_no_shortcut(self):
        self.open(runs.rally(), time=2)
        self.tab.evaluate("trails.focus()")
        self.tab.press("n")
        self.assertEqual((self.time(), self.tab.evaluate("trails.value")), (2, "none"))

    def test_a_link_holds_the_racer_and_the_comparison(self):
        self.compare(2)
        self.tab.choose("#compare-rival", "3. Lost")
        self.tab.wait_for("location.hash.includes('rival=Lost')")
        self.tab.open(self.tab.evaluate("location.href"))
        self.assertTrue(self.tab.find("#compare").is_displayed())
        self.assertEqual(self.pair(), ["Wide", "Lost"])
        self.assertEqual(self.texts("#standings [aria-pressed=true]"), ["2. Wide"])

    def test_a_link_holds_a_racer_of_any_name(self):
        self.open(runs.hostile_rally(), time=99)
        self.tab.click("#standings tr:nth-child(3) button")
        chosen = self.texts("#standings [aria-pressed=true]")
        self.tab.wait_for("location.hash.includes('racer=')")
        self.tab.open(self.tab.evaluate("location.href"))
        self.assertEqual(self.texts("#standings [aria-pressed=true]"), chosen)


if __name__ == "__main__":
    main()
