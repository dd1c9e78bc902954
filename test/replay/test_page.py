#!/usr/bin/python3
"""The --html page, used as a person would, in headless Chromium."""
import json
import sys
import unittest

import runs
from browser import MISSING, Browser

# Keeps the labels of the overview's latest picture, which the DOM does not show.
WATCH_LABELS = """{
  const {clearRect, fillText} = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...rest) { this.canvas.labels = []; clearRect.apply(this, rest); },
    fillText(text, ...rest) { this.canvas.labels.push(text); fillText.call(this, text, ...rest); },
  });
}"""


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.tab = Browser()
        cls.addClassCleanup(cls.tab.close)
        cls.tab.run_before_each_page(WATCH_LABELS)

    def tearDown(self):
        problems, requests = self.tab.take_problems(), self.tab.take_requests()
        self.assertEqual(problems, [])
        fetched = [url for url in requests if not url.endswith(".html")]
        self.assertEqual([url for url in fetched if not url.startswith("data:")], [])

    def open(self, run, time=0, **size):
        self.tab.open(f"{run.html.as_uri()}#t={time}", **size)
        return run.events

    def texts(self, selector):
        return self.tab.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => e.textContent)")

    def time(self):
        return float(self.texts("#clock")[0].split()[0])

    def labels(self):
        return self.tab.evaluate("overview.labels")

    def picture(self):
        return hash(self.tab.evaluate("overview.toDataURL()"))

    def pixels(self, test):
        """How many of the overview's opaque pixels pass a test of r, g and b."""
        return self.tab.evaluate(f"""{{
          const {{width, height}} = overview;
          const copy = new OffscreenCanvas(width, height).getContext("2d");
          copy.drawImage(overview, 0, 0);
          const {{data}} = copy.getImageData(0, 0, width, height);
          let count = 0;
          for (let i = 0; i < data.length; i += 4) {{
            const r = data[i], g = data[i + 1], b = data[i + 2];
            if (data[i + 3] > 200 && ({test})) count++;
          }}
          count }}""")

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
        self.assertEqual(self.texts("#gates td"), ["Lane_Gate", "■ solid", "1 passed"])

    def test_a_missed_gate_turns_red_and_says_so(self):
        red, green = "r > 220 && g < 80 && b < 80", "r < 90 && g > 200 && b < 120"
        events = self.open(runs.demo("course"))
        self.assertEqual((self.pixels(red), self.pixels(green)), (0, 0))
        self.assertIn(f"▶ {events[0]['entityId']}", self.labels())
        place, miss = next(pair for pair in enumerate(events, 1) if "missed" in pair[1]["event"])
        self.tab.click(f".event:nth-child({place})")
        self.assertGreater(min(self.pixels(red), self.pixels(green)), 50)
        self.assertIn(f"✕ {miss['entityId']}", self.labels())

    def test_standings_and_splits(self):
        events = self.open(runs.demo("race"), time=600)
        finishers = [event["playerId"] for event in events if "track.completed" in event["event"]]
        self.assertEqual(self.texts("#standings button"),
                         [f"{place}. {name}" for place, name in enumerate(finishers, 1)])
        self.tab.click("#standings tr:last-child button")
        own = [event for event in events if event["playerId"] == finishers[-1]]
        self.assertEqual(self.texts("#splits tr:last-child td + td"),
                         [f"{event['lapTime']:.3f}" for event in own if "lapTime" in event])
        self.assertEqual(self.texts("#splits tr:nth-child(2) td")[:2],
                         [own[0]["entityId"], f"{own[0]['time']:.3f}"])

    def test_a_resumed_race_shows_no_gap_that_it_cannot_know(self):
        self.open(runs.demo("race"), time=26.5)
        whole = self.texts("#standings td")
        self.open(runs.resumed(), time=26.5)
        resumed = self.texts("#standings td")
        self.assertEqual((resumed[::3], resumed[1::3]), (whole[::3], whole[1::3]))
        for gap, true_gap in zip(resumed[2::3], whole[2::3]):
            self.assertIn(gap, ("", true_gap))

    def test_a_score_keeps_its_clock_and_its_up_and_pages_its_events(self):
        events = self.open(runs.scored())
        self.assertEqual((self.time(), self.tab.evaluate("view.value")), (1000, "z"))
        self.assertEqual(self.texts("#standings button"), ["1. Drone"])
        self.tab.click("#events button:last-child")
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

    def test_an_empty_scene(self):
        self.open(runs.empty())
        self.tab.press("n", "p", "v", "END")
        self.assertEqual((self.time(), self.texts("h1")), (1, ["\ufffd\ufffd<.json"]))


if __name__ == "__main__":
    if MISSING:
        print(f"skipped: the replay page is tested in a browser; install {', '.join(MISSING)}")
        sys.exit(77)
    unittest.main()
