"""Flags, exit statuses, streams and failed writes."""
import ctypes
import json
import os
import pty
import resource
import signal
import struct
import subprocess
import time
import unittest

from harness import (COMMAND, MISSED, PASSED, ROOT, SCENES, CommandTest, backends, lane, ship,
                     straight)


class Usage(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("lane.json", lane())
        self.write("doubtful.json", lane(diameter=1.2))

    def test_help_and_version(self):
        self.assertRegex(self.waygate("--version").stdout, r"^waygate \d+\.\d+\.\d+\n$")
        overview = self.waygate("--help").stdout
        manuals = [(ROOT / "demos/command/waygate.1").read_text().replace("\\-", "-"),
                   (ROOT / "docs/command.md").read_text() + (ROOT / "docs/roads.md").read_text()]
        for command in "run", "probe", "import", "score", "check", "backends", "schema":
            self.assertIn(f"\n  {command} ", overview)
            text = self.waygate(command, "--help").stdout
            self.assertIn(f"Usage: waygate {command}", text)
            for flag in (word for word in text.split() if word.startswith("--")):
                for manual in manuals:
                    self.assertIn(flag, manual)

    def test_wrong_usage(self):
        for line, cause in [
            ("", "Usage"), ("fly", "'fly' is not a command"), ("run", "needs SCENE"),
            ("score lane.json", "TRAJECTORY"), ("check", "needs SCENE"),
            ("run lane.json more", "unexpected argument 'more'"), ("schema x", "unexpected"),
            ("run lane.json --fast", "no option --fast"), ("run lane.json -q", "no option -q"),
            ("score a b --hz 3", "no option --hz"), ("run lane.json --frames", "needs a value"),
            ("run lane.json --frames 1.5", "whole number"), ("run lane.json --frames -1", "-1"),
            ("run lane.json --seconds nan", "nan"), ("run lane.json --hz 0", "--hz"),
            ("run lane.json --frames 1 --seconds 1", "not both"),
            ("run lane.json --expect passed", "not an event"),
            (f"run lane.json --expect {PASSED}=x", "whole number"),
            (f"run lane.json --expect {PASSED}=1 --expect {PASSED}=2", "different counts"),
            (f"run lane.json --expect {PASSED}[gate=G]", "'gate'.*entityId, ballId, crossed"),
            (f"run lane.json --expect {PASSED}[crossed=yes]", "true or false"),
            (f"run lane.json --expect {PASSED}[frame=x]", "a number"),
            (f"run lane.json --expect {PASSED}[crossed]", "crossed=VALUE"),
            (f"run lane.json --expect {PASSED}[ballId=B", "need a ]"),
            (f"run lane.json --expect {PASSED}[ballId=]", "needs an id"),
            (f'run lane.json --expect {PASSED}[ballId="B]', "JSON string"),
            (f"run lane.json --expect {PASSED}[ballId=B]1", "only =COUNT"),
            ("run lane.json --trace --json", "name of a file"),
            ("run lane.json --trace ./lane.json", "overwritten"),
            ("run lane.json --html a --svg a", "two outputs"),
            ("run lane.json --json --trace -", "standard output"), ("score - -", "standard input"),
        ]:
            with self.subTest(line):
                self.assertEqual(self.fails(cause, *line.split(), status=2).stdout, "")

    def test_bad_input(self):
        self.fails("absent.json.*No such file", "run", "absent.json")
        self.fails("broken.json", "run", self.write("broken.json", '{"a": '))
        self.fails("<stdin>", "run", "-", input="")
        self.fails("havok", "run", "lane.json", "--backend", "havok")
        for pilot in {"maxSpeed": 0}, {"maxTurnRate": "fast"}, {"maxAcceleration": [1]}:
            self.write("pilot.json", straight(P=ship(pilot)))
            for command in "run", "check":
                self.fails(rf"P\.Autopilot\.{next(iter(pilot))}", command, "pilot.json")

    def test_backends_and_schema(self):
        self.assertEqual(backends(), os.environ["WAYGATE_BACKENDS"].split())
        self.assertIn("$schema", json.loads(self.waygate("schema").stdout))

    def test_check(self):
        self.write("broken.json", "[")
        self.assertEqual(self.waygate("check", "lane.json", "--strict").stdout, "lane.json: ok\n")
        self.assertIn("ballRadius", self.waygate("check", "doubtful.json").stderr)
        self.fails("--strict", "check", "doubtful.json", "--strict")
        broken, doubtful, clean = self.events("check", "broken.json", "doubtful.json", "-",
                                              input=self.read("lane.json"), status=1)
        self.assertFalse(broken["ok"])
        self.assertIn("broken.json", broken["error"])
        self.assertTrue(doubtful["ok"])
        self.assertEqual([each["code"] for each in doubtful["warnings"]], ["ball-too-large"])
        self.assertEqual(clean, {"file": "-", "warnings": [], "ok": True})

    def test_strict_run(self):
        self.assertIn("warning", self.waygate("run", "doubtful.json").stderr)
        self.fails("--strict: 1 warning", "run", "doubtful.json", "--strict")

    def test_expect(self):
        self.waygate("run", "lane.json", "--expect", PASSED, "--expect", f"{PASSED}=1",
                     "--expect", f"{MISSED}=0")
        self.fails("never happened", "run", "lane.json", "--expect", MISSED)
        for count in 0, 2:
            self.fails(f"expected {count} .* got 1", "run", "lane.json", "--expect",
                       f"{PASSED}={count}")

    def test_expect_filters(self):
        line = "--strict", "--expect", f"{PASSED}[entityId=Gate,crossed=true]=1"
        self.waygate("run", "lane.json", *line, "--expect", f"{PASSED}[crossed=false]=0",
                     "--expect", f"{PASSED}[ frame = 4 ]", "--expect", f"{PASSED}[frame=5]=0",
                     "--expect", f"{PASSED}[entityId=Ball]=0")
        backwards = lane()
        backwards["entities"]["Gate"]["components"]["PinballGate"]["passDir"] = [0, 1]
        self.fails(r"crossed=true\], and got 0", "run", self.write("back.json", backwards), *line)
        self.waygate("run", self.write("odd.json", lane(ball="a,b]=é")), "--strict", "--expect",
                     f'{PASSED}[ballId="a,b]=é",crossed=true]=1')
        self.fails('no entity "Gaet"', "run", "lane.json", "--strict", "--expect",
                   f"{PASSED}[entityId=Gaet]=0")

    def test_pictures(self):
        self.write("path.csv", "t,x,y,z\n0,0,0,0\n5,0,0,35\n")
        self.write("track.json", straight())
        for line, name in ("run lane.json", "Ball"), ("score track.json path.csv", "G2"):
            self.waygate(*line.split(), "--html", "a.html", "--svg", "a.svg")
            self.assertRegex(self.read("a.html"), f"(?s)<html.*{name}.*</html>")
            self.assertRegex(self.read("a.svg"), "(?s)<svg.*</svg>")

    def test_a_file_takes_standard_output(self):
        for flag in "--trace", "--save", "--html", "--svg":
            self.waygate("run", "lane.json", "--frames", 9, flag, "file")
            done = self.waygate("run", "lane.json", "--frames", 9, flag, "-")
            self.assertEqual(done.stdout, self.read("file"))
            self.assertIn(PASSED, done.stderr)

    def test_unwritable_files(self):
        for flag in "--trace", "--save", "--html", "--svg":
            self.fails("absent/file.*No such file", "run", "lane.json", flag, "absent/file")

    def test_full_disk(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for flag in "--trace", "--html", "--svg", "--save":
            self.write("file", "the old text")
            done = self.fails("File too large", "run", "lane.json", flag, "file", preexec_fn=limit)
            self.assertEqual(done.stderr.count("error"), 1)
            self.assertEqual(self.read("file"), "the old text")
            self.assertEqual(list(self.folder.glob(".*")), [])

    def test_an_interrupt_keeps_the_old_file(self):
        self.write("file", "the old text")
        with subprocess.Popen([COMMAND, "run", "lane.json", "--trace", "file", "--seconds", "1e6"],
                              cwd=self.folder, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not any(each.stat().st_size
                                                     for each in self.folder.glob(".*")):
                time.sleep(0.01)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual((self.read("file"), list(self.folder.glob(".*"))), ("the old text", []))

    def test_a_replaced_file_keeps_its_link_and_mode(self):
        (self.folder / self.write("file", "")).chmod(0o640)
        (self.folder / "link").symlink_to("file")
        self.waygate("run", "lane.json", "--svg", "link", "--trace", "/dev/null")
        self.assertIn("</svg>", self.read("file"))
        self.assertEqual((self.folder / "file").stat().st_mode & 0o777, 0o640)

    def test_a_log_is_added_to(self):
        for flag in "--trace", "--save", "--html", "--svg":
            line = "run", "lane.json", "--frames", "9", flag
            expected = "earlier\n" + self.waygate(*line, "-").stdout
            for path in "/dev/stdout", "/dev/fd/{}", "log":
                with open(self.folder / self.write("log", "earlier\n"), "a") as log:
                    how = {"pass_fds": [log.fileno()]} if "{" in path else {"stdout": log}
                    self.waygate(*line, path.format(log.fileno()), **how)
                self.assertEqual(self.read("log"), expected, (flag, path))
            with open(self.folder / self.write("log", "earlier\n"), "a") as log:
                subprocess.run([COMMAND, *line, "/dev/stderr"], cwd=self.folder, stderr=log,
                               stdout=subprocess.DEVNULL, check=True)
            self.assertEqual(self.read("log"), expected, flag)

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_a_replaced_file_keeps_its_owner(self):
        def lose_the_right_to_give_away():
            drop_from_bounding_set, cap_chown = 24, 0
            assert ctypes.CDLL(None).prctl(drop_from_bounding_set, cap_chown, 0, 0, 0) == 0

        file = self.folder / "file"
        for flag in "--trace", "--save", "--html", "--svg":
            line = "run", "lane.json", "--frames", 2, flag
            for before in None, lose_the_right_to_give_away:
                self.write("file", "longer than any of them" * 20_000)
                os.chown(file, 1234, 5678)
                self.waygate(*line, "file", preexec_fn=before)
                self.assertEqual((file.stat().st_uid, file.stat().st_gid), (1234, 5678))
                self.assertEqual(self.read("file"), self.waygate(*line, "-").stdout)
                self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_replaced_file_keeps_its_access_list(self):
        file = self.folder / self.write("file", "")
        # Linux's form of: the owner and user 1234 may read and write, and nobody else.
        entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
        rights = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *each) for each in entries)
        try:
            os.setxattr(file, "system.posix_acl_access", rights)
        except OSError:
            self.skipTest("this file system has no access lists")
        for flag in "--trace", "--save":
            self.waygate("run", "lane.json", "--frames", 2, flag, "file")
            self.assertEqual(os.getxattr(file, "system.posix_acl_access"), rights)

    def test_closed_pipe(self):
        for line in ("run lane.json", "run lane.json --json --seconds 1000000", "check lane.json",
                     "run lane.json --trace - --seconds 1000000", "schema", "backends", "--help"):
            reader, writer = os.pipe()
            os.close(reader)
            self.fails("cannot write standard output: Broken pipe", *line.split(), stdout=writer)
            os.close(writer)

    def test_closed_output(self):
        self.fails("standard output", "run", "lane.json", "--trace", "trace.csv",
                   preexec_fn=lambda: os.close(1))
        self.assertNotIn(PASSED, self.read("trace.csv"))

    def on_terminal(self, **variables):
        ours, theirs = pty.openpty()
        subprocess.run([COMMAND, "run", SCENES / "pinball.json", "--frames", "60"], stdout=theirs,
                       env={**os.environ, "TERM": "xterm", **variables}, check=True)
        text = os.read(ours, 4096).decode()
        os.close(ours)
        os.close(theirs)
        return text

    def test_colour(self):
        self.assertIn("\033[", self.on_terminal(NO_COLOR=""))
        self.assertNotIn("\033", self.on_terminal(NO_COLOR="1"))
        self.write("escape.json", lane(ball="\033[2J\x9b\x7fbäll門"))
        self.assertIn("?[2J??bäll門", self.waygate("run", "escape.json").stdout)


if __name__ == "__main__":
    unittest.main()
