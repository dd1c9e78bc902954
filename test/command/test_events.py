"""A type of event that the command's source has never heard of: see later_event.c."""
import json
import re
import unittest

from harness import COMPLETED, REACHED, CommandTest, ship, straight

ECHO = "test.echo"
RUN = "run", "track.json"
SCORE = "score", "track.json", "path.csv"


class LaterEvent(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("track.json", straight(P=ship({})))
        self.write("path.csv", "t,x,y,z\n0,0,0,0\n4,0,0,32\n")

    def page(self, *arguments):
        self.waygate(*arguments, "--html", "a.html", "--svg", "a.svg")
        return json.loads(re.search('(?s)id="run"[^>]*>(.*?)</script>', self.read("a.html"))[1])

    def test_printed_only_with_all_events(self):
        for line in RUN, SCORE:
            self.assertEqual([event["event"] for event in self.events(*line)],
                             [REACHED] * 3 + [COMPLETED])
            names = [event["event"] for event in self.events(*line, "--all-events")]
            self.assertEqual([name for name in names if name in (REACHED, ECHO, COMPLETED)],
                             [REACHED, ECHO] * 3 + [COMPLETED])

    def test_its_keys_are_printed_in_order(self):
        self.assertIn('{"event":"test.echo","frame":2,"time":2.375,"playerId":"P","ballId":null,'
                      '"loud":true,"index":1,"z":20}\n',
                      self.waygate(*SCORE, "--all-events", "--json").stdout)
        self.assertIn("    2.375 s  frame 2      test.echo                 "
                      "playerId P, ballId null, loud true, index 1, z 20\n",
                      self.waygate(*SCORE, "--all-events").stdout)

    def test_expect_counts_it_and_changes_no_output(self):
        for line in RUN, SCORE:
            for form in [], ["--json"], ["--html", "-"], ["--svg", "-"]:
                self.assertEqual(self.waygate(*line, *form, "--expect", f"{ECHO}=3").stdout,
                                 self.waygate(*line, *form).stdout)
            self.fails(f"expected 0 of {ECHO}, and got 3", *line, "--expect", f"{ECHO}=0")
            self.assertIn(ECHO, self.waygate(*line, "--expect", f"{ECHO}=3", "--all-events").stdout)

    def test_it_is_listed(self):
        for command in "run", "score":
            self.assertRegex(self.waygate(command, "--help").stdout, f"{ECHO} .*--all-events")
        self.fails(f"(?s)not an event.*{ECHO}", *RUN, "--expect", "echo", status=2)

    def test_the_page_holds_it_apart_from_what_it_draws(self):
        plain = self.page(*SCORE)
        still = self.read("a.svg")
        full = self.page(*SCORE, "--all-events")
        player = [model["name"] for model in full["models"]].index("P")
        self.assertEqual(full.pop("otherEvents")[ECHO], {
            "count": 3, "keys": ["time", "playerId", "ballId", "loud", "index", "z"],
            "rows": [[(9 + 10 * i) / 8, player, -1, 1, i, 10 * (i + 1)] for i in range(3)]})
        self.assertEqual((full, self.read("a.svg")), (plain, still))

    def test_a_long_run_is_thinned(self):
        scene = straight()
        scene["P"]["components"]["WaypointTrack"]["laps"] = 8000
        self.write("track.json", scene)
        corners = ["0,0,0", "0,0,40", "50,0,20"] * 8000
        self.write("path.csv", "t,x,y,z\n" + "".join(f"{t},{at}\n" for t, at in enumerate(corners)))
        echoes = self.page(*SCORE, "--all-events")["otherEvents"][ECHO]
        self.assertEqual(echoes["count"], 24000)
        self.assertTrue(1000 < len(echoes["rows"]) < 24000, len(echoes["rows"]))


if __name__ == "__main__":
    unittest.main()
