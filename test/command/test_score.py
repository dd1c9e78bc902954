"""waygate score: its rules, and trajectories as people save them."""
import json
import subprocess
import sys
import unittest

from harness import (COMMAND, COMPLETED, MISSED, REACHED, SCENES, CommandTest, lane, racer, ship,
                     straight)

CLEAN = "t,x,y,z\n0,0,0,-1.5\n0.5,-0.25,0,12.25\n1.25,0,0.125,35\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


class ScoreTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("track.json", straight())

    def score(self, content):
        return self.events("score", "track.json", self.write("path.csv", content))

    def reached(self, content):
        return [(event["playerId"], event["frame"], round(event["time"], 6))
                for event in self.score(content) if event["event"] == REACHED]


class Rules(ScoreTest):
    def test_payloads(self):
        events = self.score("t,x,y,z\n0,0,0,0\n4,0,0,32\n")
        self.assertEqual(events[0], {"event": REACHED, "frame": 2, "time": 1.125, "entityId": "G0",
                                     "playerId": "P", "index": 0, "total": 3, "x": 0, "y": 0,
                                     "z": 10})
        self.assertEqual(events[3:], [{"event": COMPLETED, "frame": 2, "time": 3.625,
                                       "playerId": "P", "total": 3, "raceTime": 3.625,
                                       "penalty": 0}])

    def test_times_are_the_files_own(self):
        for start in -5, 100, 1_700_000_000:
            path = f"t,x,y,z\n{start},0,0,0\n{start + 4},0,0,32\n"
            self.assertEqual(self.reached(path)[0], ("P", 2, start + 1.125))
            text = self.waygate("score", "track.json", "-", input=path).stdout
            self.assertIn("2 frames, 4.000 s", text)
            self.assertRegex(text, r"\n  G1 +2\.375\n(?s:.*)1  P +3 +0 +3\.625\n")

    def test_the_first_row_places_a_racer(self):
        self.assertEqual([each["event"] for each in self.score("t,x,y,z\n0,0,0,35\n")], [MISSED])
        self.assertEqual(self.reached("t,x,y,z\n7,0,0,10\n"), [("P", 1, 7)])

    def test_two_rows_at_one_time_are_one_frame(self):
        path = "t,x,y,z\n0,0,0,0\n1,0,0,10\n1,5,0,10\n2,0,0,10\n3,0,0,20\n"
        self.assertEqual(self.reached(path), [("P", 2, 0.9), ("P", 4, 2.9)])
        self.fails("row 4: .*two places", "score", "track.json", "path.csv", "--strict")
        self.waygate("score", "track.json", "-", "--strict", input=CLEAN + CLEAN.splitlines()[-1])

    def test_racers_on_their_own_clocks(self):
        inside = racer("racer")
        inside["components"]["Transform6DOF"]["z"] = 10
        self.write("track.json", straight(A=racer("racer"), B=inside, Absent=inside))
        path = ("id,t,x,y,z\nA,0,0,0,0\nCar,1,0,0,9\nB,2,0,0,0\nCar,3,0,0,9\nA,4,0,0,32\n"
                "B,10,0,0,32\n")
        self.assertEqual(self.reached(path), [("A", 5, 1.125), ("A", 5, 2.375), ("A", 5, 3.625),
                                              ("B", 6, 4.25), ("B", 6, 6.75), ("B", 6, 9.25)])
        done = self.waygate("score", "track.json", "path.csv", "--html", "a.html")
        self.assertEqual(done.stderr.count('"Car" is not a racer'), 1)
        self.assertRegex(done.stdout, r"2  B +3 +0 +7\.250")
        self.assertNotIn("Absent", done.stdout)
        self.fails("--strict", "score", "track.json", "path.csv", "--strict")
        self.fails("no player", "score", "track.json", "-", input=CLEAN)

    def test_scenes_that_cannot_be_scored(self):
        self.fails("no track", "score", self.write("lane.json", lane()), "-", input=CLEAN)
        self.fails("no racer", "score", self.write("a.json", straight(P={})), "-", input=CLEAN)
        self.fails("absent.csv: No such file", "score", "track.json", "absent.csv")
        self.fails("Is a directory", "score", "track.json", ".")

    def test_reads_what_trace_writes(self):
        scenes = [SCENES / "course.json", SCENES / "race.json"]
        for i, name in enumerate(["=1+1", "'=1", "'a", "-x", ' a;"b",\nc ', "Zoë 赛车"]):
            scenes.append(self.write(f"{i}.json", straight(**{name: ship({})})))
        for scene in scenes:
            flown = self.events("run", scene, "--trace", "trace.csv")
            scored = self.events("score", scene, "trace.csv", "--strict", "--expect", COMPLETED)
            self.assertEqual(len(scored), len(flown))
            for ours, theirs in zip(scored, flown):
                if "lap" in ours:  # the trace begins a frame after the start
                    late = 1 / 60 if ours["lap"] == 1 else 0
                    self.assertAlmostEqual(ours.pop("lapTime") + late, theirs.pop("lapTime"))
                if "raceTime" in ours:
                    self.assertAlmostEqual(ours.pop("raceTime") + 1 / 60, theirs.pop("raceTime"))
                self.assertEqual(ours, theirs)

    def peak_kilobytes(self, rows):
        # A process inherits its parent's peak, so ask the running command for its own.
        with subprocess.Popen([COMMAND, "score", self.folder / "track.json", "-"], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            process.stdin.write("t,x,y,z\n")
            process.stdin.writelines(f"{i},0,0,{i % 7}\n" for i in range(rows))
            process.stdin.flush()
            with open(f"/proc/{process.pid}/status") as status:
                peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        self.assertEqual(process.returncode, 0)
        return peak

    @unittest.skipUnless(sys.platform == "linux", "reads /proc")
    def test_memory_does_not_grow_with_the_file(self):
        self.assertLess(self.peak_kilobytes(400_000) - self.peak_kilobytes(20_000), 1500)


class Forms(ScoreTest):
    def test_forms_that_mean_the_same(self):
        expected = self.score(CLEAN)
        self.assertEqual(len(expected), 4)
        lines = CLEAN.splitlines()
        forms = {
            "CRLF": CLEAN.replace("\n", "\r\n"), "CR": CLEAN.replace("\n", "\r"),
            "no last line break": CLEAN.strip(), "tabs": CLEAN.replace(",", "\t"),
            "semicolons": CLEAN.replace(",", ";"), "decimal commas": SEMICOLONS,
            "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
            "quoted decimal commas": "".join('"' + line.replace(";", '","') + '"\n'
                                             for line in SEMICOLONS.splitlines()),
            "spaces": CLEAN.replace(",", " ,\u00a0 "), "minus signs": CLEAN.replace("-", "\u2212"),
            "exponents": CLEAN.replace("35", "+3.5E+01"), "NumPy": "# " + CLEAN,
            "title rows": 'Heat 2, "final"; 5" props\nt,x\n\nsep=;\n' + SEMICOLONS,
            "empty rows": "\n,,,\n" + CLEAN.replace("\n", "\n\n , ,,\n"),
            "trailing separators": CLEAN.replace("\n", ",,\n"),
            "other names": CLEAN.replace("t,x,y,z", "TimeStamp,P_X,py,Pos Z"),
            "other order": "".join(",".join(line.split(",")[::-1]) + "\n" for line in lines),
            "other columns": "".join(f'"a,""b""\n;c",{line},NaN\n' for line in lines),
            "a title with every name": "Position x y z over time\n4 laps of 3\n" + CLEAN,
            "a byte-order mark": "\ufeff" + CLEAN,
            "a long title": "\ufeffxy" + "\U0001F3C1" * 9000 + "\n" + CLEAN,
            "odd bytes in a title": ("Café\0\n" + CLEAN).encode("cp1252"),
            "odd bytes in another column": CLEAN.replace("\n", ",Höhe\0 [°]\n").encode("cp1252"),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.score(content), expected)

    def test_other_encodings_are_refused_with_the_remedy(self):
        head = "t,x,y,z,id\n0,0,0,0,P\n"
        cases = [((mark + CLEAN).encode(encoding), "it") for mark in ("", "\ufeff")
                 for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")]
        cases += [(text.encode("cp1252"), place) for text, place in [
            (head + "1,0,0,0,Zoë\n", "row 3: id"), (head + "1,0,0,\u00a05,P\n", "row 3: z"),
            (head + "1,0,0,5\0007,P\n", "row 3: z"), ("PK\3\4\0\0\0\0", "it"),
            ("t [µs],x,y,z\n0,0,0,0\n", "row 1: the time's unit"),
            ("t,x,y,z\u00a0\n0,0,0,0\n", "row 1: .*no column z.*the row")]]
        for content, place in cases:
            with self.subTest(content[:60]):
                self.fails(f"path.csv: {place} is not UTF-8 text; save the file as UTF-8", "score",
                           "track.json", self.write("path.csv", content))

    def test_rival_columns_get_a_warning(self):
        self.assertEqual(self.reached("timestamp,t,x,y,z\n99,1,0,0,10\n"), [("P", 1, 1)])
        self.fails("column t, and not timestamp", "score", "track.json", "path.csv", "--strict")

    def test_errors_name_the_row_and_the_cause(self):
        head = "t,x,y,z\n0,0,0,0\n"
        cases = [
            ("", "no header row"), ("0,0,0,0\n", "no header row"), ("t x y z\n", "no rows"),
            ("Title\nt,x,y\n0,0,0\n", "row 2: .*no column z"), ("t,x,y,z", "no rows"),
            ("t,x,y,z,X\n", "row 1: .*x twice"), ("t,t,time,x,y,z\n", "row 1: .*t twice"),
            ("Title\r\n\r\nt,x,y,z\r\n\r\n0,0,a,0\r\n", 'row 5: y is "a"'),
            (head + "1,0,0\n", "row 3: z is empty"), (head + "1,,0,0\n", "row 3: x is empty"),
            (head + "-1,0,0,0\n", "row 3: time runs backwards.* row 2"),
            (head + "1,0,0,2e9\n", "row 3: z .*1e9"), (head + "1,5,0,0,7\n", "row 3: .*more cells"),
            (head + '1,0,0,"1,234.5"\n', "row 3: .*thousands"),
            (head + '1,0,0,"1,234"\n', "row 3: .*decimals or thousands"),
            (head + '0.5,0,0,"1,234"\n', "row 3: .*decimal mark"),
            ("t;x;y;z\n0;0;0;1.234\n0,5;0;0;0\n", "row 3: .*decimal mark"),
            ("t,x,y,z,id\n0,0,0,0,\n", "row 2: id is empty"),
            ('t,x,y,z,note\n0,0,0,0,"a\n1,0,0,9,b\n', "row 2: a quote is never closed"),
            ('t,x,y,z,note\n0,0,0,0,"a\n1,0,0,9,"b"\n', "row 2: a quote is out of place"),
            (head + '"' + "a" * 2_000_000, "row 3: .*1 MiB"),
        ]
        cases += [(f"{head}1,0,0,{cell}\n", "row 3: z is .*expected a number")
                  for cell in ("nano", "inf", "0x10", "1e999", "3m", "1 2", "-", "1e", "5%")]
        for content, cause in cases:
            with self.subTest(content[:60]):
                self.fails("path.csv: .*" + cause, "score", "track.json",
                           self.write("path.csv", content))


class Logs(ScoreTest):
    """Each path reaches G0 half a second after its first row."""

    def first(self, content, *flags):
        done = self.waygate("score", "track.json", self.write("log.txt", content), "--json", *flags)
        return json.loads(done.stdout.splitlines()[0])["time"], done.stderr

    def test_layouts(self):
        tum = "# ground truth\n# file: 'a b.bag'\n# timestamp tx ty tz qx qy qz qw\n"
        rows = "7 0 0 0 0 0 0 1\n8 0 0 18 0 0 0 1\n"
        for content, *flags in [
            (tum + rows,), (tum + rows.replace(" ", "\t"),), (tum + rows.replace(" ", ","),),
            (tum + "  " + rows.replace(" ", " \t  ").replace("\n", " \r\n # a pause\r\n"),),
            ('# a 5" prop, "open\r\n' + tum + rows.replace("\n", '\n# 5" or "6\n'),),
            ('# a, "b\n' + tum + rows.replace(" ", ","),),
            ('# "open\n' + rows + '#"', "--columns", "1,2,3,4"),
            ("#timestamp(s) tx ty tz a b c d\n" + rows,),
            ("v [m s^-1] time [ms] x [m] y [m] z [m]\n1 7000 0 0 0\n1 8000 0 0 18",),
            ("#timestamp [ns], p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m]\n7e9,0,0,0\n8e9,0,0,18",),
            ("t,x,y,z,tx,ty,tz,x[0]\n7,0,0,0,5,5,5,5\n8,0,0,18,5,5,5,5\n",),
            ("timestamp,x,y,z\n7000000,0,0,0\n8000000,0,0,18\n", "--time-unit", "us"),
            ("T,timestamp,a,b,Höhe,id\n7,1,0,0,0,1\n8,2,0,0,18,2", "--columns", "t, a,b,Höhe"),
            ("t;p[2];p[1];p[0]\n7;0;0;0\n8;18;0;0\n", "--columns", "t,p[0],p[1],p[2]"),
            ("t,x [m],x [px],y,z\n7,0,9,0,0\n8,0,9,0,18\n", "--columns", "t,x [m],y,z"),
            ("x,y,z,#timestamp\n0,0,0,7\n0,0,18,8\n",),
            ("a,b,c,#stamp\n0,0,0,7\n0,0,18,8\n", "--columns", "#stamp,a,b,c"),
            (rows, "--columns", "1,2,3,4"), (tum + rows, "--columns", "1,2,3,4"),
            ("Heat 2\r\n\r\n0,0;0;0;7,0;P\r\n18;0;0;8;P", "--columns", "4,3,2,1,5"),
        ]:
            with self.subTest(content):
                self.assertEqual(self.first(content, *flags), (7.5, ""))

    def test_nanoseconds_since_1970_keep_their_microseconds(self):
        time, _ = self.first("t,x,y,z\n1403715524907143168,0,0,0\n1403715525907143168,0,0,18\n",
                             "--time-unit", "ns")
        self.assertAlmostEqual(time - 1403715525, 0.407143168, delta=5e-7)

    def test_a_doubtful_unit_is_named_once(self):
        for start, step in (112e6, 1e6), (1.7e12, 10):
            path = "t,x,y,z\n" + "".join(f"{start + i * step},0,0,{18 * i}\n" for i in range(3))
            self.assertEqual(self.first(path)[1].count("--time-unit"), 1)
            self.assertEqual(self.first(path, "--time-unit", "s")[1], "")
        self.fails("row 2: .*--time-unit", "score", "track.json", "-", input="t,x,y,z\n2e15,0,0,0")
        self.assertIn('"min"', self.first("t [min],x,y,z\n0,0,0,10")[1])
        time, warning = self.first("t [s],x,y,z\n5,0,0,10", "--time-unit", "ms")
        self.assertEqual(time, 0.005)
        self.assertIn("header says s", warning)

    def test_dropouts_are_skipped_and_counted(self):
        time, warning = self.first("t,x,y,z\n7,0,0,0\n7.1,nan,NaN,-nan\n7.2,9,9,NAN\n"
                                   "nan,nan,nan,nan\n8,0,0,18\n")
        self.assertEqual(time, 7.5)
        self.assertRegex(warning, r"^[^\n]*row 3: .* 3 such dropouts.*\n$")

    def test_errors(self):
        for content, columns, cause in [
            ("t,x,y,z\nnan,0,0,0\n", "t,x,y,z", 'row 2: t is "nan"'),
            ("t,x,y,z\n0,nan,0,0\n", "t,x,y,z", "every position"),
            (CLEAN, "t,x,y,up", "row 1: .*no column up"), (CLEAN, "t,x,y,z,who", "no column who"),
            (CLEAN, "a,b,c,d", "no header row has"), (CLEAN, "5,6,7,8", "no row has numbers"),
            ("Heat\r\n0 0 a 0\r\n1 0 0 0", "1,2,3,4", 'row 2: y is "a"'),
            ("n/a,0,0,0\n1,0,0,0\n", "1,2,3,4", "row 1: the time is"),
            ("0,0,0\n", "1,2,3,4", "row 1: z is empty"),
            ("0,0,0,0\n1,5,0,0,0\n", "1,2,3,4", "row 2: .*more cells"),
        ]:
            with self.subTest(content):
                self.fails(cause, "score", "track.json", self.write("log.txt", content),
                           "--columns", columns)
        for flag, value in [("--time-unit", "h")] + [("--columns", each) for each in (
                "1,2,3", "0,1,2,3", "1,x,y,z", "t,x,x,z", "t,,y,z", "a,b,c,d,e,f")]:
            self.fails(f"{flag} needs", "score", "track.json", "-", flag, value, status=2)


if __name__ == "__main__":
    unittest.main()
