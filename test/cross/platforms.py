"""The platforms that ./dev cross builds for, and how their programs run on this one."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "waygate-cross"

# Check would fork, which only one of these platforms can.
ENVIRONMENT = dict(
    os.environ, CK_FORK="no", WINEPREFIX=str(CACHE / "wine"), WINEDEBUG="-all",
    WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=", LC_ALL="C.UTF-8", DISPLAY="",
    WINEPATH="/usr/lib/gcc/x86_64-w64-mingw32/12-win32;/usr/x86_64-w64-mingw32/lib")


@dataclass(frozen=True)
class Platform:
    name: str
    system: str = ""  # this and `cpu` as Meson spells them
    cpu: str = ""
    tools: tuple[str, ...] = ()  # the C and C++ compilers, and the archiver
    runner: tuple[str, ...] = ()
    suffix: str = ""  # of a program
    link_flags: tuple[str, ...] = ()

    @property
    def prefix(self) -> Path:
        """Where the libraries that waygate needs are installed."""
        return CACHE / self.name

    def cross_file(self) -> str:
        c, cpp, ar = self.tools
        link_flags = [f"-L{self.prefix}/lib", *self.link_flags]
        return f"""
[binaries]
c = {c!r}
cpp = {cpp!r}
ar = {ar!r}
windres = 'x86_64-w64-mingw32-windres'
pkgconfig = 'pkg-config'
exe_wrapper = {list(self.runner)}

[properties]
pkg_config_libdir = '{self.prefix}/lib'
needs_exe_wrapper = true

[built-in options]
c_args = ['-isystem{self.prefix}/include']
c_link_args = {link_flags}
cpp_link_args = {link_flags}

[host_machine]
system = {self.system!r}
cpu_family = {self.cpu!r}
cpu = {self.cpu!r}
endian = 'little'
"""


def gnu_tools(triplet: str) -> tuple[str, ...]:
    return tuple(f"{triplet}-{tool}" for tool in ("gcc", "g++", "ar"))


HERE = Platform("linux")
WINDOWS = Platform("windows", "windows", "x86_64", gnu_tools("x86_64-w64-mingw32"), ("wine",),
                   ".exe")
ARM = Platform("arm", "linux", "aarch64", gnu_tools("aarch64-linux-gnu"),
               ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"))
# At -O1 the link leaves out Binaryen's slow passes. Emscripten 3.1.6 predates Node.js's fetch.
WASM = Platform("wasm", "emscripten", "wasm32", ("emcc", "em++", "emar"),
                ("node", "--no-experimental-fetch"), ".js",
                ("-O1", "-sNODERAWFS", "-sALLOW_MEMORY_GROWTH", "-sEXIT_RUNTIME"))


def run(*command: object, cwd: Path = CHECKOUT) -> bytes:
    """Gives the command's standard output, or ends the run with all that it said."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=ENVIRONMENT, capture_output=True,
                          stdin=subprocess.DEVNULL)
    if done.returncode:
        said = (done.stdout[-20000:] + done.stderr).decode(errors="replace")
        sys.exit(f"{said}failed with {done.returncode}: {' '.join(words)[:1000]}")
    return done.stdout
