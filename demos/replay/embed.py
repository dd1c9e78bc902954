#!/usr/bin/env python3
"""Turns a page into a C header: embed.py ESBUILD OUTPUT DEPFILE page.html

Its style sheet and its bundled script are put inside it. The header holds the text before and
after "the run", where the program writes its data.
"""
import subprocess
import sys
from pathlib import Path


def c_array(name: str, text: str) -> str:
    data = text.encode()
    rows = (",".join(map(str, data[i:i + 24])) for i in range(0, len(data), 24))
    return f"static const unsigned char {name}[] = {{\n" + ",\n".join(rows) + "};\n"


def main(esbuild: str, output: str, depfile: str, html: str) -> None:
    folder = Path(html).parent

    def bundle(entry: str) -> str:
        return subprocess.check_output([esbuild, entry, "--bundle", "--format=esm",
                                        "--log-level=warning"], cwd=folder, encoding="utf-8")

    page = Path(html).read_text(encoding="utf-8")
    page = page.replace('<link rel="stylesheet" href="page.css">',
                        f"<style>\n{bundle('page.css')}</style>")
    page = page.replace(' src="main.js">', f">\n{bundle('main.js')}")
    head, tail = page.split('"the run"')
    Path(output).write_text(c_array("page_head", head) + c_array("page_tail", tail))
    sources = (str(source).replace(" ", "\\ ") for source in sorted(folder.iterdir()))
    Path(depfile).write_text(f"{output}: {' '.join(sources)}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
