"""What the tests of the page share: a tab, and ways to read it."""
import json
import sys
import unittest

from browser import MISSING, Browser

# Keeps the texts and the lines of each canvas's latest picture, which the DOM lacks.
WATCH_CANVAS = """{
  const prototype = CanvasRenderingContext2D.prototype;
  const watch = (name, note) => {
    const original = prototype[name];
    prototype[name] = function (...given) {
      note(this.canvas, ...given, this);
      original.apply(this, given);
    };
  };
  watch("clearRect", (canvas) => Object.assign(canvas, {labels: [], lines: []}));
  watch("fillText", (canvas, text, x, y, context) =>
    canvas.labels.push({text, x, y, half: context.measureText(text).width / 2}));
  watch("beginPath", (canvas) => (canvas.points = []));
  watch("moveTo", (canvas, x, y) => canvas.points.push([x, y]));
  watch("lineTo", (canvas, x, y) => canvas.points.push([x, y]));
  watch("stroke", (canvas, context) =>
    canvas.lines.push({points: canvas.points, width: context.lineWidth}));
}"""


class PageCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.tab = Browser()
        cls.addClassCleanup(cls.tab.close)
        cls.tab.run_before_each_page(WATCH_CANVAS)

    def tearDown(self):
        problems, requests = self.tab.take_problems(), self.tab.take_requests()
        self.assertEqual(problems, [])
        fetched = [url for url in requests if not url.split("#")[0].endswith(".html")]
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
        return self.tab.evaluate("overview.labels.map(({text}) => text)")

    def anchor(self, name):
        """Where the line from the one label that has this text ends."""
        labels, lines = self.tab.evaluate("""[overview.labels,
            overview.lines.map(({points}) => points).filter((points) => points.length === 2)]""")
        [label] = [label for label in labels if name in label["text"]
                   and ("missed" in name) == ("missed" in label["text"])]
        # Labels' lines are the last to be drawn.
        ends = [(x, y) for (x, y), (near_x, near_y) in lines
                if abs(near_x - label["x"]) < label["half"] + 3.1
                and abs(near_y - label["y"] + 4) < 7.6]
        self.assertTrue(ends, f"{name} has no line")
        return ends[-1]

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

    def rows(self, table):
        """The text of each cell, with a line break before each note in it."""
        return self.tab.evaluate(f"""[...document.getElementById("{table}").rows]
            .map((row) => [...row.cells].map((cell) => cell.innerText.trim()))""")

    def show(self, panel):
        self.tab.click(f"#tabs [data-tab={panel}]")

    def go_to(self, time):
        """By changing the address of the open page."""
        self.tab.evaluate(f"""new Promise((done) => {{
            addEventListener("hashchange", () => done(), {{once: true}});
            location.hash = "t={time}&" + Math.random() }})""")
        self.tab.settle()


def main():
    if MISSING:
        print(f"skipped: the replay page is tested in a browser; install {', '.join(MISSING)}")
        sys.exit(77)
    unittest.main()
