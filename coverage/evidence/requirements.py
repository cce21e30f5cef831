"""The rules of spec/, and the places that cite them."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from poolproof.audit.files import Place, read_lines
from poolproof.audit.rules import ID, Rule, read_rules

from evidence.tree import source_files

TEST_START = re.compile(r"(?:(?:LOOP_|START_)?TEST\(|def (?=test_))(\w+)")


@dataclass
class Requirement(Rule):
    code: list[Place] = field(default_factory=list)
    tests: dict[tuple[str, str], Place] = field(default_factory=dict)  # by file and test name


def _test_at(lines: list[str], index: int) -> str:
    """The test that holds or follows a line; empty for a table or helper that tests share."""
    start = index
    while start > 0 and (lines[start - 1] or lines[start].startswith(" ") or not lines[start]):
        start -= 1
    for line in lines[start:]:
        if match := TEST_START.match(line):
            return match[1]
        if not line:
            break
    return ""


def _holds_tests(name: str, lines: list[str]) -> bool:
    return name.startswith("tests/") and any(TEST_START.match(line) for line in lines)


def trace(source: Path) -> tuple[dict[str, Requirement], list[str]]:
    """The requirements by id, and what is wrong with them."""
    requirements: dict[str, Requirement] = {}
    faults = []
    for rule in read_rules(source / "spec"):
        each = Requirement(rule.id, rule.place, rule.text)
        if requirements.setdefault(each.id, each) is not each:
            faults.append(f"{each.place}: {each.id} is defined twice")
    if not requirements:
        faults.append("spec/ defines no requirement")

    # Other hyphenated capitals, such as UTF-8, are not ids.
    families = {name.split("-")[0] for name in requirements}
    for name in source_files(source):
        lines = read_lines(source / name)
        holds_tests = _holds_tests(name, lines)
        for index, line in enumerate(lines):
            for cited in ID.findall(line):
                place = Place(name, index + 1)
                if cited not in requirements:
                    if cited.split("-")[0] in families:
                        faults.append(f"{place}: {cited} is not defined in spec/")
                elif holds_tests:
                    requirements[cited].tests.setdefault((name, _test_at(lines, index)), place)
                elif name.startswith(("include/", "src/", "conformance/")):
                    requirements[cited].code.append(place)

    faults += [f"{r.place}: no test cites {r.id}" for r in requirements.values() if not r.tests]
    return requirements, faults
