#!/usr/bin/python3
"""The --html page, used as a person would, in headless Chromium."""
import math

import runs
from page_case import PageCase, main


class Page(PageCase):
    def test_something_is_drawn_and_clicking_an_event_moves_the_time(self):
        for name, view in (("pinball", "above"), ("course", "y"), ("race", "y")):
            events = self.open(runs.demo(name))
            self.assertEqual(self.tab.evaluate("view.value"), view)
            self.assertGreater(self.pixels("true"), 1000)
            self.assertEqual(len(self.texts(".event")), len(events))
            before = self.picture()
            self.tab.click(".event:last-child")
            self.assertAlmostEqual(self.time(), events[-1]["time"], delta=0.001)
            self.assertNotEqual(self.picture(), before)

    def test_it_plays_pauses_and_scrubs(self):
        self.tab.open(runs.demo("race").html.as_uri())
        self.assertEqual(self.texts("#play"), ["Pause"])
        self.tab.settle()
        self.tab.click("#play")
        paused = self.time()
        self.assertGreater(paused, 0)
        self.tab.settle()
        self.assertEqual(self.time(), paused)
        self.tab.click("#scrubber")
        self.assertAlmostEqual(self.time() / float(self.tab.evaluate("scrubber.max")), 0.5,
                               delta=0.01)

    def test_the_keyboard(self):
        events = self.open(runs.demo("course"))
        self.tab.press("RIGHT", "RIGHT", "LEFT", ".", ".", ".", ".", ",")
        self.assertEqual(self.time(), 1.05)
        self.tab.press("HOME", "n", "n", "n", "p")
        self.assertAlmostEqual(self.time(), events[1]["time"], delta=0.001)
        seen = {self.picture()}
        for key in "aw+tv":
            self.tab.press(key)
            self.assertNotIn(self.picture(), seen, key)
            seen.add(self.picture())
        self.tab.press("[", " ")
        self.assertEqual(self.tab.evaluate("[speed.value, play.textContent]"), ["0.5", "Pause"])

    def test_the_mouse_orbits_and_zooms(self):
        self.open(runs.demo("course"))
        start = self.picture()
        self.tab.drag("#overview", right=80)
        orbited = self.picture()
        self.tab.turn_wheel("#overview", down=-900)
        self.assertEqual(len({start, orbited, self.picture()}), 3)

    def test_a_flap_says_when_it_is_solid(self):
        self.open(runs.demo("pinball"))
        self.assertIn("Lane_Gate □ open", self.labels())
        self.tab.press("n")
        self.assertIn("Lane_Gate ■ solid", self.labels())
        self.assertEqual(self.texts("#gates td"), ["Lane_Gate", "■ solid", "1 passed", ""])

    def test_a_missed_gate_turns_red_and_says_so(self):
        red, green = "r > 220 && g < 80 && b < 80", "r < 90 && g > 200 && b < 120"
        events = self.open(runs.demo("course"))
        self.assertEqual((self.pixels(red), self.pixels(green)), (0, 0))
        self.assertIn(f"▶ {events[0]['entityId']}", self.labels())
        place, miss = next(pair for pair in enumerate(events, 1) if "missed" in pair[1]["event"])
        self.tab.click(f".event:nth-child({place})")
        self.assertGreater(min(self.pixels(red), self.pixels(green)), 50)
        self.assertIn(f"✕ {miss['entityId']}", self.labels())

    def test_a_score_keeps_its_clock_and_its_up_and_pages_its_events(self):
        events = self.open(runs.scored())
        self.assertEqual((self.time(), self.tab.evaluate("view.value")), (1000, "z"))
        self.assertEqual(self.texts("#standings button"), ["1. Drone"])
        self.tab.click("#events button:last-child")
        self.assertEqual(self.time(), 1000)
        self.tab.click(".event:last-child")
        self.assertAlmostEqual(self.time(), events[-1]["time"], delta=0.001)

    def test_a_narrow_window(self):
        for run in (runs.demo("pinball"), runs.demo("race"), runs.hostile()):
            self.open(run, width=320, height=640)
            self.assertLessEqual(self.tab.evaluate("document.documentElement.scrollWidth"), 320)
            self.assertGreater(self.tab.evaluate("scrubber.clientWidth"), 50)
            self.assertGreater(self.pixels("true"), 300)

    def test_names_stay_text(self):
        ship, gate, ball, target = runs.HOSTILE_IDS
        self.open(runs.hostile(), time=1)
        self.assertEqual(self.texts("h1"), [runs.HOSTILE_TITLE])
        self.assertEqual(self.texts(".what")[:2],
                         [f"{ball} passed {gate}", f"{ship} reached {target}"])
        self.assertEqual((len(self.texts("script")), self.texts("img, b")), (2, []))

    def test_a_gate_counts_passes_apart_from_what_got_past_or_was_blocked(self):
        self.open(runs.lift(), time=9)
        self.assertEqual(sorted(self.texts(".what")), [
            "Bouncer blocked by Hatch", "Bouncer got past Hatch", "Through passed Hatch"])
        self.assertEqual(self.rows("gates")[0][2:],
                         ["1 passed", "on Lift · 1 got past · 1 blocked"])

    def test_a_gate_moves_with_its_carrier(self):
        self.open(runs.lift())
        before = [self.anchor(name) for name in ("Hatch", "Lift (carrier)")]
        self.tab.press("END")
        gate, lift = (self.anchor(name)[0] - start[0]
                      for name, start in zip(("Hatch", "Lift (carrier)"), before))
        self.assertGreater(gate, 10)
        self.assertAlmostEqual(gate, lift, delta=1)

    def test_each_label_has_a_line_to_its_own_gate(self):
        self.open(runs.demo("course"), time=8.5)
        self.assertLess(self.anchor("Gate_07")[1], self.anchor("Gate_06")[1])
        # From above, the picture is the scene's X and Z, to scale.
        self.tab.choose("#view", "From above")
        places = runs.waypoint_places("course")
        ends = {name: self.anchor(name) for name in places}
        scale = (math.dist(ends["Gate_01"], ends["Gate_07"])
                 / math.dist(places["Gate_01"], places["Gate_07"]))
        for name, place in places.items():
            for axis in 0, 1:
                self.assertAlmostEqual(ends[name][axis] - ends["Gate_01"][axis],
                                       scale * (place[axis] - places["Gate_01"][axis]), delta=1)

        cell = float(self.texts("#legend span")[-1].removeprefix("▦ grid: "))
        first, second = self.tab.evaluate("overview.lines.slice(0, 2).map(({points}) => points[0])")
        self.assertAlmostEqual(second[0] - first[0], scale * cell, delta=0.1)

    def test_an_address_typed_as_the_page_is_about_to_write_its_own_is_followed(self):
        self.open(runs.demo("race"), time=5)
        self.tab.evaluate("window.setTimeout = (write) => (window.pending = write, 0); 0")
        self.tab.press("RIGHT")
        self.tab.evaluate("""new Promise((done) => {
            addEventListener("hashchange", () => done(), {once: true});
            location.hash = "t=20";
            pending() })""")
        self.tab.settle()
        self.assertEqual(self.time(), 20)

    def test_the_address_follows_a_paused_playhead_and_moves_it(self):
        self.open(runs.demo("race"), time=5)
        visits = self.tab.evaluate("history.length")
        self.tab.press("RIGHT", "RIGHT")
        self.tab.wait_for("location.hash === '#t=7.000'")
        self.tab.press(" ")
        self.tab.wait_for("location.hash === ''")
        self.assertEqual(self.tab.evaluate("history.length"), visits)
        self.go_to(20.25)
        self.assertEqual((self.time(), self.texts("#play")), (20.25, ["Play"]))

    def test_a_link_to_a_printed_time_shows_that_event_as_done(self):
        run = runs.demo("race")
        early = [event for event in run.events if "reached" in event["event"]
                 and float(f"{event['time']:.3f}") < event["time"]]
        self.open(run, time=f"{early[0]['time']:.3f}")
        for event in early[:4]:
            self.assertEqual(self.texts("[aria-current=true] .what"),
                             [f"{event['playerId']} reached {event['entityId']}"])
            self.assertIn(f"✓ {event['entityId']}", self.labels())
            self.go_to(f"{early[early.index(event) + 1]['time']:.3f}")

    def test_space_plays_whatever_was_last_clicked(self):
        self.open(runs.demo("race"))
        state = "[view.value, keep.checked, document.querySelector('details').open]"
        for control in (".event", "#standings button", "#fit", "#keep", "summary", "#scrubber",
                        "#play", "#view"):
            if control == "#view":
                self.tab.choose(control, "From above")
            else:
                self.tab.click(control)
            before = self.tab.evaluate(state)
            words = self.texts("#play")
            self.tab.press(" ")
            self.assertNotEqual(self.texts("#play"), words, control)
            self.assertEqual(self.tab.evaluate(state), before, control)
            if self.texts("#play") == ["Pause"]:
                self.tab.press(" ")

    def test_space_works_a_control_that_was_reached_by_tab(self):
        self.open(runs.demo("race"))
        self.tab.press("TAB", " ")
        self.assertEqual(self.tab.evaluate("[document.activeElement.checked, play.textContent]"),
                         [False, "Play"])

    def test_the_event_list_can_be_browsed_during_play(self):
        self.open(runs.demo("race"), time=20)
        self.tab.press("]", " ")
        self.tab.turn_wheel("#events", down=-9000)
        self.tab.wait_for("events.scrollTop < 500")
        top = self.tab.evaluate("events.scrollTop")
        self.tab.wait_for(f"parseFloat(clock.textContent) > {self.time() + 1.5}")
        self.assertLessEqual(self.tab.evaluate("events.scrollTop"), top)
        self.tab.click("#follow")
        self.assertGreater(self.tab.evaluate("events.scrollTop"), 700)

    def test_on_a_phone_the_picture_stays_in_view_while_events_are_tapped(self):
        for width, height in (390, 720), (667, 375):
            events = self.open(runs.demo("race"), width=width, height=height)
            self.show("events")
            self.tab.click(".event:last-child")
            self.assertAlmostEqual(self.time(), events[-1]["time"], delta=0.001)
            for name in "overview", "play", "scrubber", "speed", "fit", "view", "events":
                box = self.tab.evaluate(f"{name}.getBoundingClientRect().toJSON()")
                self.assertTrue(0 <= box["top"] < box["bottom"] <= height, (name, box))
                self.assertTrue(0 <= box["left"] < box["right"] <= width, (name, box))
            self.assertGreater(self.tab.evaluate("overview.clientHeight"), 250)
            self.assertGreater(self.tab.evaluate("events.clientHeight"), 200)

    def test_an_empty_scene(self):
        self.open(runs.empty())
        self.tab.press("n", "p", "v", "END")
        self.assertEqual((self.time(), self.texts("h1")), (1, ["\ufffd\ufffd<.json"]))


if __name__ == "__main__":
    main()
