#!/usr/bin/env python3
"""What the libraries must not call: symbols.py CORE_ARCHIVE BACKEND_ARCHIVE..."""

import re
import subprocess
import sys
import unittest

CORE, *BACKENDS = sys.argv[1:]

# The last are C++'s new and new[].
ALLOCATES = (r"malloc|calloc|realloc(array)?|free|aligned_alloc|posix_memalign|strn?dup|qsort(_r)?"
             r"|fopen(64)?|fdopen|v?asprintf|_Zn[wa]m.*")
INEXACT = r"(a?(sin|cos|tan)h?|sincos|atan2|hypot|cbrt|exp(2|m1)?|log(2|10|1p)?|pow)[fl]?"


def callers(pattern, *archives):
    table = subprocess.run(["nm", "-APu", *archives], check=True, capture_output=True, text=True)
    calls = re.findall(r"\[(.+)\]: (\S+) U", table.stdout)
    return {(member, name) for member, name in calls if re.fullmatch(pattern, name)}


class Symbols(unittest.TestCase):
    def test_one_file_reaches_the_c_librarys_heap(self):
        found = callers(ALLOCATES, CORE, *BACKENDS)
        self.assertEqual(found, {("base_memory.c.o", name)
                                 for name in ("calloc", "realloc", "free")})

    def test_the_core_calls_nothing_whose_last_bit_differs_by_platform(self):
        self.assertEqual(callers(INEXACT, CORE), set())


unittest.main(argv=sys.argv[:1])
