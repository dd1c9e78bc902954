"""Perfect runs of Trigger Rally's stages, if Debian's trigger-rally-data is installed."""
import math
import re
import sys
import unittest
import zipfile
from pathlib import Path

from harness import MISSED, REACHED, CommandTest, entity, racer, waypoint

DATA = Path("/usr/share/games/trigger-rally/data.zip")
RADIUS = 30  # the game's own, in metres
SPEED = 3  # metres for each row


def pair(text):
    return [float(number) for number in text.split(",")[:2]]


def stages():
    """Each stage's name, and its start and checkpoints as x and z."""
    with zipfile.ZipFile(DATA) as archive:
        for name in archive.namelist():
            if name.endswith(".level"):
                text = re.sub(r"(?s)<!--.*?-->", "", archive.read(name).decode("latin-1"))
                scale = pair(re.search(r'coordscale="(.*?)"', text)[1])
                places = re.findall(r'<startposition[^>]*?pos="(.*?)"', text)[:1]
                places += re.findall(r'<checkpoint[^>]*?coords="(.*?)"', text)
                yield name, [[a * b for a, b in zip(pair(place), scale)] for place in places]


def scene_of(places, is_race):
    """Each sphere faces the next, and the last faces on."""
    scene = {"Car": racer()}
    for index, (x, z) in enumerate(places[1:]):
        a, b = places[index + 1:index + 3] if index + 2 < len(places) else places[-2:]
        length = math.dist(a, b)
        facing = {"fx": (b[0] - a[0]) / length, "fz": (b[1] - a[1]) / length} if length else {}
        scene[f"Gate{index}"] = waypoint(index, x, 0, z, radius=RADIUS, **facing)
    if is_race:
        scene["Race"] = entity(WaypointRace={})
    return scene


def run_through(places):
    points = [places[0]]
    for a, b in zip(places, places[1:]):
        steps = math.ceil(math.dist(a, b) / SPEED)
        points += [[p + (q - p) * (i + 1) / steps for p, q in zip(a, b)] for i in range(steps)]
    return "t,x,y,z\n" + "".join(f"{t / 10},{x},0,{z}\n" for t, (x, z) in enumerate(points))


class Rally(CommandTest):
    def test_a_perfect_run_gets_no_miss(self):
        count = waypoints = 0
        for name, places in stages():
            count += 1
            waypoints += len(places) - 1
            for is_race in False, True:
                with self.subTest(name, is_race=is_race):
                    self.write("stage.json", scene_of(places, is_race))
                    kinds = [event["event"] for event in
                             self.events("score", "stage.json", "-", input=run_through(places))]
                    self.assertEqual((kinds.count(REACHED), kinds.count(MISSED)),
                                     (len(places) - 1, 0))
        print(f"{count} stages, {waypoints} waypoints")
        self.assertGreater(count, 100)


if __name__ == "__main__":
    if not DATA.exists():
        print("skipped: `./dev rally` installs trigger-rally-data")
        sys.exit(77)
    unittest.main()
