"""The command line."""

import os
import shlex
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from ..program import CouldNotRun

USAGE = "poolproof audit --output DIR [OPTION...] -- SOURCE.c... [COMPILER-FLAG...]"
SUMMARY = """Builds a plugin from its source, tests it, and writes a folder with its verdict, the
rules that were exercised, and the coverage of its lines, branches and conditions."""
EXAMPLES = """Examples:
  poolproof audit --level smoke --cc gcc -o audit -- kernel.c -O2 -DNDEBUG -lm
"""

# Options of `run`, with what each takes. A budget is not among them: it would give the two builds
# different cases.
COPIED = {"--profile": "profile.json", "--waivers": "waivers.json", "--cases": "cases.jsonl"}
PASSED_ON = {
    "--level": "LEVEL",
    "--dialect": "NAME,...",
    "--op": "NAME,...",
    "--dtype": "NAME,...",
    "--seed": "N",
    "--case": "ID",
    "--model": "FILE",
    "--input-shape": "NAME=1x3x224x224",
    "--fail-on": "TIER",
    "--jobs": "N",
    "--timeout": "SECONDS",
    "--start-timeout": "SECONDS",
    "--max-line": "BYTES",
    "--max-nesting": "N",
    "--max-tensor": "BYTES",
    "--max-work": "TAPS",
}
SWITCHES = ("--strict", "--huge", "--no-shrink", "--verbose")
SHORT = {"--jobs": ["-j"], "--verbose": ["-v"]}


@dataclass
class Options:
    typed: list[str]
    output: Path
    cc: list[str]
    clang: list[str]  # empty to look for one
    words: list[str]  # for the compilers
    copied: dict[str, Path]  # by option
    passed_on: list[str]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CouldNotRun(f"{message}\nusage: {USAGE}")


def _command(option: str, text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise CouldNotRun(f"{option} is {text!r}: {error}") from None


def read_options(typed: list[str]) -> Options:
    parser = _Parser(
        usage=USAGE,
        description=SUMMARY,
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    add = parser.add_argument
    add("-h", "--help", "--help-all", action="help", help="Show this help")
    add("-o", "--output", required=True, metavar="DIR", help="The folder to write")
    add("--cc", metavar="COMMAND", help="Builds the plugin that is judged (default: $CC, or cc)")
    add("--clang", metavar="COMMAND", help="Builds the one that is measured (default: clang-19)")
    add = parser.add_argument_group("as for poolproof run").add_argument
    for option in COPIED:
        add(option, dest=option, metavar="FILE", type=Path)
    for option, takes in PASSED_ON.items():
        add(*SHORT.get(option, []), option, dest=option, metavar=takes, action="append", default=[])
    for option in SWITCHES:
        add(*SHORT.get(option, []), option, dest=option, action="store_true")

    end = typed.index("--") if "--" in typed else len(typed)
    known, rest = parser.parse_known_args(typed[:end])
    if rest and rest[0].startswith("--"):
        parser.error(f"audit has no option {rest[0]}; 'poolproof audit --help' lists them")
    if rest:
        parser.error(f"unexpected argument '{rest[0]}'; sources and compiler flags follow --")
    given = vars(known)
    given["--model"] = [os.path.abspath(path) for path in given["--model"]]
    return Options(
        typed,
        Path(known.output),
        _command("--cc", known.cc or os.environ.get("CC", "")) or ["cc"],
        _command("--clang", known.clang or ""),
        typed[end + 1 :],
        {option: given[option] for option in COPIED if given[option]},
        [f"{option}={value}" for option in PASSED_ON for value in given[option]]
        + [option for option in SWITCHES if given[option]],
    )
