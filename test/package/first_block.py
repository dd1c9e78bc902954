#!/usr/bin/env python3
"""Prints the first C block of a Markdown file, which must be under 50 lines."""

import re
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text(encoding="utf-8")
block = re.search(r"^```c\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
if not block:
    sys.exit(f"{sys.argv[1]} has no C block")
if block[1].count("\n") >= 50:
    sys.exit(f"the first C block of {sys.argv[1]} must be under 50 lines")
print(block[1], end="")
