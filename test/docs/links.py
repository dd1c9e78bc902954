#!/usr/bin/env python3
"""Fails on a link in the manual that leads to no file, or to no heading."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def headings(page: Path) -> set[str]:
    titles = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page: Path) -> list[str]:
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8")):
        path, _, heading = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (heading and heading not in headings(target)):
            broken.append(f"{page.relative_to(ROOT)}: {link}")
    return broken


if __name__ == "__main__":
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
    sys.exit("\n".join(link for page in pages for link in broken_links(page)) or None)
