#!/usr/bin/env python3
"""Prints one C block of a Markdown file. Usage: snippet.py PAGE.md INDEX, from 0."""

import re
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text(encoding="utf-8")
print(re.findall(r"^```c\n(.*?)^```", text, re.MULTILINE | re.DOTALL)[int(sys.argv[2])], end="")
