"""What the build folder holds of each run. A result older than the sources counts as missing."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from poolproof.audit.files import read_lines
from poolproof.audit.page import State, worst

from evidence.tree import is_current

WORK = Path("coverage/work")
STAMP = WORK / "sources.sha256"


@dataclass
class Run:
    target: str
    state: State
    output: str = ""

    @property
    def last_line(self) -> str:
        return self.output.strip().rpartition("\n")[2]


def read_run(target: str) -> Run:
    for state in (State.FAILED, State.PASSED):
        log = WORK / f"{target}.{state.value}"
        if is_current(log, STAMP):
            return Run(target, state, log.read_text(errors="replace"))
    return Run(target, State.MISSING)


@dataclass
class Cases:
    """The run of the standard level."""

    state: State
    summary: str = ""
    counts: dict[str, dict[str, int]] = field(default_factory=dict)  # by requirement
    ids: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def read_cases(run: Run) -> Cases:
    report_file, list_file = WORK / "cases.json", WORK / "cases.tsv"
    if run.state is State.MISSING or not all(
        is_current(f, STAMP) for f in (report_file, list_file)
    ):
        return Cases(worst([run.state, State.MISSING]))
    report = json.loads(report_file.read_text())
    counts = ", ".join(f"{count:,} {fate}" for fate, count in report["counts"].items() if count)
    cases = Cases(run.state, f"{counts}; digest {report['suite']['digest']}")
    cases.counts = {each["id"]: each["counts"] for each in report["requirements"]}
    for case, _, cited in (line.partition("\t") for line in read_lines(list_file)):
        for requirement in cited.split():
            cases.ids[requirement].append(case)
    return cases


class Tests:
    """The tests that `make coverage` ran."""

    def __init__(self) -> None:
        self.folder = WORK / "gcov"
        self.python: dict[tuple[str, str], list[State]] = defaultdict(list)
        junit = WORK / "threads/program.xml"
        for test in ElementTree.parse(junit).iter("testcase") if is_current(junit, STAMP) else []:
            outcomes = {child.tag for child in test}
            state = State.MISSING if "skipped" in outcomes else State.PASSED
            state = State.FAILED if outcomes & {"failure", "error"} else state
            module = test.attrib["classname"].rpartition(".")[2]
            for name in ("", test.attrib["name"].partition("[")[0]):
                self.python[module, name].append(state)
        self.linked = self._linked_files()

    def _linked_files(self) -> dict[str, str]:
        """The program of each test file that shares one with others."""
        makefile = self.folder / "Makefile"
        text = makefile.read_text().replace("\\\n", " ") if makefile.exists() else ""
        programs: dict[str, str] = {}
        for result in self.folder.glob("tests/**/*.trs"):
            program = result.relative_to(self.folder).with_suffix("").as_posix()
            _, _, rest = text.partition(f"{program.replace('/', '_')}_SOURCES =")
            programs |= dict.fromkeys(rest.partition("\n")[0].split(), program)
        return programs

    def state(self, file: str, name: str) -> State:
        if file.endswith(".py"):
            ran = file.startswith("tests/program/")
            return worst(self.python[Path(file).stem, name]) if ran else State.NOTE
        result = self.folder / f"{self.linked.get(file, file.removesuffix('.c'))}.trs"
        if not is_current(result, STAMP):
            return State.NOTE if file.startswith("tests/generate/") else State.MISSING
        return State.PASSED if ":test-result: PASS" in read_lines(result) else State.FAILED
