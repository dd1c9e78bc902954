#!/usr/bin/python3
"""Recordings that real games have just made, played in a browser."""
import math
import xml.etree.ElementTree as xml

import runs
from page_case import PageCase, main


class Recording(PageCase):
    def platforms(self):
        """The left end of each platform's line in the picture, and its length."""
        lines = self.tab.evaluate("overview.lines.filter(({width}) => width === 1.5)")
        ends = [line["points"] for line in lines if len(line["points"]) == 2]
        return [(*a, b[0] - a[0]) for a, b in ends if abs(a[1] - b[1]) < 1 and b[0] - a[0] > 50]

    def test_a_platformer_is_seen_from_the_side_with_its_hero_and_its_lift(self):
        # The example prints where the hero's feet are at these times. Its middle is 16 higher.
        for time, hero, lift in ((1, (50, 0), (100, 120)), (3, (144, 120), (100, 120)),
                                 (5, (41, 180), (0, 180)), (7, (41, 60), (0, 180))):
            self.open(runs.platformer(), time=time)
            self.assertEqual(self.texts("#view :checked"), ["From the side"])
            platforms = self.platforms()
            left, floor, length = max(platforms, key=lambda line: line[1])

            def in_game(x, y):
                return round((x - left) * 100 / length), round((floor - y) * 100 / length)
            self.assertEqual(sorted(in_game(x, y) for x, y, _ in platforms),
                             sorted([(0, 0), (0, 60), (0, 120), lift]))
            self.assertLess(math.dist(in_game(*self.anchor("body 1")), (hero[0], hero[1] + 16)), 2)

    def test_a_race_lists_the_events_that_its_game_saw(self):
        race = runs.attached_race()
        self.open(race, time=99)
        verbs = {"reached": "reached", "missed": "missed", "completed": "finished"}
        self.assertEqual([text.split()[:2] for text in self.texts(".what")],
                         [[who, verbs[event.split(".")[-1]]] for _, _, event, who in race.seen])
        self.assertEqual([row[0] for row in self.rows("standings")], ["1. Bob", "2. Ann"])

    def test_a_late_joiner_is_not_there_until_it_joins(self):
        self.open(runs.attached_race(), time=1.9)
        self.assertNotIn("Bob", self.labels())
        self.assertEqual(self.rows("standings")[1][:2], ["2. Bob", "not joined"])
        self.go_to(2.1)
        self.assertIn("Bob", self.labels())
        self.assertEqual(self.rows("standings")[1][:2], ["2. Bob", "0/3"])

    def test_a_respawn_is_a_jump_and_the_miss_stays_where_it_happened(self):
        race = runs.attached_race()
        self.open(race, time=2.999)
        wide = self.anchor("Ann")
        self.go_to(3.001)
        self.assertLess(math.dist(self.anchor("Ann missed Second"), wide), 2)
        self.assertLess(math.dist(self.anchor("Ann"), self.anchor("First")), 60)
        self.assertGreater(math.dist(self.anchor("Ann"), wide), 150)
        self.assertIn("┈ teleport", self.texts("#legend span"))

        still = xml.parse(race.svg).getroot()
        [jump] = [node.get("d") for node in still.iter() if node.get("class") == "jump"]
        [miss] = [node for node in still.find("{*}svg").findall("{*}use")
                  if node.get("href") == "#missed"]
        start = map(float, jump[1:].split("Q")[0].split())
        self.assertLess(math.dist(start, [float(miss.get(axis)) for axis in "xy"]), 1)


if __name__ == "__main__":
    main()
