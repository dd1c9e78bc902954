"""waygate replay, on the recordings that test/record keeps."""
import os
import unittest

from harness import ROOT, CommandTest

FIXTURES = ROOT / "test" / "record" / "format-1"
RACE = FIXTURES / "race.wgr"


class Replay(CommandTest):
    def test_it_prints_the_events_that_the_game_was_given(self):
        printed = [f"{event['frame']} {event['time']:.6f} {event['event']} {event['playerId']}"
                   for event in self.events("replay", RACE)]
        self.assertEqual(printed, (FIXTURES / "race.txt").read_text().splitlines())

    def test_the_summary_has_the_recorded_frames_and_standings(self):
        said = self.waygate("replay", RACE).stdout
        self.assertIn("420 frames, 7.000 s", said)
        self.assertRegex(said, r"1  Bob +3 +0 .*\n +2  Ann +3 +1 ")

    def test_it_reads_standard_input_and_checks_expectations(self):
        with open(RACE, "rb") as file:
            bytes_as_text = file.read().decode("utf-8", "surrogateescape")
        self.waygate("replay", "-", "--expect", "wingman.waypoint.missed=1", input=bytes_as_text,
                     errors="surrogateescape")
        self.fails("wingman.waypoint.missed", "replay", RACE, "--expect",
                   "wingman.waypoint.missed=0")

    def test_a_bad_file_is_named_with_its_fault_and_no_picture_is_written(self):
        whole = RACE.read_bytes()
        for content, cause in ((whole[:-100], "cut short"), (b"", "is empty"),
                               (whole.replace(b"\n", b"\r\n"), "copied as text"),
                               ((FIXTURES / "level.json").read_bytes(), "not a waygate recording")):
            self.fails("bad.wgr: .*" + cause, "replay", self.write("bad.wgr", content), "--html",
                       "a.html")
            self.assertFalse((self.folder / "a.html").exists())

    def test_a_file_past_the_limit_is_refused(self):
        os.truncate(self.folder / self.write("huge.wgr", RACE.read_bytes()), 1 << 33)
        self.fails("huge.wgr.*256 MiB", "replay", "huge.wgr")


if __name__ == "__main__":
    unittest.main()
