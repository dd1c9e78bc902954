"""The engines and other libraries, built for a platform from Debian's source packages.

Their own build systems would spend minutes probing each compiler, so the answers are given here.
"""

import hashlib
import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from platforms import CACHE, Platform, run

SOURCES = CACHE / "sources"


class Library(NamedTuple):
    package: str
    sources: str  # this and the next are globs
    headers: str
    flags: str
    templates: dict[str, str] = {}  # the files that its build system would make, and from what
    links: str = "-lm"
    apart: str = "^$"  # files that clash when all are compiled as one, which is much faster


LIBRARIES = {
    # Fused multiply-adds would give ARM results of its own.
    "chipmunk": Library("chipmunk", "src/*.c", "include/chipmunk",
                        "-O2 -ffp-contract=off -DNDEBUG -Iinclude",
                        apart="Joint|Spring|Motor|Tree|Hash|Sweep|Polyline"),
    "ode": Library(
        "ode", "ode/src/**/*.cpp ou/src/ou/*.cpp", "include/ode",
        "-Iinclude -Iode/src -Iode/src/joints -Iou/include -DODE_LIB -DdNODEBUG -DdOU_ENABLED "
        "-DdATOMICS_ENABLED -D_OU_NAMESPACE=odeou -D_OU_FEATURE_SET=_OU_FEATURE_SET_ATOMICS "
        "-DHAVE_MALLOC_H -DHAVE_STDINT_H -DHAVE_ISNAN",
        {"ode/src/config.h": "config.h.cmake.in",
         "include/ode/precision.h": "include/ode/precision.h.in"},
        "-lstdc++ -lm", apart="^(ode|step|quickstep|collision_space)$"),
    "jansson": Library("jansson", "src/*.c", "src/jansson.h android/jansson_config.h",
                       "-Iandroid -DHAVE_STDINT_H -DHAVE_UNISTD_H",
                       {"src/jansson_private_config.h": os.devnull}),
    "csv": Library("libcsv", "libcsv.c", "csv.h", ""),
    "libutf8proc": Library("utf8proc", "utf8proc.c", "utf8proc.h", "-DUTF8PROC_STATIC"),
    "check": Library(
        "check", "src/*.c", "src/check.h",
        "-Isrc -D_POSIX_C_SOURCE=200809L -DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_SYS_TIME_H "
        "-DHAVE_MALLOC -DHAVE_REALLOC -DHAVE_GETTIMEOFDAY -DHAVE_GETLINE -DHAVE_DECL_ALARM "
        "-DHAVE_DECL_LOCALTIME_R -DHAVE_DECL_STRDUP -DHAVE_DECL_STRSIGNAL -DHAVE_MKSTEMP "
        "-DHAVE_LIBRT",
        {"src/check.h": "src/check.h.in", "src/config.h": os.devnull,
         "src/check.c": "src/check.c", "src/check_stdint.h": os.devnull},
        "-lpthread"),
}

# What fills the templates in.
ANSWERS = {
    "#cmakedefine.*": "",
    "defined.__linux__.": "defined(__unix__)",  # for Emscripten
    "@ODE_PRECISION@": "dDOUBLE",
    "@[A-Z_]+@": "0",
    "<check_stdint.h>": "<stdint.h>",
    "#ifdef HAVE_LIBRT": "#if 0",  # Windows has no timers of that kind
}


def source_of(library: Library) -> Path:
    return next(path for path in SOURCES.glob(library.package + "-*") if path.is_dir())


def fetch() -> None:
    """From the archives that this system's binary packages come from, leaving its lists alone."""
    shutil.rmtree(CACHE, ignore_errors=True)
    (SOURCES / "lists/partial").mkdir(parents=True)
    archives = run("apt-get", "indextargets", "--format",
                   "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)", "Identifier: Packages",
                   "Origin: Debian")
    (SOURCES / "sources.list").write_bytes(b"\n".join(sorted(set(archives.splitlines()))))
    apt = ["apt-get", "-qq", f"-oDir::Etc::SourceList={SOURCES}/sources.list",
           "-oDir::Etc::SourceParts=-", f"-oDir::State::Lists={SOURCES}/lists",
           f"-oDir::Cache={SOURCES}"]
    run(*apt, "update")
    run(*apt, "source", *(library.package for library in LIBRARIES.values()), cwd=SOURCES)
    for library in LIBRARIES.values():
        for made, template in library.templates.items():
            text = (source_of(library) / template).read_text()
            for question, answer in ANSWERS.items():
                text = re.sub(question, answer, text)
            (source_of(library) / made).write_text(text)


def matches(folder: Path, globs: str) -> list[Path]:
    return sorted(path for pattern in globs.split() for path in folder.glob(pattern))


def build(name: str, platform: Platform) -> None:
    library, prefix = LIBRARIES[name], platform.prefix
    source = source_of(library)
    objects = prefix / "objects" / name
    for folder in objects, prefix / "lib", prefix / "include":
        folder.mkdir(parents=True, exist_ok=True)
    c, _, ar = platform.tools
    flags = library.flags.replace("-I", f"-I{source}/").split()
    files = [file for file in matches(source, library.sources)
             if not re.search("trimesh_(?!disabled)|_trimesh$|gimpact|libccd|Hasty", file.stem)]
    apart = [file for file in files if re.search(library.apart, file.stem)]
    joined = objects / ("joined" + files[0].suffix)
    joined.write_text("".join(f'#include "{file}"\n' for file in files if file not in apart))
    run(c, "-c", "-w", "-fPIC", *flags, joined, *apart, cwd=objects)
    short = name.removeprefix("lib")
    run(ar, "rcs", prefix / f"lib/lib{short}.a", *objects.glob("*.o"))
    run("cp", "-r", *matches(source, library.headers), prefix / "include")
    version = source.name.rpartition("-")[2]
    (prefix / f"lib/{name}.pc").write_text(
        f"Name: {name}\nDescription:\nVersion: {version}\nCflags: -DUTF8PROC_STATIC\n"
        f"Libs: -L{prefix}/lib -l{short} {library.links}\n")


def provide(platforms: list[Platform], pool) -> None:
    """Keeps what an earlier run built, unless this file has changed since."""
    stamp = CACHE / hashlib.sha256(Path(__file__).read_bytes()).hexdigest()
    if stamp.exists():
        return
    fetch()
    jobs = [pool.submit(build, name, platform) for name in LIBRARIES for platform in platforms]
    for job in jobs:
        job.result()
    for platform in platforms:  # headers alone, and the same everywhere
        shutil.copytree("/usr/include/cglm", platform.prefix / "include/cglm")
        (platform.prefix / "lib/cglm.pc").write_text("Name: cglm\nDescription:\nVersion: 0\n")
    stamp.touch()
