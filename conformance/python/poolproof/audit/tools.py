"""The two compilers, and LLVM's readers of the counts."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..program import CouldNotRun

# The first with MC/DC of any number of conditions. Later ones export their counts in other forms.
CLANG = 19
PACKAGES = f"on Debian 12: apt-get install clang-{CLANG} llvm-{CLANG} libclang-rt-{CLANG}-dev"


def call(purpose: str, *command: str | Path) -> subprocess.CompletedProcess[bytes]:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode != 0:
        said = done.stderr.decode(errors="replace").rstrip()
        raise CouldNotRun(f"cannot {purpose}:\n$ {shlex.join(map(str, command))}\n{said}")
    return done


@cache
def _answer(*command: str) -> str:
    """The first line; empty if there is no such program."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return ""
    return os.fsdecode(done.stdout).strip().partition("\n")[0]


def _is_right(*command: str) -> bool:
    return bool(re.search(rf"(clang|LLVM) version {CLANG}\.", _answer(*command, "--version")))


@dataclass
class Tools:
    cc: list[str]
    clang: list[str]
    cov: str
    profdata: str

    def versions(self) -> dict[str, str]:
        commands = (self.cc, self.clang, [self.cov])
        return {shlex.join(command): _answer(*command, "--version") for command in commands}


def _find_clang(named: list[str]) -> list[str]:
    for command in [named] if named else [[f"clang-{CLANG}"], ["clang"]]:
        if _is_right(*command):
            return command
    found = _answer(*(named or ["clang"]), "--version")
    instead = f", not {found}" if found else f", and cannot run {named[0]}" if named else ""
    raise CouldNotRun(f"audit needs Clang {CLANG} to measure coverage{instead}; {PACKAGES}")


def _find_beside(clang: list[str], name: str) -> str:
    for command in (_answer(*clang, f"-print-prog-name={name}"), f"{name}-{CLANG}"):
        if command and _is_right(command, *(["merge"] if name == "llvm-profdata" else [])):
            return command
    raise CouldNotRun(f"audit needs LLVM {CLANG}'s {name}; {PACKAGES}")


def find_tools(cc: list[str], named_clang: list[str]) -> Tools:
    if not shutil.which(cc[0]):
        raise CouldNotRun(f"there is no compiler {cc[0]}; name yours with --cc")
    clang = _find_clang(named_clang)
    link = call("ask Clang", *clang, "-###", "-fprofile-instr-generate", "-x", "c", os.devnull)
    runtime = re.search(r'"([^"]*libclang_rt\.profile[^"]*)"', os.fsdecode(link.stderr))
    if runtime and not os.path.exists(runtime[1]):
        raise CouldNotRun(f"audit needs Clang's runtime for profiles, {runtime[1]}; {PACKAGES}")
    return Tools(cc, clang, _find_beside(clang, "llvm-cov"), _find_beside(clang, "llvm-profdata"))
