#!/usr/bin/env python3
"""What the built libraries export and link: libraries.py INCLUDE_DIR CHIPMUNK_GAME LIBRARY..."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

INCLUDE, CHIPMUNK_GAME, *LIBRARIES = map(Path, sys.argv[1:])
SHARED = {path.name.split(".")[0]: path for path in LIBRARIES if path.suffix != ".a"}
STATIC = {path.stem: path for path in LIBRARIES if path.suffix == ".a"}
ENGINES = {"chipmunk": "libchipmunk", "ode": "libode", "box2d": "libbox2d", "bullet": "libBullet"}


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def symbols(library, *options):
    """Maps each name to nm's letter for its kind."""
    rows = (line.split() for line in output("nm", "-P", *options, library).splitlines())
    return {row[0].split("@")[0]: row[1] for row in rows if len(row) > 1}


def declared(library):
    backend = library.partition("-")[2]
    headers = [h for h in INCLUDE.rglob("*.h") if (h.stem if h.stem in ENGINES else "") == backend]
    text = "".join(header.read_text() for header in headers)
    return set(re.findall(r"^WG_API [^(]*\b(wg_\w+)\(", text, re.MULTILINE))


class Libraries(unittest.TestCase):
    def test_exports_are_exactly_what_the_headers_declare(self):
        for name, path in SHARED.items():
            self.assertEqual(set(symbols(path, "-D", "--defined-only")), declared(name), name)

    def test_static_libraries_define_only_prefixed_names(self):
        for name, path in STATIC.items():
            defined = symbols(path, "-g", "--defined-only")
            # Weak symbols are the inline functions of C++ engines, which cannot clash.
            strong = [symbol for symbol, kind in defined.items() if kind not in "VWu"]
            self.assertEqual([s for s in strong if not s.startswith("wg_")], [], name)

    def test_sonames_carry_the_major_version(self):
        major = re.search(r"WG_VERSION_MAJOR (\d+)", (INCLUDE / "base.h").read_text())[1]
        for name, path in SHARED.items():
            self.assertIn(f"[{name}.so.{major}]", output("readelf", "-d", path))

    def test_each_library_links_its_own_engine_and_no_other(self):
        for name, path in SHARED.items():
            linked = output("ldd", path)
            engines = [engine for engine, library in ENGINES.items() if library in linked]
            self.assertEqual(engines, name.split("-")[1:], name)

    def test_the_core_needs_only_libc_and_libm(self):
        needed = re.findall(r"NEEDED.*\[(.+?)\.so", output("readelf", "-d", SHARED["libwaygate"]))
        self.assertEqual(set(needed) - {"libm"}, {"libc"})

    def test_a_chipmunk_game_links_neither_ode_nor_libstdcxx(self):
        linked = output("ldd", CHIPMUNK_GAME)
        self.assertIn("libchipmunk", linked)
        self.assertNotIn("libode", linked)
        self.assertNotIn("libstdc++", linked)

    def test_the_core_never_prints_aborts_or_exits(self):
        banned = {"abort", "exit", "_exit", "__assert_fail", "stdout", "stderr", "perror",
                  "printf", "__printf_chk", "puts", "putchar"}
        self.assertEqual(set(symbols(SHARED["libwaygate"], "-D", "-u")) & banned, set())

    def test_the_core_has_no_mutable_globals(self):
        table = output("objdump", "-t", STATIC["libwaygate"])
        self.assertEqual(re.findall(r" O \.(?:bss|data)(?!\.rel\.ro).*", table), [])


unittest.main(argv=sys.argv[:1])
