#!/usr/bin/python3
"""Plays the platformer in Chromium. The working folder is the project that install.sh has made."""
import functools
import http.server
import re
import subprocess
import sys
import threading
import unittest
from pathlib import Path

from browser import MISSING, Browser

# The page gets a frame only when the test says, so that a run is the same on any machine.
OWN_CLOCK = """{
  let next, now = 0;
  window.requestAnimationFrame = (callback) => (next = callback);
  window.isWaiting = () => Boolean(next);
  window.runFrames = (count) => { while (count--) next(now += 1000 / 60); };
}"""

# Up the slope, through two platforms, up the second slope, onto the lift, and down through four.
RUN = [("right", 100), ("", 20), *2 * [("jump", 1), ("", 50)], ("left", 75), ("", 30),
       ("right", 80), ("", 280), ("right", 22), ("", 190), ("right", 97), ("", 10),
       *4 * [("down jump", 1), ("", 45)]]
KEYS = {"left": "ArrowLeft", "right": "ArrowRight", "down": "ArrowDown", "jump": "Space",
        "restart": "KeyR"}

PLAIN_PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
  import { createWorld } from "./node_modules/waygate/dist/index.js";
  const world = await createWorld();
  world.add("Plain");
  document.title = world.names();
</script>"""


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Platformer(unittest.TestCase):
    def setUp(self):
        self.tab = Browser()
        self.addCleanup(self.tab.close)
        self.tab.run_before_each_page(OWN_CLOCK)

    def tearDown(self):
        self.assertEqual([each for each in self.tab.take_problems() if each["level"] == "SEVERE"],
                         [])

    def serve_files(self, folder):
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(QuietFiles, directory=folder))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

    def serve_with_vite(self):
        vite = subprocess.Popen(["vite", "--host", "127.0.0.1"], stdout=subprocess.PIPE, text=True)
        self.addCleanup(vite.communicate)
        self.addCleanup(vite.terminate)
        plain_lines = (re.sub("\x1b\\[\\d+m", "", line) for line in vite.stdout)
        return next(found[0] for line in plain_lines if (found := re.search(r"http://\S+", line)))

    def open(self, url, width, height):
        self.tab.resize(width, height)
        self.tab.driver.get(url)
        self.tab.wait_for("isWaiting()")
        self.tab.evaluate("runFrames(30)")

    def text(self, selector):
        return self.tab.find(selector).text

    def hold_keys(self, actions, frames):
        for kind in "keyDown", "keyUp":
            for action in actions.split():
                self.tab.driver.execute_cdp_cmd("Input.dispatchKeyEvent",
                                                {"type": kind, "code": KEYS[action]})
            self.tab.evaluate(f"runFrames({frames if kind == 'keyDown' else 0})")

    def hold_buttons(self, actions, frames):
        boxes = [self.tab.box(f"[data-action={action}]") for action in actions.split()]
        fingers = [{"x": box["x"] + 30, "y": box["y"] + 30, "id": i} for i, box in enumerate(boxes)]
        for kind, points, count in ("touchStart", fingers, frames), ("touchEnd", [], 0):
            if fingers:
                self.tab.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                                {"type": kind, "touchPoints": points})
            self.tab.evaluate(f"runFrames({count})")

    def play_through(self, hold):
        self.assertEqual([self.text("#time"), self.text("#status")], ["0.00", "Checkpoint 1 of 4"])
        seen = []
        for actions, frames in RUN:
            hold(actions, frames)
            seen.append(self.text("#status").split()[-3])
        self.assertEqual(list(dict.fromkeys(seen)), ["2", "3", "4", "race"])
        self.assertEqual(self.text("#best"), f"Best {self.text('#time')} (+0.00)")

    def test_it_is_played_by_keys_under_vite_and_then_against_its_ghost(self):
        self.open(self.serve_with_vite(), 1280, 720)
        self.play_through(self.hold_keys)
        self.hold_keys("restart", 1)
        self.assertEqual(self.text("#time"), "0.00")
        self.hold_keys("down", 60)
        self.hold_keys("right", 60)
        self.assertRegex(self.text("#best"), r"\(\+(1\.0|0\.9)\d\)")

    def test_it_is_played_by_touch_on_a_phone_once_it_is_built(self):
        subprocess.run(["vite", "build", "--logLevel", "error"], check=True)
        self.open(self.serve_files("dist"), 390, 720)
        self.play_through(self.hold_buttons)

    def test_the_package_needs_no_bundler(self):
        Path("plain.html").write_text(PLAIN_PAGE)
        self.tab.driver.get(self.serve_files(".") + "plain.html")
        self.tab.wait_for("document.title === 'Plain'")


if __name__ == "__main__":
    if MISSING:
        sys.exit(f"install {', '.join(MISSING)}")
    unittest.main()
