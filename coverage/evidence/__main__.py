"""Run by coverage/local.mk, from the root of the build tree."""

import argparse
import json
import sys
from pathlib import Path

from evidence.coverage_report import as_pages, as_text, read_coverage
from evidence.misra import read_standard
from evidence.requirements import trace
from evidence.runs import STAMP
from evidence.tree import write_stamp


def check_requirements(source: Path) -> bool:
    requirements, faults = trace(source)
    print("\n".join(faults) or f"traced  {len(requirements)} requirements, each to a test")
    return not faults


def check_coverage(source: Path, measured: Path) -> bool:
    coverage = read_coverage(Path("coverage"), source, measured)
    for page in as_pages(coverage, ""):
        page.write(
            Path("coverage"),
            {"Coverage": "index.html", "MC/DC": "mcdc.html", "Types": "types.html"},
        )
    print(as_text(coverage), "The report is coverage/index.html.", sep="\n")
    return not coverage.gate.faults


def check_misra(source: Path) -> bool:
    standard = read_standard(source)
    print(*(f"FAILED  {fault}" for fault in standard.faults), f"cppcheck: {standard}", sep="\n")
    return not standard.faults


def list_cases() -> bool:
    """The id and the requirements of each case on standard input."""
    for case in map(json.loads, sys.stdin):
        print(case["id"], " ".join(case.get("requirements", [])), sep="\t")
    return True


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="evidence", description=__doc__)
    parser.add_argument("--source", type=Path, required=True)
    parser.add_argument("--measured", type=Path, required=True, help="the tree that was compiled")
    commands = parser.add_subparsers(dest="command", required=True)
    for name in ("requirements", "stamp", "coverage", "misra", "cases"):
        commands.add_parser(name)
    audit = commands.add_parser("audit")
    for name in ("--proved", "--configuration", "--flags", "--compiler"):
        audit.add_argument(name, required=True)
    audit.add_argument("--tool", action="append", default=[])
    return parser.parse_args()


def main() -> bool:
    arguments = parse_arguments()
    match arguments.command:
        case "requirements":
            return check_requirements(arguments.source)
        case "coverage":
            return check_coverage(arguments.source, arguments.measured)
        case "misra":
            return check_misra(arguments.source)
        case "cases":
            return list_cases()
        case "stamp":
            write_stamp(arguments.source, STAMP)
            return True
    # Only this command needs more than the standard library.
    from evidence.bundle import write_bundle

    return write_bundle(arguments)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
