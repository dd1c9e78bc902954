#!/usr/bin/env python3
"""Joins the page's files into a C header: embed.py OUTPUT page.html page.css MODULE.js...

The modules become one script, so give each after those that it imports.
"""
import re
import sys
from pathlib import Path


def c_array(name: str, text: str) -> str:
    data = text.encode()
    rows = (",".join(map(str, data[i:i + 24])) for i in range(0, len(data), 24))
    return f"static const unsigned char {name}[] = {{\n" + ",\n".join(rows) + "};\n"


def main(output: str, *sources: str) -> None:
    page, style, *modules = (Path(source).read_text(encoding="utf-8") for source in sources)
    script = re.sub(r"^import [^;]*;\n|^export ", "", "\n".join(modules), flags=re.MULTILINE)
    page = page.replace('<link rel="stylesheet" href="page.css">', f"<style>\n{style}</style>")
    page = page.replace(' src="main.js">', f">\n{script}")
    head, tail = page.split('"the run"')
    Path(output).write_text(c_array("page_head", head) + c_array("page_tail", tail))


if __name__ == "__main__":
    main(*sys.argv[1:])
