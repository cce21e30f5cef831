"""Holds what cppcheck and its MISRA add-on found against the recorded deviations."""

import tomllib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from poolproof.audit.files import Place, read_lines
from poolproof.audit.page import Page, State, badge, bullets, join, table, tag

RESULT = Path("coverage/misra.xml")
DEVIATIONS = "coverage/deviations.toml"
PREFIX = "misra-c2012-"
SCOPE = (
    "What cppcheck and its add-on for MISRA C:2012 find in the reference. A number is a rule of "
    "that standard, whose text is not reproduced; a word is one of cppcheck's own checks, by which "
    "it covers further rules. The code was not written to the standard, the tool does not check "
    "all of it, and no compliance is claimed. The reasons are the project's own, and nobody "
    "independent has approved them."
)


class Finding(NamedTuple):
    rule: str
    place: Place
    line: str


@dataclass
class Deviation:
    rule: str
    reason: str = ""
    files: list[str] = field(default_factory=lambda: ["*"])
    text: str = ""
    misread: bool = False
    findings: list[Finding] = field(default_factory=list, init=False)

    def covers(self, finding: Finding) -> bool:
        in_file = any(fnmatchcase(finding.place.file, pattern) for pattern in self.files)
        return finding.rule == self.rule and in_file and self.text in finding.line


@dataclass
class Standard:
    version: str
    deviations: list[Deviation]
    faults: list[str]

    def __str__(self) -> str:
        findings = sum(len(deviation.findings) for deviation in self.deviations)
        rules = len({deviation.rule for deviation in self.deviations})
        text = f"{findings:,} findings of {rules} rules, under {len(self.deviations)} deviations"
        return text + (f"; {len(self.faults)} faults" if self.faults else "")


def _finding(error: ElementTree.Element, source: Path) -> Finding:
    """A failure of the tool is a finding too, and may have no place."""
    location = error.find("location")
    at = location.attrib if location is not None else {"file": "cppcheck", "line": "0"}
    place = Place(at["file"].replace("include/poolproof/spec/", "spec/"), int(at["line"]))
    lines = read_lines(source / place.file) if (source / place.file).is_file() else []
    line = lines[place.line - 1] if 0 < place.line <= len(lines) else error.attrib["msg"]
    return Finding(error.attrib["id"].removeprefix(PREFIX), place, line.strip())


def read_standard(source: Path) -> Standard:
    entries = tomllib.loads((source / DEVIATIONS).read_text()).get("deviation", [])
    deviations, faults = [Deviation(**entry) for entry in entries], []
    report = ElementTree.parse(RESULT)
    for finding in sorted({_finding(error, source) for error in report.iter("error")}):
        if deviation := next((each for each in deviations if each.covers(finding)), None):
            deviation.findings.append(finding)
        else:
            faults.append(f"{finding.place}: no deviation from {finding.rule}: {finding.line}")
    for deviation in deviations:
        where = f"{DEVIATIONS}: the deviation from {deviation.rule}"
        if not deviation.reason.strip():
            faults.append(f"{where} needs a reason")
        for pattern in deviation.files:
            if not any(fnmatchcase(each.place.file, pattern) for each in deviation.findings):
                faults.append(f"{where} has no finding in {pattern}")
    return Standard(next(report.iter("cppcheck")).attrib["version"], deviations, faults)


def _places(page: Page, deviation: Deviation) -> str:
    links = (
        page.link(f"source/{place.file}.html#L{place.line}", str(place))
        for _, place, _ in deviation.findings
    )
    return tag("details", tag("summary", str(len(deviation.findings))), join(links, "<br>"))


def as_page(standard: Standard) -> Page:
    page = Page("misra.html", "Coding standard")
    rows = (
        [
            deviation.rule,
            "the tool misreads the code" if deviation.misread else "deviation",
            " ".join(deviation.reason.split()),
            _places(page, deviation),
        ]
        for deviation in standard.deviations
    )
    page.add(
        tag("p", SCOPE),
        tag("p", f"cppcheck {standard.version}: {standard}."),
        bullets(join([badge(State.FAILED), fault], " ") for fault in standard.faults),
        table(["Rule", "Kind", "Reason", "Lines"], rows),
    )
    return page
